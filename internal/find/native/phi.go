package native

import "github.com/agentdecode/agentdecode/internal/find/marker"

// phi has a word before its list of calls.
//
//	functools[{"name":"ping","arguments":{"n":2}}]
var phi = family{
	Vocabulary: marker.Vocabulary{Turns: []string{"<|user|>", "<|system|>"}, Replies: []string{"<|assistant|>"}},
	starts:     "f",
	body:       wordThenList,
}

func wordThenList(c *cursor) bool {
	if !c.take("functools") || !c.at("[") {
		return false
	}
	c.calls = c.read(c.reader.Flow).Kids
	return true
}
