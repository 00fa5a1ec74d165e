package native

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// nearBytes bounds how much of a line is looked at to judge it.
const nearBytes = 256

// A cursor reads the calls of one family from one spot.
type cursor struct {
	reader *syntax.Reader
	listed func(tool string) bool
	spot   Spot
	pos    int
	calls  []*tree.Node
	result syntax.Result
}

// announced reports whether only a call can stand at the spot.
func (c *cursor) announced() bool { return c.reader.Markers.OpensCall(c.spot.Opener) }

func (c *cursor) rest() string { return c.reader.Text[c.pos:] }

func (c *cursor) failed() bool { return c.result.Problem != nil }

func (c *cursor) repair(code diag.RepairCode, span diag.Span) {
	c.result.Repairs = append(c.result.Repairs, diag.Repair{Code: code, Span: span})
}

// at reports whether prefix stands at the cursor.
func (c *cursor) at(prefix string) bool { return strings.HasPrefix(c.rest(), prefix) }

// take moves past prefix, if it stands at the cursor.
func (c *cursor) take(prefix string) bool {
	found := c.at(prefix)
	if found {
		c.pos += len(prefix)
	}
	return found
}

// takeAny moves past the first of the prefixes that stands at the cursor.
func (c *cursor) takeAny(prefixes ...string) bool { return slices.ContainsFunc(prefixes, c.take) }

// takeToken moves past a chat token, if one stands at the cursor.
func (c *cursor) takeToken() bool {
	length := c.reader.Markers.TokenLength(c.rest())
	c.pos += length
	return length > 0
}

func (c *cursor) skipSpace() { c.skip(" \t\r\n") }

func (c *cursor) skip(chars string) {
	for c.pos < len(c.reader.Text) && strings.IndexByte(chars, c.reader.Text[c.pos]) >= 0 {
		c.pos++
	}
}

// name reads the name of a tool, which may have dots and hyphens. It is nil for none.
func (c *cursor) name() *tree.Node {
	length := nameLength(c.rest())
	if length == 0 {
		return nil
	}
	c.pos += length
	name := c.textNode(c.pos-length, c.pos, tree.Exact)
	name.Text = strings.ReplaceAll(name.Text, `\_`, "_")
	return name
}

func nameLength(text string) int {
	const longest = 256
	text = text[:min(len(text), longest)]
	length := lex.NameLength(text)
	for length > 0 && joinsNames(text[length:]) {
		more := lex.NameLength(text[length+1:])
		if more == 0 {
			break
		}
		length += 1 + more
	}
	return length
}

// joinsNames reports whether rest starts with a dot, or with an underscore that is
// escaped as for Markdown.
func joinsNames(rest string) bool {
	return strings.HasPrefix(rest, ".") || strings.HasPrefix(rest, `\_`)
}

func (c *cursor) textNode(start, end int, style tree.Style) *tree.Node {
	text := strings.ReplaceAll(c.reader.Text[start:end], "\r\n", "\n")
	return &tree.Node{Kind: tree.String, Style: style, Span: diag.Span{Start: start, End: end}, Text: text}
}

// read has the reader read a value at the cursor.
func (c *cursor) read(how func(syntax.Region) syntax.Result) *tree.Node {
	region := c.spot.Region
	region.Start = c.pos
	result := how(region)
	c.pos, c.result.Repairs = result.End, append(c.result.Repairs, result.Repairs...)
	if !c.failed() {
		c.result.Problem = result.Problem
	}
	return result.Root
}

// json reads arguments in braces, with or without a fence around them. It returns
// nil if there are none.
func (c *cursor) json() *tree.Node {
	start := c.pos
	fence, fenced := marker.ScanFence(c.rest())
	if fenced {
		c.pos += fence.Length
		c.skipSpace()
	}
	if !c.at("{") {
		c.pos = start
		return nil
	}
	arguments := c.read(c.reader.Flow)
	if fenced {
		end := c.pos
		c.skipSpace()
		if !c.take(fence.Marker) {
			c.pos = end
		}
	}
	return arguments
}

// add records a call. Its arguments may be nil.
func (c *cursor) add(name, arguments *tree.Node) {
	name.Key = NameKey
	call := &tree.Node{Kind: tree.Map, Span: diag.Span{Start: name.Span.Start, End: c.pos}, Kids: []*tree.Node{name}}
	if arguments != nil {
		arguments.Key, call.Kids = ArgumentsKey, append(call.Kids, arguments)
	}
	c.calls = append(c.calls, call)
}

// expected refuses what stands at the cursor. If the text ends first, it was cut off.
func (c *cursor) expected(what string) {
	const partial = 64 // the most that is left of a tag or a name that was cut short
	rest := c.rest()
	switch {
	case c.failed():
	case rest == "", !c.reader.Finished() && len(rest) < partial && !strings.ContainsAny(rest, ">\n"):
		c.result.Problem = diag.Problemf(diag.Unfinished, byteAt(c.spot.Start),
			"the reply ends inside the call that starts here").Ref()
	default:
		c.result.Problem = diag.Problemf(diag.UnexpectedText, byteAt(c.pos), "expected %s here", what).
			WithHint("write each call as a name and its arguments").Ref()
	}
}

// byteAt returns the span of the one byte at pos.
func byteAt(pos int) diag.Span { return diag.Span{Start: pos, End: pos + 1} }
