package native

import (
	"github.com/agentdecode/agentdecode/internal/find/marker"
)

// chat is the markers of the families that have no syntax of their own for calls.
var chat = family{
	Vocabulary: marker.Vocabulary{
		Tokens: []string{"[END FINAL RESPONSE]", "[end of text]"},
		Roles:  []string{"assistant", "model"},
		Bounds: []string{"<|im_start|>", "<|im_end|>", "<|endoftext|>"},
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
		Spelled: []marker.Pair{
			{Open: "Here are my reasoning steps:", Close: "[BEGIN FINAL RESPONSE]"}, // Apriel
			{Open: "Here is my thought process:", Close: "Here is my response:"},    // Granite, in four spellings
			{Open: "Here is my thought process:", Close: "Here's my response:"},
			{Open: "Here's my thought process:", Close: "Here is my response:"},
			{Open: "Here's my thought process:", Close: "Here's my response:"},
		},
	},
}
