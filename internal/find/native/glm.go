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
	e := &element{cursor: c, elements: &elements{scan: scanSuffixed}, tool: c.name()}
	if e.tool == nil || !e.takeOpener("tool_sep") && !e.next().opens("arg_key") {
		return false
	}
	arguments := e.mapping(e.pair)
	if t := e.next(); (!t.Closing || t.Name != "tool_call") && !c.isEnd(c.rest()) {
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

// pair reads a key and its value, whose opening tag may be missing. It is nil if no key follows.
func (e *element) pair() *tree.Node {
	if !e.takeOpener("arg_key") {
		return nil
	}
	name, _, _ := strings.Cut(e.rest(), "<")
	f := field{opener: scanTag("<arg_value>"), key: strings.TrimSpace(name), next: []string{"arg_key"}}
	f.keySpan = diag.SpanAt(e.pos, len(name))
	e.pos, e.last = f.keySpan.End, f.opener
	e.takeCloser(scanTag("<arg_key>"))
	if !e.takeOpener("arg_value") && e.at("<") {
		e.expected("<arg_value>")
	}
	return e.value(f)
}
