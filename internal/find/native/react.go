package native

import (
	"strings"
	"unicode"

	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// react is the lines of a ReAct step that make the call. Its Thought, and any
// Observation that the model invents, are prose.
//
//	Action: ping
//	Action Input: {"n":2}
//
// The arguments may also follow the name, and the action may be a whole call in JSON.
var react = family{
	Vocabulary: marker.Vocabulary{Inner: []string{"Action Input"}},
	starts:     "A*",
	body:       labels{action: ActionLabel, input: "Action Input"}.read,
}

// ActionLabel stands before the name of the tool.
const ActionLabel = "Action"

// labels is the body of calls whose name and arguments each follow a label.
type labels struct{ action, input string }

func (l labels) read(c *cursor) bool {
	if !c.takeLabel(l.action) {
		return false
	}
	if call := c.json(); call != nil {
		c.calls = append(c.calls, call)
		return true
	}
	c.skip("`*")
	name := c.name()
	if name == nil {
		return false
	}
	c.skip("`* \t")
	end := c.pos
	c.take("()")
	if c.skipSpace(); c.takeLabel(l.input) {
		c.add(name, c.reactInput())
		return true
	}
	c.pos = end
	switch inside, parenthesis := cutParenthesis(c.rest()); {
	case parenthesis && (c.listed(name.Text) || startsArguments(inside)):
		c.add(name, c.parenthesized(name))
	case c.at("{"):
		c.add(name, c.json())
	default:
		return false
	}
	return true
}

// takeLabel moves past a label, its colon and the blanks after that. The label may be
// bold, and in any case after its first letter.
func (c *cursor) takeLabel(label string) bool {
	bold := c.take("**")
	if rest := c.rest(); len(rest) < len(label) || rest[0] != label[0] || !strings.EqualFold(rest[:len(label)], label) {
		return false
	}
	c.pos += len(label)
	bold = bold && !c.take("**")
	if !c.take(":", "：") || bold && !c.take("**") {
		return false
	}
	c.skip(" \t")
	return true
}

// reactInput reads the input: JSON, which may stand below its label, block YAML below
// that, or one line of keywords or text.
func (c *cursor) reactInput() *tree.Node {
	start := c.rest()
	c.skipSpace()
	if arguments := c.json(); arguments != nil {
		return arguments
	}
	line, below, _ := strings.Cut(start, "\n")
	line, next := strings.TrimSpace(line), lex.FirstLine(below)
	switch _, keyed := syntax.StartsBlock(strings.TrimSpace(next)); {
	case line == "" && keyed && next[0] == ' ':
		return c.read(c.reader.Block)
	case strings.TrimSpace(next) != "" && !lex.HasAnyPrefix(next, "Observation", "```"):
		c.moveTo(below)
		c.expected("the input to end, or an Observation")
		return nil
	case line == "":
		if c.moveTo(start); c.mayBeCutName(strings.Trim(start, " \t\r")) {
			c.expected("the input")
		}
		return nil
	}
	c.moveTo(strings.TrimLeftFunc(start, unicode.IsSpace))
	end := c.pos + len(line)
	if StartsKeyword(line) && !strings.HasSuffix(line, ",") { // after a comma it may have been cut
		if arguments := c.reread(c.textNode(c.pos, end, tree.Raw), "("+line+")", (*syntax.Reader).Keywords); arguments != nil {
			c.pos = end
			return arguments
		}
	}
	return c.readTo(end, c.reader.Scalar)
}
