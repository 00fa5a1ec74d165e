package native

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/find/marker"
)

// gemma is the syntax of Gemma 4 and FunctionGemma: bare keys, and a token for quotes.
//
//	<|tool_call>call:ping{n:2,tag:<|"|>a<|"|>}<tool_call|>
//	<start_function_call>call:ping{n:2,tag:<escape>a<escape>}<end_function_call>
var gemma = family{
	Vocabulary: marker.Vocabulary{
		Opens:     []string{"<|tool_call>", "<start_function_call>"},
		Tokens:    strings.Fields("<start_of_turn> <eos> <bos> <tool_call|> <turn|> <end_function_call> <start_function_response>"),
		Quotes:    []string{`<|"|>`, "<escape>"},
		Bounds:    []string{"<end_of_turn>"},
		Turns:     []string{"<start_of_turn>user", "<|turn>user"},
		Replies:   []string{"<start_of_turn>model", "<|turn>model"},
		Reasoning: []marker.Pair{{Open: "<|channel>thought", Close: "<channel|>"}},
	},
	body: named{before: "call:"}.read,
}
