package native

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/find/marker"
)

// chat is the markers of the families that have no syntax of their own for calls.
var chat = family{
	Vocabulary: marker.Vocabulary{
		Tokens: []string{"[END FINAL RESPONSE]", "[end of text]"},
		Roles:  []string{"assistant", "model"},
		Turns: []string{
			"<|im_start|>user", "<|im_start|>system", "### Instruction:", "### User:", "### Human:", "User:", "Human:", "USER:",
			"<|start_of_role|>user", "<|USER_TOKEN|>",
		},
		Replies: []string{"<|im_start|>assistant", "### Response:", "### Assistant:"},
		Reasoning: []marker.Pair{
			{Open: "<|begin_of_thought|>", Close: "<|end_of_thought|>"}, // OpenThinker
			{Open: "<|START_THINKING|>", Close: "<|END_THINKING|>"},     // Cohere
			{Open: "<|inner_prefix|>", Close: "<|inner_suffix|>"},       // Apertus
			{Close: "[BEGIN FINAL RESPONSE]"},                           // Apriel
		},
		Asides: []marker.Pair{
			{Open: "<|im_start|>user", Close: "<|im_end|>"},
			{Open: "<|inner_prefix|>", Close: "<|tools_prefix|>"}, // Apertus makes calls while it reasons
			{Open: "<!--", Close: "-->"},
		},
		Spelled: []marker.Pair{ // Granite
			{Open: "Here is my thought process:", Close: "Here is my response:"},
			{Open: "Here is my thought process:", Close: "Here's my response:"},
			{Open: "Here's my thought process:", Close: "Here is my response:"},
			{Open: "Here's my thought process:", Close: "Here's my response:"},
		},
	},
}

// turnTokens stand at the start or the end of a whole turn, and never just between two calls.
var turnTokens = []string{
	"<|im_start|>", "<|im_end|>", "<|endoftext|>", "<|end_of_text|>", "<|eot_id|>", "<end_of_turn>", "</s>", "<｜end▁of▁sentence｜>",
}

// BreaksTurn reports whether text has a token with which a turn starts or ends.
func BreaksTurn(text string) bool {
	return slices.ContainsFunc(turnTokens, func(token string) bool { return strings.Contains(text, token) })
}
