package native

import (
	"strings"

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
	Vocabulary: marker.Vocabulary{Inner: []string{"Action Input:"}},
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
	switch c.pos = end; {
	case c.atNarrow('(') && (c.listed(name.Text) || startsArguments(c.rest())):
		c.add(name, c.parenthesized(name))
	case c.at("{"):
		c.add(name, c.json())
	default:
		return false
	}
	return true
}

// reactInput reads the input: JSON, which may stand below its label, or else text.
func (c *cursor) reactInput() *tree.Node {
	start := c.pos
	c.skipSpace()
	if arguments := c.json(); arguments != nil {
		return arguments
	}
	c.pos = start
	return c.reactText()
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
	if !c.takeAny(":", "：") || bold && !c.take("**") {
		return false
	}
	c.skip(" \t")
	return true
}

// reactText reads an input that is a line of text or keywords, or block YAML below its heading.
func (c *cursor) reactText() *tree.Node {
	line, below, ended := strings.Cut(c.rest(), "\n")
	line = strings.TrimSpace(line)
	next := lex.FirstLine(below)
	switch _, keyed := syntax.StartsBlock(strings.TrimSpace(next)); {
	case line == "" && keyed && next[0] == ' ':
		c.skipSpace()
		return c.read(c.reader.Block)
	case line == "" && !ended && !c.reader.Finished():
		c.expected("the input")
	case strings.TrimSpace(next) != "" && !lex.HasAnyPrefix(next, "Observation", "```"):
		c.pos = len(c.reader.Text) - len(below)
		c.expected("the input to end, or an Observation")
	case line != "":
		c.pos += strings.Index(c.rest(), line) // past white space of any kind
		if arguments := c.keywordLine(line); arguments != nil {
			return arguments
		}
		return c.readTo(c.pos+len(line), c.reader.Scalar)
	}
	return nil
}

// keywordLine reads the line at the cursor as the arguments of a Python call, without their
// parentheses. It returns nil if the line is anything else, or may have been cut after a comma.
func (c *cursor) keywordLine(line string) *tree.Node {
	if !startsAssignment(line) || strings.HasSuffix(line, ",") {
		return nil
	}
	written, call := c.textNode(c.pos, c.pos+len(line), tree.Raw), "("+line+")"
	result := c.reader.Reread(written, call, func(inner *syntax.Reader) syntax.Result {
		return inner.Keywords(syntax.Region{End: len(call)})
	})
	if result.Problem != nil || result.End < len(call) {
		return nil
	}
	c.pos, c.result.Repairs = written.Span.End, append(c.result.Repairs, result.Repairs...)
	return result.Root
}
