package native

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// glm has a pair of tags for each argument. Hunyuan puts a tag after the name as well,
// and some of its releases give each tag a suffix.
//
//	<tool_call>ping<arg_key>n</arg_key><arg_value>2</arg_value></tool_call>
//	<tool_call>ping<tool_sep><arg_key>n</arg_key><arg_value>2</arg_value></tool_call>
var glm = family{
	Vocabulary: marker.Vocabulary{
		Opens: []string{"tool_call"},
		Inner: []string{"arg_key", "arg_value", "tool_sep"},
		Turns: []string{"<|observation|>"},
	},
	body: nameThenPairs,
}

func nameThenPairs(c *cursor) bool {
	e := (&elements{scan: scanSuffixed}).open(c, tag{}, c.name())
	t := e.next()
	if e.tool == nil || !t.opens("arg_key", "tool_sep") {
		return false
	}
	if t.opens("tool_sep") {
		c.pos += t.Length
		t = e.next()
	}
	arguments := &tree.Node{Kind: tree.Map, Span: diag.SpanAt(c.pos, 0)}
	for ; t.opens("arg_key") && !c.failed(); t = e.next() {
		c.pos += t.Length
		arguments.Kids = append(arguments.Kids, e.pair())
		arguments.Span.End = c.pos
	}
	if (!t.Closing || t.Name != "tool_call") && !c.atEnd() {
		c.expected("<arg_key> or </tool_call>")
	}
	e.record(arguments)
	return true
}

// scanSuffixed is scanTag for names that a colon and a suffix may follow.
func scanSuffixed(text string) tag {
	t := scanTag(text)
	if name, _, suffixed := strings.Cut(t.written, ":"); suffixed {
		t.Name, t.written = name, name
	}
	return t
}

// pair reads a key, whose opening tag has been read, and its value. The value's
// opening tag may be missing.
func (e *element) pair() *tree.Node {
	name, _, _ := strings.Cut(e.rest(), "<")
	f := field{opener: scanTag("<arg_value>"), key: strings.TrimSpace(name), next: []string{"arg_key"}}
	f.keySpan = diag.SpanAt(e.pos, len(name))
	e.pos, e.last = f.keySpan.End, f.opener
	if t := e.next(); t.Closing && t.Name == "arg_key" {
		e.pos += t.Length
	} else {
		e.expected("</arg_key>")
	}
	if t := e.next(); t.opens("arg_value") {
		e.pos += t.Length
	} else if e.at("<") {
		e.expected("<arg_value>")
	}
	return e.value(f)
}
