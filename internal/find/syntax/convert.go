package syntax

import (
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// nodeCost is how many bytes a node counts as, beside its text, when an alias copies it.
const nodeCost = 32

// A converter turns the nodes of yaml.v3 into ours.
type converter struct {
	*Reader
	span                 diag.Span
	offset, line, column int // a place already found; nodes come in the order of the text
	anchored             map[*yaml.Node]expansion
}

// An extent is the size and depth of a tree with its aliases expanded.
type extent struct{ size, depth int }

type expansion struct {
	node *tree.Node
	extent
}

// convert has yaml.v3 read a span, and returns its tree.
func (r *Reader) convert(span diag.Span) *tree.Node {
	text := r.src[span.Start:span.End]
	if i := strings.IndexAny(text, "\u0085\u2028\u2029"); i >= 0 {
		at := span.Start + i
		r.fail(diag.BadYAML, at, at+len("\u0085"), "YAML parsers disagree on whether this character breaks the line")
		return &tree.Node{}
	}
	c := converter{Reader: r, span: span, offset: span.Start, line: 1, column: 1, anchored: map[*yaml.Node]expansion{}}
	if strings.HasPrefix(text, diag.BOM) {
		c.offset += len(diag.BOM)
	}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	var document yaml.Node
	switch err := decoder.Decode(&document); {
	case errors.Is(err, io.EOF):
		r.fail(diag.NoData, span.Start, span.Start, "there is no data")
		return &tree.Node{}
	case err != nil:
		c.failYAML(err)
		return &tree.Node{}
	}
	root, _ := c.node(document.Content[0], 0, valueSlot)
	c.checkEnd(decoder)
	return root
}

// checkEnd refuses a second document, unless it is empty.
func (c *converter) checkEnd(decoder *yaml.Decoder) {
	var second yaml.Node
	switch err := decoder.Decode(&second); {
	case errors.Is(err, io.EOF):
	case err != nil:
		c.failYAML(err)
	case second.Content[0].Value != "" || second.Content[0].ShortTag() != "!!null":
		at := c.seek(second.Line, second.Column)
		c.fail(diag.TwoAnswers, at, at+1, "a second document starts here")
	}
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
func (c *converter) node(y *yaml.Node, depth int, in slot) (*tree.Node, extent) {
	start := c.seek(y.Line, y.Column)
	n, size := &tree.Node{Span: diag.Span{Start: start, End: start}}, extent{size: nodeCost + len(y.Value)}
	if c.problem != nil {
		return n, size
	}
	c.checkTag(y, start)
	switch y.Kind {
	case yaml.AliasNode:
		return c.alias(y, start, depth)
	case yaml.ScalarNode:
		c.scalar(n, y, in)
	default:
		c.collection(n, y, depth, &size)
	}
	if y.Anchor != "" {
		c.anchored[y] = expansion{n, size}
	}
	return n, size
}

// alias returns a copy of what y refers to, if the limits allow it.
func (c *converter) alias(y *yaml.Node, start, depth int) (*tree.Node, extent) {
	end := start + len("*") + len(y.Value)
	target, complete := c.anchored[y.Alias]
	c.expanded += target.size
	switch {
	case !complete || depth+target.depth > c.Limits.Depth:
		c.fail(diag.TooDeep, start, end, "this alias nests the data more than %d levels deep", c.Limits.Depth)
	case c.expanded > c.Limits.Bytes:
		c.fail(diag.TooLong, start, end, "the aliases expand to more than %d bytes", c.Limits.Bytes)
	default:
		n := target.node.Clone()
		n.Key, n.KeySpan, n.Span = "", diag.Span{}, diag.Span{Start: start, End: min(end, len(c.src))}
		return n, target.extent
	}
	return &tree.Node{}, extent{}
}

// checkTag refuses a tag that would be dropped, such as the first word of "!important note".
func (c *converter) checkTag(y *yaml.Node, start int) {
	if !isTagged(y) || slices.Contains(standardTags, y.Tag) {
		return
	}
	if declared := c.src[c.Start] == '%' || strings.HasPrefix(y.Tag, "tag:"); !declared || c.notation == strict {
		c.failHint(diag.AmbiguousText, diag.Span{Start: start, End: start + len(y.Tag)}, "put the text in quotes",
			"%s may be text or a tag, and no such tag is known", diag.Quote(y.Tag))
	}
}

// collection fills in n, and adds the extent of its kids to size.
func (c *converter) collection(n *tree.Node, y *yaml.Node, depth int, size *extent) {
	if depth >= c.Limits.Depth {
		c.failTooDeep(n.Span.Start)
		return
	}
	n.Kind = tree.List
	stride := 1
	if y.Kind == yaml.MappingNode {
		n.Kind, stride = tree.Map, 2
	}
	var merged []*tree.Node
	for pair := range slices.Chunk(y.Content, stride) {
		kid, kidSize := c.entry(y, pair, depth)
		size.size, size.depth = size.size+kidSize.size+len(kid.Key), max(size.depth, kidSize.depth)
		n.Span.End = max(n.Span.End, kid.Span.End)
		if n.Kind == tree.Map && pair[0].Tag == "!!merge" {
			merged = append(merged, kid)
		} else {
			n.Kids = append(n.Kids, kid)
		}
	}
	size.depth++
	c.merge(n, merged)
}

// entry converts a list item, or a key and its value.
func (c *converter) entry(parent *yaml.Node, pair []*yaml.Node, depth int) (*tree.Node, extent) {
	if len(pair) == 1 {
		item, size := c.node(pair[0], depth+1, valueSlot)
		if item.Style == tree.Plain && item.Text == "..." && c.notation != strict {
			c.fail(diag.Ellipsis, item.Span.Start, item.Span.End, "... stands for items that were left out")
		}
		c.checkHashBelow(parent, item, pair[0].Column-1)
		return item, size
	}
	key, _ := c.node(pair[0], depth+1, keySlot)
	value, size := c.node(pair[1], depth+1, valueSlot)
	colon := strings.HasPrefix(c.src[c.skipBlanks(key.Span.End):], ":")
	loneKey := parent.Style&yaml.FlowStyle != 0 && !colon && value.Kind == tree.Null && value.Text == "" // {a: b, c}
	if !key.IsScalar() || loneKey && c.notation != strict {
		c.fail(diag.MissingColon, key.Span.Start, key.Span.End, "%s stands where a key and a colon should", key.Describe())
	}
	c.checkHashBelow(parent, value, pair[0].Column)
	value.Key, value.KeySpan = key.Text, key.Span
	return value, size
}

// merge adds to n the entries of the mappings under its << keys, unless it has their keys.
func (c *converter) merge(n *tree.Node, merged []*tree.Node) {
	if len(merged) == 0 {
		return
	}
	own := map[string]bool{}
	for _, kid := range n.Kids {
		own[kid.Key] = true
	}
	for _, value := range merged {
		n.Kids = append(n.Kids, slices.DeleteFunc(c.mergedEntries(value), func(kid *tree.Node) bool { return own[kid.Key] })...)
	}
}

// mergedEntries returns the entries that the value of one << key brings. In a list
// of mappings the earlier overrides the later. A key that is repeated in any other
// way stays so, to be weighed as a duplicate.
func (c *converter) mergedEntries(value *tree.Node) (entries []*tree.Node) {
	sources := value.Kids
	if value.Kind != tree.List {
		sources = []*tree.Node{value}
	}
	owners := map[string]*tree.Node{}
	for _, source := range sources {
		if source.Kind != tree.Map {
			c.fail(diag.BadYAML, value.KeySpan.Start, value.KeySpan.End, "<< can merge only mappings")
		}
		for _, kid := range source.Kids {
			if owner := owners[kid.Key]; owner == nil || owner == source {
				owners[kid.Key], entries = source, append(entries, kid)
			}
		}
	}
	return entries
}
