package calls

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/syntax"
)

// harmony reads a call of gpt-oss, with or without its tokens:
//
//	commentary to=functions.ping <|constrain|>json<|message|>{"n":2}
//	to=functions.ping json{"n":2}
func (c *cursor) harmony() bool {
	if c.take("commentary "); !c.take("to=functions.") {
		return false
	}
	name := c.name()
	if name == nil {
		c.expected("the name of a tool")
		return true
	}
	if short, glued := strings.CutSuffix(name.Text, "json"); glued && strings.HasPrefix(c.rest(), "{") && short != "" && !c.tools.lists(name.Text) {
		name.Text = short
	}
	for {
		c.skipSpace()
		if length := syntax.TokenLength(c.rest()); length > 0 {
			c.pos += length
		} else if !c.take("commentary") && !c.take("json") && !c.take("code") {
			break
		}
	}
	arguments := c.json()
	if arguments == nil {
		c.expected("the arguments of " + name.Describe())
	}
	c.add(name, arguments)
	return true
}
