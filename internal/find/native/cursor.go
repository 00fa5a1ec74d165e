package native

import (
	"cmp"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// letters are the bytes with which a name starts.
const letters = "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

// A cursor reads the calls of one family from one spot.
type cursor struct {
	reader  *syntax.Reader
	listed  func(tool string) bool
	spot    Spot
	pos     int
	depth   int  // of the lists and tags that are open
	quoted  bool // the text is that of a string within the reply
	calls   []*tree.Node
	repairs []diag.Repair
	problem *diag.Problem // the first
}

// announced reports whether only a call can stand at the spot.
func (c *cursor) announced() bool { return c.reader.Markers.OpensCall(c.spot.Opener) }

func (c *cursor) rest() string { return c.reader.Text[c.pos:] }

// moveTo puts the cursor before rest, which runs to the end of the text.
func (c *cursor) moveTo(rest string) { c.pos = len(c.reader.Text) - len(rest) }

func (c *cursor) skip(chars string) { c.moveTo(strings.TrimLeft(c.rest(), chars)) }

func (c *cursor) skipSpace() { c.moveTo(lex.TrimLeadingSpaces(c.rest())) }

// at reports whether prefix stands at the cursor.
func (c *cursor) at(prefix string) bool { return strings.HasPrefix(c.rest(), prefix) }

// take moves past the first of the prefixes that stands at the cursor, and reports whether any does.
func (c *cursor) take(prefixes ...string) bool {
	for _, prefix := range prefixes {
		if c.at(prefix) {
			c.pos += len(prefix)
			return true
		}
	}
	return false
}

// skipTokens moves past white space, chat tokens and any of the words.
func (c *cursor) skipTokens(words ...string) {
	for c.skipSpace(); ; c.skipSpace() {
		length := c.reader.Markers.TokenLength(c.rest())
		if c.pos += length; length == 0 && !c.take(words...) {
			return
		}
	}
}

func (c *cursor) textNode(start, end int, style tree.Style) *tree.Node {
	text := strings.ReplaceAll(c.reader.Text[start:end], "\r\n", "\n")
	return &tree.Node{Kind: tree.String, Style: style, Span: diag.Span{Start: start, End: end}, Text: text}
}

// cutName splits text after the name of a tool that it starts with, if any. The name may
// have dots and hyphens, and is returned without the escapes of Markdown.
func cutName(text string) (name, rest string) {
	length := lex.DottedLength(text)
	return strings.ReplaceAll(text[:length], `\_`, "_"), text[length:]
}

// name reads the name of a tool. It is nil for none.
func (c *cursor) name() *tree.Node {
	name, rest := cutName(c.rest())
	if name == "" {
		return nil
	}
	start := c.pos
	c.moveTo(rest)
	return &tree.Node{Kind: tree.String, Span: diag.Span{Start: start, End: c.pos}, Text: name}
}

// nameBetween reads a name and the markers around it. It is nil unless all three are there.
func (c *cursor) nameBetween(before, after string) *tree.Node {
	if c.take(before) {
		if name := c.name(); c.take(after) {
			return name
		}
	}
	return nil
}

// read has the reader read a value at the cursor.
func (c *cursor) read(how func(syntax.Region) syntax.Result) *tree.Node {
	return c.readTo(c.spot.End, how)
}

// readTo is read for a value that reaches no further than end.
func (c *cursor) readTo(end int, how func(syntax.Region) syntax.Result) *tree.Node {
	region := c.spot.Region
	region.Start, region.End = c.pos, end
	result := how(region)
	c.pos = result.End
	return c.adopt(result)
}

// reread reads text, which stands for that of n. It returns nil unless all of it is one sound value.
func (c *cursor) reread(n *tree.Node, text string, how func(*syntax.Reader, syntax.Region) syntax.Result) *tree.Node {
	result := c.reader.Reread(n, text, func(inner *syntax.Reader) syntax.Result { return how(inner, syntax.Region{End: len(text)}) })
	if result.Problem != nil || result.End < len(text) || result.Root.IsPlainText() {
		return nil
	}
	return c.adopt(result)
}

// adopt takes on the repairs and the problem of a result, and returns its value.
func (c *cursor) adopt(result syntax.Result) *tree.Node {
	c.repairs = append(c.repairs, result.Repairs...)
	c.refuse(result.Problem)
	return result.Root
}

// json reads the braces at the cursor, and any fence around them. It returns nil if there are none.
func (c *cursor) json() *tree.Node {
	rest := c.rest()
	fence, fenced := marker.ScanFence(rest)
	if fenced {
		rest = lex.TrimLeadingSpaces(rest[fence.Length:])
	}
	if !strings.HasPrefix(rest, "{") {
		return nil
	}
	c.moveTo(rest)
	arguments := c.read(c.reader.Flow)
	if c.at("}") && c.reader.MayCloseEarly(arguments, nil) {
		c.refuse(diag.Problemf(diag.AmbiguousPlace, diag.SpanAt(c.pos, 1), "there is one } too many, which could be any of several"))
	}
	if rest, closed := strings.CutPrefix(lex.TrimLeadingSpaces(c.rest()), fence.Marker); fenced && closed && !c.failed() {
		c.moveTo(rest)
	}
	return arguments
}

// bracketed reads the arguments of a tool, in parentheses or as JSON. It returns nil if there are none.
func (c *cursor) bracketed(tool *tree.Node) *tree.Node {
	if c.at("(") {
		return c.parenthesized(tool)
	}
	return c.json()
}

// dueArguments is bracketed for arguments that must follow, after any white space.
func (c *cursor) dueArguments(tool *tree.Node) *tree.Node {
	c.skipSpace()
	arguments := c.bracketed(tool)
	if arguments == nil {
		c.expected("the arguments of " + tool.Describe())
	}
	return arguments
}

// argumentsIn returns n, unless that is a whole call of the tool, which names it
// again. Then it returns the arguments of that call.
func argumentsIn(n, tool *tree.Node) *tree.Node {
	name := n.Get("name")
	if name == nil || name.Text != tool.Text || len(n.Kids) != 2 {
		return n
	}
	return cmp.Or(n.Get("arguments"), n.Get("args"), n.Get("parameters"), n)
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

// identify gives the latest call its id, unless that is nil.
func (c *cursor) identify(id *tree.Node) {
	if id != nil {
		call := c.calls[len(c.calls)-1]
		id.Key, id.Style, id.Marks = IDKey, tree.Exact, tree.Settled
		call.Kids = append(call.Kids, id)
	}
}

func (c *cursor) repair(code diag.RepairCode, span diag.Span) {
	c.repairs = append(c.repairs, diag.Repair{Code: code, Span: span})
}

func (c *cursor) refuse(problem *diag.Problem) { c.problem = cmp.Or(c.problem, problem) }

func (c *cursor) failed() bool { return c.problem != nil }

// descend notes one more open list or tag, which starts at span. The caller takes it off depth again.
func (c *cursor) descend(span diag.Span) {
	if c.depth++; c.depth > c.reader.Limits.Depth {
		c.refuse(diag.Problemf(diag.TooDeep, span, "the data is nested more than %d levels deep", c.reader.Limits.Depth))
	}
}

// result returns what was read from the spot, with the calls as a list.
func (c *cursor) result() syntax.Result {
	list := &tree.Node{Kind: tree.List, Span: diag.Span{Start: c.spot.Start, End: c.pos}, Kids: c.calls}
	return syntax.Result{Root: list, End: c.pos, Repairs: c.repairs, Problem: c.problem}
}
