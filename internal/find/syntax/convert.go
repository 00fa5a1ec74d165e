package syntax

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// nodeCost is how many bytes a node counts as, beside its text, when an alias copies it.
const nodeCost = 32

// A converter turns the nodes of yaml.v3 into ours.
type converter struct {
	*Reader
	span                 diag.Span
	offset, line, column int // a place already found; nodes come in the order of the text
	anchored             map[*yaml.Node]*tree.Node
}

// convert has yaml.v3 read a span, and returns its tree. A second document is refused, unless it is empty.
func (r *Reader) convert(span diag.Span) *tree.Node {
	text := r.src[span.Start:span.End]
	if i := strings.IndexAny(text, "\u0085\u2028\u2029"); i >= 0 {
		at := span.Start + i
		r.fail(diag.BadYAML, at, at+len("\u0085"), "YAML parsers disagree on whether this character breaks the line")
		return &tree.Node{}
	}
	c := converter{Reader: r, span: span, offset: span.Start, line: 1, column: 1, anchored: map[*yaml.Node]*tree.Node{}}
	if strings.HasPrefix(text, diag.BOM) {
		c.offset += len(diag.BOM)
	}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	first := c.nextDocument(decoder)
	if first == nil {
		r.fail(diag.NoData, span.Start, span.Start, "there is no data")
		return &tree.Node{}
	}
	root := c.node(first.Content[0], 0, valueSlot)
	if second := c.nextDocument(decoder); second != nil && (second.Content[0].Value != "" || second.Content[0].ShortTag() != "!!null") {
		at := c.seek(second.Line, second.Column)
		c.fail(diag.TwoAnswers, at, at+1, "a second document starts here")
	}
	return root
}

// nextDocument returns nil if there is none, or if it is refused.
func (c *converter) nextDocument(decoder *yaml.Decoder) *yaml.Node {
	var document yaml.Node
	err := decoder.Decode(&document)
	if err == nil {
		return &document
	}
	if !errors.Is(err, io.EOF) {
		c.failYAML(err)
	}
	return nil
}

// seek returns the offset of a line and a column in characters.
func (c *converter) seek(line, column int) int {
	for ; c.line < line && c.offset < c.span.End; c.line++ {
		_, c.offset = c.lineEnd(c.offset)
		c.column = 1
	}
	for ; c.column < column && c.offset < c.span.End; c.column++ {
		_, size := utf8.DecodeRuneInString(c.src[c.offset:])
		c.offset += size
	}
	return c.offset
}

// node converts y, which stands within depth collections.
func (c *converter) node(y *yaml.Node, depth int, in slot) *tree.Node {
	n := &tree.Node{Span: diag.SpanAt(c.seek(y.Line, y.Column), 0)}
	if c.problem != nil {
		return n
	}
	c.checkTag(y, n.Span.Start)
	switch y.Kind {
	case yaml.AliasNode:
		c.alias(n, y, depth)
	case yaml.ScalarNode:
		c.scalar(n, y, in)
	default:
		c.collection(n, y, depth)
	}
	if y.Anchor != "" {
		c.anchored[y] = n
	}
	return n
}

// alias makes n a copy of what y refers to, if the limits allow it.
func (c *converter) alias(n *tree.Node, y *yaml.Node, depth int) {
	start, end := n.Span.Start, min(n.Span.Start+len("*")+len(y.Value), len(c.src))
	switch target := c.anchored[y.Alias]; {
	case target == nil || depth+c.chargeCopy(target) > c.Limits.Depth: // with no target yet, it holds this alias
		c.fail(diag.TooDeep, start, end, "this alias nests the data more than %d levels deep", c.Limits.Depth)
	case c.expanded > c.Limits.Bytes:
		c.fail(diag.TooLong, start, end, "the aliases expand to more than %d bytes", c.Limits.Bytes)
	default:
		n.Become(target.Clone())
		n.Span = diag.Span{Start: start, End: end}
	}
}

// chargeCopy adds the size of n to what aliases have expanded to, and returns how many levels deep n is.
func (c *converter) chargeCopy(n *tree.Node) (depth int) {
	c.expanded += nodeCost + len(n.Text)
	if n.IsScalar() {
		return 0
	}
	for _, kid := range n.Kids {
		c.expanded += len(kid.Key)
		depth = max(depth, c.chargeCopy(kid))
	}
	return depth + 1
}

// checkTag refuses a tag that would be dropped, such as the first word of "!important note".
func (c *converter) checkTag(y *yaml.Node, start int) {
	if !isTagged(y) || slices.Contains(standardTags, y.Tag) {
		return
	}
	if declared := c.src[c.Start] == '%' || strings.HasPrefix(y.Tag, "tag:"); !declared || c.notation == strict {
		c.failHint(diag.AmbiguousText, diag.SpanAt(start, len(y.Tag)), "put the text in quotes",
			"%s may be text or a tag, and no such tag is known", diag.Quote(y.Tag))
	}
}

