package native

import "github.com/agentdecode/agentdecode/internal/find/marker"

// qwen is the syntax of Qwen3-Coder. Llama writes JSON within the same tag.
//
//	<function=ping><parameter=n>2</parameter></function>
//	<function=ping>{"n":2}</function>
var qwen = family{
	Vocabulary: marker.Vocabulary{Inner: []string{"<function=", "<function "}},
	starts:     "<",
	body:       elements{call: "function", padded: true}.read,
}
