package syntax

import (
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// scalar fills in n, whose span starts at y's anchor or tag if it has one.
func (c *converter) scalar(n *tree.Node, y *yaml.Node, in slot) {
	n.Kind, n.Text = tree.String, y.Value
	start := c.skipProperties(n.Span.Start)
	n.Span.End = start
	switch {
	case y.Style&^yaml.TaggedStyle == 0:
		n.Span.End = c.plainEnd(start, y.Value)
		if !isTagged(y) {
			n.Kind, n.Style = tree.KindOf(y.Value), tree.Plain
		}
		if c.notation != strict {
			c.checkProperties(n, y, c.src[n.Span.Start:start], in)
			c.checkPlain(n)
		}
	case y.Style&yaml.DoubleQuotedStyle != 0 && strings.HasPrefix(c.src[start:], `"`):
		n.Span.End += closingQuote(c.src[start:], 0) + 1
		if c.notation != strict && !isTagged(y) {
			own := c.quotedText(start, n.Span.End, foldBreaks)
			n.Text, n.Marks = own.Text, own.Marks
		}
	}
	if isTagged(y) {
		c.applyTag(n, y.Tag)
	}
}

func isTagged(y *yaml.Node) bool { return y.Style&yaml.TaggedStyle != 0 }

// skipProperties moves over anchors and tags. No scalar starts as they do.
func (c *converter) skipProperties(pos int) int {
	for pos < len(c.src) && lex.IsOneOf(c.src[pos], "&!") {
		pos = c.skipBlanks(pos + len(propertyOf(c.src[pos:])))
	}
	return pos
}

// plainEnd finds the end of the plain scalar at pos. Folding changes only the space between words.
func (c *converter) plainEnd(pos int, value string) int {
	for word := range strings.FieldsSeq(value) {
		if i := strings.Index(c.src[pos:], word); i >= 0 {
			pos += i + len(word)
		}
	}
	return pos
}

// checkProperties refuses plain text whose first word yaml.v3 has taken for a
// bare ! or for an anchor that no alias uses.
func (c *converter) checkProperties(n *tree.Node, y *yaml.Node, properties string, in slot) {
	if isTagged(y) {
		return
	}
	anchored := in == valueSlot && y.Anchor != "" && y.Value != ""
	if strings.Contains(properties, "!") || anchored && !c.isAlias(y.Anchor) {
		c.failLostText(n)
	}
}

// checkPlain refuses plain text of which yaml.v3 has dropped a #42 or folded a
// list, where this package's own reader would have kept them.
func (c *converter) checkPlain(n *tree.Node) {
	comment, commented := strings.CutPrefix(c.src[n.Span.End:], " #")
	lostEnd := commented && n.Kind == tree.String && isHashText(c.src[n.Span.End+1:])
	if rest := lex.TrimLeadingBlanks(c.src[n.Span.End:]); strings.HasPrefix(rest, "#") {
		end, _ := c.lineEnd(n.Span.End)
		lostEnd = lostEnd || new(pairScan).encloses(c.src[n.Span.Start:end], len(c.src)-len(rest)-n.Span.Start)
	}
	lostValue := commented && n.Text == "" && comment != "" && lex.IsWordByte(comment[0])
	foldedList := strings.Contains(c.src[n.Span.Start:n.Span.End], "\n") && strings.Contains(n.Text, " - ")
	switch {
	case lostEnd, lostValue, foldedList:
		c.failLostText(n)
	case commented && n.Text == "":
		n.Marks |= tree.AfterComment
	case commented:
		n.Marks |= tree.Commented
	}
}

// checkHashBelow refuses a line such as #42 under the plain text or the empty value n,
// if it is indented by at least col and so may be more of n.
func (c *converter) checkHashBelow(parent *yaml.Node, n *tree.Node, col int) {
	mayGoOn := n.IsPlainText() || n.Style == tree.Plain && n.Text == ""
	if !mayGoOn || parent.Style&yaml.FlowStyle != 0 || c.notation == strict {
		return
	}
	end, next := c.lineEnd(n.Span.End)
	if lex.TrimBlanks(c.src[n.Span.End:end]) == "" {
		below := c.lineBelow(&line{next: next})
		c.checkHashLine(&below, col-1)
	}
}

func (c *converter) failLostText(n *tree.Node) {
	c.failHint(diag.AmbiguousText, n.Span, "put the text in quotes",
		"YAML would drop or change part of the text %s", diag.Quote(n.Text))
}

// typedTags are the tags of scalars that are not text.
var typedTags = map[string]tree.Kind{"!!int": tree.Number, "!!float": tree.Number, "!!bool": tree.Bool, "!!null": tree.Null}

// applyTag types n as its tag says, or refuses it.
func (c *converter) applyTag(n *tree.Node, tag string) {
	want, typed := typedTags[tag]
	if !typed {
		return
	}
	n.Kind = tree.KindOf(n.Text)
	if n.Kind != want {
		c.fail(diag.BadYAML, n.Span.Start, n.Span.End, "%s is not a value of the tag %s", diag.Quote(n.Text), tag)
	}
}
