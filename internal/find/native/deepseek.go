package native

import "github.com/agentdecode/agentdecode/internal/find/marker"

// deepseek is the syntax of DeepSeek V3 and R1, which has its JSON in a fence. Later
// models write as Claude does.
//
//	<｜tool▁call▁begin｜>ping<｜tool▁sep｜>{"n":2}<｜tool▁call▁end｜>
//	<｜tool▁call▁begin｜>function<｜tool▁sep｜>ping
var deepseek = family{
	Vocabulary: marker.Vocabulary{
		Opens: []string{"<｜tool▁calls▁begin｜>", "<｜tool▁call▁begin｜>"},
		Inner: []string{"<｜tool▁sep｜>"},
		// The tags of V4.1, which have a space in them.
		Tokens:  []string{"<｜DSML｜ calls>", "</｜DSML｜ calls>"},
		Bounds:  []string{"<｜end▁of▁sentence｜>"},
		Turns:   []string{"<｜User｜>", "<｜tool▁outputs▁begin｜>"},
		Replies: []string{"<｜Assistant｜>"},
		Batches: []marker.Pair{{Open: "<｜tool▁calls▁begin｜>", Close: "<｜tool▁calls▁end｜>"}, {Open: "calls"}},
	},
	body: named{before: "function<｜tool▁sep｜>", after: "<｜tool▁sep｜>"}.read,
}
