package native

import "github.com/agentdecode/agentdecode/internal/find/marker"

// deepseek is the syntax of DeepSeek V3 and R1. The second writes its JSON in a fence.
//
//	<｜tool▁call▁begin｜>ping<｜tool▁sep｜>{"n":2}<｜tool▁call▁end｜>
//	<｜tool▁call▁begin｜>function<｜tool▁sep｜>ping
var deepseek = family{
	Vocabulary: marker.Vocabulary{Opens: []string{"<｜tool▁calls▁begin｜>", "<｜tool▁call▁begin｜>"}},
	body:       named{before: "function<｜tool▁sep｜>", after: "<｜tool▁sep｜>"}.read,
}