// collection fills in the list or mapping n.
func (c *converter) collection(n *tree.Node, y *yaml.Node, depth int) {
	if !c.checkDepth(n.Span.Start, depth) {
		return
	}
	n.Kind = tree.List
	stride := 1
	if y.Kind == yaml.MappingNode {
		n.Kind, stride = tree.Map, 2
	}
	var merged []*tree.Node
	for pair := range slices.Chunk(y.Content, stride) {
		kid := c.entry(pair, depth+1, y.Style&yaml.FlowStyle != 0)
		n.Span.End = max(n.Span.End, kid.Span.End)
		if n.Kind == tree.Map && pair[0].Tag == "!!merge" {
			merged = append(merged, kid)
		} else {
			n.Kids = append(n.Kids, kid)
		}
	}
	if merged != nil {
		c.merge(n, merged)
	}
}

// entry converts a list item, or a key and its value.
func (c *converter) entry(pair []*yaml.Node, depth int, inFlow bool) (n *tree.Node) {
	parent := pair[0].Column - 1 // the column of the key
	if len(pair) == 1 {
		n, parent = c.node(pair[0], depth, valueSlot), parent-1
		if c.notation != strict {
			c.checkItem(n)
		}
	} else {
		key := c.node(pair[0], depth, keySlot)
		n = c.node(pair[1], depth, valueSlot)
		n.Key, n.KeySpan = key.Text, key.Span
		loneKey := inFlow && n.IsUnwritten() && !strings.HasPrefix(c.src[c.skipBlanks(key.Span.End):], ":") // {a: b, c}
		if !key.IsScalar() || loneKey && c.notation != strict {
			c.failNode(diag.MissingColon, key, "%s stands where a key and a colon should")
		}
	}
	if !inFlow && c.notation != strict && (n.IsPlainText() || n.IsUnwritten()) {
		c.checkHashBelow(n.Span.End, parent)
	}
	return n
}

// merge adds to n the entries of the mappings under its << keys, unless it has their keys. In a list of mappings
// the earlier overrides the later. A key that is repeated in any other way stays so, to be weighed as a duplicate.
func (c *converter) merge(n *tree.Node, merged []*tree.Node) {
	own := map[string]bool{}
	for _, kid := range n.Kids {
		own[kid.Key] = true
	}
	for _, value := range merged {
		owners := map[string]*tree.Node{}
		for _, source := range tree.OneOrMore(value) {
			if source.Kind != tree.Map {
				c.fail(diag.BadYAML, value.KeySpan.Start, value.KeySpan.End, "<< can merge only mappings")
			}
			for _, kid := range source.Kids {
				if !own[kid.Key] && cmp.Or(owners[kid.Key], source) == source {
					owners[kid.Key], n.Kids = source, append(n.Kids, kid)
				}
			}
		}
	}
}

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
			c.weighPlain(n, y, start, in)
		}
	case strings.HasPrefix(c.src[start:], `"`):
		n.Span.End += closingQuote(c.src[start:], 0) + 1
		if c.notation != strict && !isTagged(y) {
			own := c.quotedText(start, n.Span.End, foldBreaks)
			n.Text, n.Marks = own.Text, own.Marks
		}
	}
	if want, typed := typedTags[y.Tag]; typed && isTagged(y) {
		if n.Kind = tree.KindOf(n.Text); n.Kind != want {
			c.fail(diag.BadYAML, n.Span.Start, n.Span.End, "%s is not a value of the tag %s", diag.Quote(n.Text), y.Tag)
		}
	}
}

// typedTags are the tags of scalars that are not text.
var typedTags = map[string]tree.Kind{"!!int": tree.Number, "!!float": tree.Number, "!!bool": tree.Bool, "!!null": tree.Null}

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

// weighPlain refuses the plain scalar n, whose text begins at start, where yaml.v3 has dropped or changed what this
// package's own reader would have kept: a bare !, an anchor that no alias uses, a #42, or the lines of a list.
func (c *converter) weighPlain(n *tree.Node, y *yaml.Node, start int, in slot) {
	unusedAnchor := in == valueSlot && y.Anchor != "" && y.Value != "" && !c.isAlias(y.Anchor)
	lost := !isTagged(y) && (unusedAnchor || strings.Contains(c.src[n.Span.Start:start], "!")) ||
		strings.Contains(n.Span.In(c.src), "\n") && strings.Contains(n.Text, " - ")
	if hash := c.skipBlanks(n.Span.End); strings.HasPrefix(c.src[hash:], "#") {
		end, _ := c.lineEnd(hash)
		text, i := c.src[start:end], hash-start
		lost = lost || n.Text == "" && startsWord(text[i+1:]) || hashIsText(text, i) || new(pairScan).encloses(text, i)
	}
	switch {
	case lost:
		c.failHint(diag.AmbiguousText, n.Span, "put the text in quotes", "YAML would drop or change part of the text %s", diag.Quote(n.Text))
	case !strings.HasPrefix(c.src[n.Span.End:], " #"):
	case n.Text == "":
		n.Marks |= tree.AfterComment
	default:
		n.Marks |= tree.Commented
	}
}
