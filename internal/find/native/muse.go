package native

import "github.com/agentdecode/agentdecode/internal/find/marker"

// muse has a message for each recipient. That is a tool, the user, or for reasoning itself.
//
//	to=ping<|message|><atem:function_calls><atem:invoke name="ping">…</atem:function_calls><|eom|>
var muse = family{
	Vocabulary: marker.Vocabulary{
		Tokens: []string{"to=user<|message|>"},
		Asides: []marker.Pair{{Open: "to=self<|message|>", Close: "<|eom|>"}},
		Heads:  []string{"<|eom|>"},
	},
	starts: "t",
	body:   recipientThenTags,
}

func recipientThenTags(c *cursor) bool {
	const closer = "</atem:function_calls>"
	recipient := c.nameBetween("to=", "<|message|>")
	if c.skipSpace(); !isTool(recipient) || !c.take("<atem:function_calls>") {
		return false
	}
	for c.skipSpace(); !c.failed(); c.skipSpace() {
		if len(c.calls) > 0 && (c.take(closer) || c.isEnd(c.rest())) {
			break
		}
		if !invoke.read(c) {
			c.expected("a call or " + closer)
		}
	}
	return true
}
