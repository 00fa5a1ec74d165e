package native

import "github.com/agentdecode/agentdecode/internal/find/marker"

// chat is the markers of families that have no syntax of their own for calls.
var chat = family{
	Vocabulary: marker.Vocabulary{
		Reasoning: []marker.Pair{
			{Open: "◁think▷", Close: "◁/think▷"},
			{Open: "<|begin_of_thought|>", Close: "<|end_of_thought|>"},
			{Open: "<|START_THINKING|>", Close: "<|END_THINKING|>"},
		},
		Asides: []marker.Pair{{Open: "<|im_start|>user", Close: "<|im_end|>"}, {Open: "<!--", Close: "-->"}},
	},
}
