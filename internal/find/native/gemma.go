package native

import "github.com/agentdecode/agentdecode/internal/find/marker"

// gemma has bare keys, and a token for quotes.
//
//	<|tool_call>call:ping{n:2,tag:<|"|>a<|"|>}<tool_call|>
var gemma = family{
	Vocabulary: marker.Vocabulary{
		Opens:     []string{"<|tool_call>"},
		Tokens:    []string{"<end_of_turn>", "<start_of_turn>", "<eos>", "<bos>", "<tool_call|>", "<turn|>"},
		Quotes:    []string{`<|"|>`},
		Reasoning: []marker.Pair{{Open: "<|channel>thought", Close: "<channel|>"}},
	},
	body: named{before: "call:"}.read,
}
