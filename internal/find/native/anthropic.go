package native

import "github.com/agentdecode/agentdecode/internal/find/marker"

// anthropic is the syntax of Claude, which MiniMax and DeepSeek write with a namespace.
//
//	<invoke name="ping"><parameter name="n">2</parameter></invoke>
var anthropic = family{
	Vocabulary: marker.Vocabulary{Inner: []string{"invoke", "parameter"}},
	starts:     "<",
	body:       elements{call: "invoke"}.read,
}
