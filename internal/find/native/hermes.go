package native

import "github.com/agentdecode/agentdecode/internal/find/marker"

// hermes is the tags that most models put around JSON, or around a name and its arguments.
//
//	<tool_call>{"name":"ping","arguments":{"n":2}}</tool_call>
//	<tool_call>ping<arg_key>n</arg_key><arg_value>2</arg_value></tool_call>
var hermes = family{
	Vocabulary: marker.Vocabulary{
		Opens:  []string{"tool_call", "tool_calls", "tool_use", "function_call", "function_calls", "<|tool_call|>"},
		Inner:  []string{"arg_key", "arg_value"},
		Asides: []marker.Pair{{Open: "<tool_response>", Close: "</tool_response>"}},
	},
	body: named{before: "call:"}.read,
}
