package stream

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A run is the content of a cut that leaves out finished items or entries.
type run struct {
	path diag.Path // of their collection
	at   int       // how many kids stand before them
	gap  *tree.Node
	open bool // the collection is a mapping that had not ended, and may seem to lack these keys
}

func (c *run) restore(r *reading, at diag.Span) bool {
	n := r.find(c.path)
	if n == nil || c.at >= len(n.Kids) || n.Kids[c.at].EntrySpan().Start != at.End {
		return false
	}
	if c.open && r.hasEnded(n) {
		r.ended = append(r.ended, cut{at, c})
	}
	n.Kids = slices.Insert(slices.Clip(n.Kids), c.at, c.gap)
	n.Span.Start = min(n.Span.Start, at.Start)
	return true
}

// A middle is the content of a cut within a string.
type middle struct {
	path  diag.Path
	text  longText
	ended bool

	// Until the cut is first restored, text is as it was before the cut.

	untried bool
	before  string // what the window showed of the string then
}

// An openText is a string that was still being written when its middle was cut out.
type openText struct {
	node *tree.Node // which has only what the window shows of the string
	text *longText
}

// in reports whether there is an open text, and it is within the span.
func (o *openText) in(span diag.Span) bool {
	return o != nil && span.Start <= o.node.Span.Start && o.node.Span.End <= span.End
}

// is reports whether there is an open text, and n is its node.
func (o *openText) is(n *tree.Node) bool { return o != nil && o.node == n }

// hasEnded reports whether the text that was read has gone well past n.
func (r *reading) hasEnded(n *tree.Node) bool { return r.end-n.Span.End > keptTail }

func (c *middle) restore(r *reading, at diag.Span) bool {
	n := r.find(c.path)
	switch {
	case n == nil || n.Kind != tree.String || n.Span.Start > at.Start || n.Span.End < at.End:
		return false
	case c.untried:
		c.untried = false
		if !c.text.shorten(c.before, n.Text) {
			return false
		}
		n.Text = c.before // so that the rest of the two readings can be compared
	case !strings.HasPrefix(n.Text, c.text.head):
		return false
	case c.ended:
		n.Text = c.text.join(n.Text, false)
	default:
		r.open = &openText{n, &c.text}
		if r.hasEnded(n) {
			r.ended = append(r.ended, cut{at, c})
		}
	}
	return true
}
