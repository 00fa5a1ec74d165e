package native

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// named is the body of calls that follow one of their family's openers, and start
// with the tool's name. Other words there are a call that cannot be read, and must not
// pass for prose.
type named struct {
	before   string // may stand before the name
	beforeID string // may follow the name, with the call's id
	after    string // may stand before the arguments
}

func (n named) read(c *cursor) bool {
	line := lex.FirstLine(lex.Near(c.rest()))
	first, _ := lex.FirstNarrow(line)
	switch key, block := syntax.StartsBlock(strings.TrimSpace(line)); {
	case block && line[0] == '"': // JSON that has lost its braces
		c.calls = append(c.calls, c.read(c.reader.Entries))
		return true
	case block && (key == "" || lex.IsName(key)), first == '{', lex.StartsWithAny(line, "<[`~#"), line == "json":
		return false // data or a marker, which is not for a family to read
	}
	c.take(n.before)
	name := c.name()
	if name == nil {
		c.expected("the name of a tool")
		return true
	}
	var id *tree.Node
	if n.beforeID != "" && c.take(n.beforeID) {
		start := c.pos
		c.skip(letters + "0123456789-")
		id = c.textNode(start, c.pos, tree.Exact)
	}
	c.take(n.after)
	if c.skipSpace(); c.at("</") && c.listed(name.Text) {
		c.add(name, nil)
	} else {
		c.add(name, c.dueArguments(name))
	}
	c.identify(id)
	return true
}
