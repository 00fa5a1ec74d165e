// Package native knows what each family of models writes in its own syntax.
package native

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/find/marker"
)

// Markers has the markers of every family.
var Markers = marker.NewSet(marker.Vocabulary{
	Opens: strings.Fields(`tool_call tool_calls tool_use tool_code function_call function_calls [TOOL_CALLS]
		<|python_tag|> <|tool_call_start|> <|tool_call> <|tool_call|> <｜tool▁call▁begin｜> <｜tool▁calls▁begin｜>`),
	Tokens: strings.Fields(`<end_of_turn> <start_of_turn> <eos> <bos> </s> [/INST] [TOOL_CALLS] <tool_call|> <turn|>`),
	Reasoning: []marker.Pair{
		{Open: "[THINK]", Close: "[/THINK]"},
		{Open: "◁think▷", Close: "◁/think▷"},
		{Open: "<|channel>thought", Close: "<channel|>"},
		{Open: "<|begin_of_thought|>", Close: "<|end_of_thought|>"},
		{Open: "<|START_THINKING|>", Close: "<|END_THINKING|>"},
	},
	Asides: []marker.Pair{
		{Open: "<|channel|>analysis", Close: "<|end|>"},
		{Open: "<|im_start|>user", Close: "<|im_end|>"},
		{Open: "<tool_response>", Close: "</tool_response>"},
		{Open: "<!--", Close: "-->"},
	},
})
