package native

import (
	"cmp"
	"slices"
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
	reader *syntax.Reader
	listed func(tool string) bool
	spot   Spot
	pos    int
	depth  int  // of the lists and tags that are open
	quoted bool // the text is that of a string within the reply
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

// atEnd reports whether the text ends at the cursor, and the provider says that no more was to come.
func (c *cursor) atEnd() bool { return c.rest() == "" && c.reader.Finished() }

// atNarrow reports whether a punctuation mark stands at the cursor, in either width.
func (c *cursor) atNarrow(mark rune) bool { return startsNarrow(c.rest(), mark) }

func startsNarrow(text string, mark rune) bool {
	narrow, _ := lex.FirstNarrow(text)
	return narrow == mark
}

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

// skipTokens moves past white space, chat tokens and any of the words.
func (c *cursor) skipTokens(words ...string) {
	for c.skipSpace(); c.takeToken() || c.takeAny(words...); {
		c.skipSpace()
	}
}

func (c *cursor) skipSpace() { c.skip(lex.Spaces) }

func (c *cursor) skip(chars string) {
	for c.pos < len(c.reader.Text) && strings.IndexByte(chars, c.reader.Text[c.pos]) >= 0 {
		c.pos++
	}
}

// name reads the name of a tool, which may have dots and hyphens. It is nil for none.
func (c *cursor) name() *tree.Node {
	length := lex.DottedLength(c.rest())
	if length == 0 {
		return nil
	}
	c.pos += length
	name := c.textNode(c.pos-length, c.pos, tree.Exact)
	name.Text = strings.ReplaceAll(name.Text, `\_`, "_")
	return name
}

func (c *cursor) textNode(start, end int, style tree.Style) *tree.Node {
	text := strings.ReplaceAll(c.reader.Text[start:end], "\r\n", "\n")
	return &tree.Node{Kind: tree.String, Style: style, Span: diag.Span{Start: start, End: end}, Text: text}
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
	c.pos, c.result.Repairs = result.End, append(c.result.Repairs, result.Repairs...)
	if !c.failed() {
		c.result.Problem = result.Problem
	}
	return result.Root
}

// jsonFence returns the length of the fence that stands before braces at the cursor,
// with the space after it, or 0.
func (c *cursor) jsonFence() (length int, fence marker.Fence) {
	rest := c.rest()
	if fence, ok := marker.ScanFence(rest); ok {
		return len(rest) - len(lex.TrimLeadingSpaces(rest[fence.Length:])), fence
	}
	return 0, fence
}

// atJSON reports whether braces stand at the cursor, with or without a fence around them.
func (c *cursor) atJSON() bool {
	length, _ := c.jsonFence()
	return strings.HasPrefix(c.rest()[length:], "{")
}

// json reads the braces at the cursor and their fence. It returns nil if there are none.
func (c *cursor) json() *tree.Node {
	if !c.atJSON() {
		return nil
	}
	length, fence := c.jsonFence()
	c.pos += length
	arguments := c.read(c.reader.Flow)
	end := c.pos
	if c.at("}") && c.reader.MayCloseEarly(arguments, nil) {
		c.refuse(diag.Problemf(diag.AmbiguousPlace, diag.SpanAt(end, 1), "there is one } too many, which could be any of several"))
	}
	if c.skipSpace(); length == 0 || c.failed() || !c.take(fence.Marker) {
		c.pos = end
	}
	return arguments
}

// jsonFor reads the JSON that must follow the name of a tool.
func (c *cursor) jsonFor(name *tree.Node) *tree.Node {
	c.skipSpace()
	arguments := c.json()
	if arguments == nil {
		c.expected("the arguments of " + name.Describe())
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

// refuse records the first problem.
func (c *cursor) refuse(problem *diag.Problem) {
	if !c.failed() {
		c.result.Problem = problem
	}
}

// descend notes one more open list or tag, which starts at span. The caller takes it off depth again.
func (c *cursor) descend(span diag.Span) {
	if c.depth++; c.depth > c.reader.Limits.Depth {
		c.refuse(diag.Problemf(diag.TooDeep, span, "the data is nested more than %d levels deep", c.reader.Limits.Depth))
	}
}

// finished returns what was read from the spot, with the calls as a list.
func (c *cursor) finished() syntax.Result {
	span := diag.Span{Start: c.spot.Start, End: c.pos}
	c.result.Root, c.result.End = &tree.Node{Kind: tree.List, Span: span, Kids: c.calls}, c.pos
	return c.result
}

// expected refuses what stands at the cursor. If the text ends first, it was cut off.
func (c *cursor) expected(what string) {
	switch {
	case c.failed():
	case c.atCut():
		c.refuse(diag.Problemf(diag.Unfinished, diag.SpanAt(c.spot.Start, 1), "the reply ends inside the call that starts here"))
	default:
		c.refuse(diag.Problemf(diag.UnexpectedText, diag.SpanAt(c.pos, 1), "expected %s here", what).
			WithHint("write each call as a name and its arguments"))
	}
}

// atCut reports whether the text ends at the cursor, or may have been cut within the
// tag or name that starts there.
func (c *cursor) atCut() bool {
	const partial = 64 // the most that is left of such a tag or name
	rest := c.rest()
	return rest == "" || !c.reader.Finished() && len(rest) < partial && !strings.Contains(rest, "\n") && !lex.EndsWithAny(rest, ">)]}")
}
