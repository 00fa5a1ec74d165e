package native

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/find/marker"
)

// hermes is the tags and tokens that most models put around JSON, or around a name
// and its arguments.
//
//	<tool_call>{"name":"ping","arguments":{"n":2}}</tool_call>
//	<tool_call>"name":"ping","arguments":{"n":2}</tool_call>
//	<tool_call>ping {"n":2}</tool_call>
var hermes = family{
	Vocabulary: marker.Vocabulary{
		Opens: strings.Fields(`tool_call tool_calls tool_use function_call functioncall toolcall longcat_tool_call
			<|tool_call|> <|START_ACTION|> <|plugin|> <|tools_prefix|> [TOOL_REQUEST] <<function>>`),
		Tokens:  []string{"[END_TOOL_REQUEST]"},
		Turns:   []string{"<tool_response>"},
		Asides:  []marker.Pair{{Open: "<tool_response>", Close: "</tool_response>"}},
		Batches: []marker.Pair{{Open: "tool_calls"}},
	},
	body: named{before: "call:"}.read,
}
