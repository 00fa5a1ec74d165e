package calls

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/syntax"
)

// python reads calls written as Python, in a list or alone:
//
//	[ping(n=2, tag='a, b'), pong()]
//	ping.call(n=2)
//	print(default_api.ping(n=2))
func (c *cursor) python() bool {
	listed := c.take("[")
	printed := !listed && c.take("print(")
	c.skipSpace()
	if !c.startsPythonCall(listed) {
		return false
	}
	c.pythonCall()
	if printed && !c.take(")") {
		c.expected(")")
	} else if listed {
		c.pythonList()
	}
	return true
}

// startsPythonCall reports whether a call stands at the cursor, and not a word with
// a remark in parentheses. Without named arguments, something else must vouch for it.
func (c *cursor) startsPythonCall(listed bool) bool {
	rest := c.rest()
	length := nameLength(rest)
	if length == 0 || !strings.HasPrefix(rest[length:], "(") {
		return false
	}
	inside := strings.TrimLeft(rest[length+1:], " \t\r\n")
	key := syntax.NameLength(inside)
	if after := strings.TrimLeft(inside[key:], " "); key > 0 && strings.HasPrefix(after, "=") && !strings.HasPrefix(after, "==") {
		return true
	}
	signature := key > 0 && strings.IndexAny(inside[key:], ",:)") == 0 // as in ping(n), which explains a tool
	_, after, _ := strings.Cut(inside[:min(len(inside), nearBytes)], ")")
	return c.spot.Leads && (listed || c.spot.Chained && endsStatement(after) || announcesCall(c.spot.Opener) || !signature && c.tools.lists(rest[:length]))
}

func (c *cursor) pythonCall() {
	name := c.name()
	if name == nil || !strings.HasPrefix(c.rest(), "(") {
		c.expected("a call")
		return
	}
	if !c.tools.lists(name.Text) {
		name.Text = strings.TrimPrefix(name.Text, "default_api.")
		if c.spot.Opener == "<|python_tag|>" {
			name.Text = strings.TrimSuffix(name.Text, ".call")
		}
	}
	c.add(name, c.read(c.reader.Keywords))
}

// pythonList reads the calls after the first, and the closing bracket.
func (c *cursor) pythonList() {
	for !c.failed() {
		end := c.pos
		c.skipSpace()
		comma := c.take(",")
		c.skipSpace()
		tag, _ := syntax.ScanTag(c.rest())
		switch {
		case c.take("]"):
			return
		case !comma && (c.rest() == "" && c.reader.Finished || tag.Closing || syntax.TokenLength(c.rest()) > 0 || strings.HasPrefix(c.rest(), "```")):
			c.pos = end
			c.result.Repairs = append(c.result.Repairs, diag.Repair{Code: diag.MissingCloser, Span: diag.Span{Start: c.spot.Start, End: c.spot.Start + 1}})
			return
		case strings.HasPrefix(c.rest(), "..."):
			c.result.Problem = diag.Problemf(diag.Ellipsis, diag.Span{Start: c.pos, End: c.pos + len("...")}, "... stands for calls that were left out").Ref()
		default:
			c.pythonCall()
		}
	}
}
