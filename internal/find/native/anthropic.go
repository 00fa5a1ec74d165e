package native

import "github.com/agentdecode/agentdecode/internal/find/marker"

// anthropic is the syntax of Claude. MiniMax M2, DeepSeek V3.2 and Step write it with
// a namespace, and DeepSeek says whether each value is a string.
//
//	<function_calls><invoke name="ping"><parameter name="n">2</parameter></invoke></function_calls>
var anthropic = family{
	Vocabulary: marker.Vocabulary{
		Opens:   []string{"function_calls"},
		Inner:   []string{"invoke", "parameter"},
		Batches: []marker.Pair{{Open: "function_calls"}},
	},
	starts: "<",
	body:   invoke.read,
}

var invoke = &elements{call: []string{"invoke"}, argument: []string{"parameter"}}
