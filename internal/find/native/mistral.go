package native

import "github.com/agentdecode/agentdecode/internal/find/marker"

// mistral has a list of calls in JSON after its opener, or the opener before each call.
//
//	[TOOL_CALLS]ping[CALL_ID]a1b2c3d4e[ARGS]{"n":2}
var mistral = family{
	Vocabulary: marker.Vocabulary{
		Opens:     []string{"[TOOL_CALLS]"},
		Inner:     []string{"[ARGS]", "[CALL_ID]", "[TOOL_CALL]"},
		Tokens:    []string{"[/INST]"},
		Bounds:    []string{"</s>"},
		Turns:     []string{"[INST]", "[TOOL_RESULTS]"},
		Reasoning: []marker.Pair{{Open: "[THINK]", Close: "[/THINK]"}},
	},
	body: named{beforeID: "[CALL_ID]", after: "[ARGS]"}.read,
}
