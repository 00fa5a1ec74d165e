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
	if !c.take("to=") {
		return false
	}
	recipient := c.recipient()
	if recipient == nil || !c.take("<|message|>") {
		return false
	}
	c.skipSpace()
	if !c.take("<atem:function_calls>") {
		return false
	}
	for c.skipSpace(); !c.failed() && invoke.read(c); {
		c.skipSpace()
	}
	if len(c.calls) == 0 || !c.take("</atem:function_calls>") && !c.atEnd() {
		c.expected("a call or </atem:function_calls>")
	}
	return true
}
