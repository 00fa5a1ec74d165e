package native

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/find/marker"
)

// harmony is the syntax of gpt-oss, with or without its tokens:
//
//	commentary to=functions.ping <|constrain|>json<|message|>{"n":2}
//	to=functions.ping json{"n":2}
var harmony = family{
	Vocabulary: marker.Vocabulary{
		Roles:   []string{"final", "commentary", "json"},
		Spelled: []marker.Pair{{Open: "analysis", Close: "assistantcommentary"}, {Open: "analysis", Close: "assistantfinal"}},
		Asides:  []marker.Pair{{Open: "<|channel|>analysis", Close: "<|end|>"}},
	},
	starts: "ct",
	body:   recipientThenJSON,
}

func recipientThenJSON(c *cursor) bool {
	c.take("commentary ")
	if !c.take("to=functions.") {
		return false
	}
	name := c.name()
	if name == nil {
		c.expected("the name of a tool")
		return true
	}
	short, glued := strings.CutSuffix(name.Text, "json") // the space before the format can vanish with the tokens
	if glued && short != "" && c.at("{") && !c.listed(name.Text) {
		name.Text = short
	}
	for c.skipSpace(); c.takeToken() || c.takeAny("commentary", "json", "code"); {
		c.skipSpace()
	}
	arguments := c.json()
	if arguments == nil {
		c.expected("the arguments of " + name.Describe())
	}
	c.add(name, arguments)
	return true
}
