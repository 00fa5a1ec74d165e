package native

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// react is the two lines of a ReAct step that make the call. Its Thought, and
// any Observation that the model invents, are prose.
//
//	Action: ping
//	Action Input: {"n":2}
var react = family{starts: "A", body: actionThenInput}

func actionThenInput(c *cursor) bool {
	if !c.take("Action:") {
		return false
	}
	c.skip(" `")
	name := c.name()
	c.skip("` \t\r\n")
	if name == nil || !c.take("Action Input:") {
		return false
	}
	c.skip(" \t")
	start := c.pos
	c.skipSpace()
	arguments := c.json()
	if arguments == nil {
		c.pos = start
		arguments = c.reactText()
	}
	c.add(name, arguments)
	return true
}

// reactText reads an input that is a line of text, or block YAML below its heading.
func (c *cursor) reactText() *tree.Node {
	line, below, ended := strings.Cut(c.rest(), "\n")
	line = strings.TrimSpace(line)
	next, _, _ := strings.Cut(below, "\n")
	switch _, keyed := syntax.StartsBlock(strings.TrimSpace(next)); {
	case line == "" && keyed && next[0] == ' ':
		c.skipSpace()
		return c.read(c.reader.Block)
	case line == "" && !ended && !c.reader.Finished():
		c.expected("the input")
	case strings.TrimSpace(next) != "" && !strings.HasPrefix(next, "Observation") && !strings.HasPrefix(next, "```"):
		c.pos = len(c.reader.Text) - len(below)
		c.expected("the input to end, or an Observation")
	case line != "":
		c.pos += strings.Index(c.rest(), line) // past white space of any kind
		c.spot.End = c.pos + len(line)
		return c.read(c.reader.Scalar)
	}
	return nil
}
