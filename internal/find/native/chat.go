package native

import "github.com/agentdecode/agentdecode/internal/find/marker"

// chat is the markers of families that have no syntax of their own for calls.
var chat = family{
	Vocabulary: marker.Vocabulary{
		Roles: []string{"assistant", "model"},
		Turns: []string{
			"<|im_start|>user", "<|im_start|>system", "<|start_header_id|>user", "<|start|>user", "<start_of_turn>user",
			"<|user|>", "<｜User｜>", "[INST]", "### Instruction:", "### User:", "### Human:",
		},
		Replies: []string{
			"<|im_start|>assistant", "<|start_header_id|>assistant", "<start_of_turn>model",
			"<|assistant|>", "<｜Assistant｜>", "### Response:", "### Assistant:",
		},
		Reasoning: []marker.Pair{
			{Open: "◁think▷", Close: "◁/think▷"},
			{Open: "<|begin_of_thought|>", Close: "<|end_of_thought|>"},
			{Open: "<|START_THINKING|>", Close: "<|END_THINKING|>"},
		},
		Asides: []marker.Pair{{Open: "<|im_start|>user", Close: "<|im_end|>"}, {Open: "<!--", Close: "-->"}},
	},
}
