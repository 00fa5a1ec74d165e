package stream

import (
	"slices"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A run is the content of a cut that leaves out finished items or entries.
type run struct {
	path diag.Path // of their collection
	at   int       // how many kids stand before them
	gap  *tree.Node
	open bool // the collection is a mapping that had not ended, and may seem to lack these keys
}

// keptFirst is how many kids may stay before a run: the first may have a form of its own, or be a tag.
const keptFirst = 1

// runOf proposes to cut out the kids of n from the one at that index on, but for the last.
func (r *reading) runOf(n *tree.Node, path diag.Path, at int) []cut {
	from, end, ended := at, len(n.Kids)-1, r.hasEnded(n)
	if !ended {
		end-- // since the last may be half written
	}
	gapAt, earlier := gapIn(n)
	if earlier != nil {
		from++
	}
	if from >= end || earlier != nil && gapAt != at {
		return nil
	}
	span := diag.Span{Start: n.Kids[at].EntrySpan().Start, End: n.Kids[end].EntrySpan().Start}
	if !r.window.wants(span) || r.isOpenIn(span) {
		return nil
	}
	gap := &tree.Node{Kind: gapKind, Span: span, Kids: append(earlier, n.Kids[from:end]...)}
	return []cut{{span, &run{path: slices.Clone(path), at: at, gap: gap, open: n.Kind == tree.Map && !ended}}}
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

// gapKind is the kind of a node that stands, among the kids of a collection, for a run of
// them that was cut out of the window. Its own kids are that run. All trees of one reply
// share it, so that none costs more than its window. A collection has one gap at most.
const gapKind = ^tree.Kind(0)

// gapIn returns where among the kids of n its gap stands, and what that holds. Without
// a gap, those are the end and nothing.
func gapIn(n *tree.Node) (at int, run []*tree.Node) {
	for i, kid := range n.Kids[:min(len(n.Kids), keptFirst+1)] {
		if kid.Kind == gapKind {
			return i, kid.Kids
		}
	}
	return len(n.Kids), nil
}

// Len returns how many kids n has, with those in its gap.
func Len(n *tree.Node) int {
	if _, run := gapIn(n); run != nil {
		return len(n.Kids) - 1 + len(run)
	}
	return len(n.Kids)
}

// Kid returns kid i of those that Len counts.
func Kid(n *tree.Node, i int) *tree.Node {
	switch at, run := gapIn(n); {
	case i < at:
		return n.Kids[i]
	case i < at+len(run):
		return run[i-at]
	default:
		return n.Kids[i-len(run)+1]
	}
}

// Expand returns a copy of n that has no gaps, and so suits every other package.
// Each of its nodes also has the marks.
func Expand(n *tree.Node, marks tree.Marks) *tree.Node {
	whole := *n
	whole.Marks |= marks
	whole.Kids = slices.Grow([]*tree.Node(nil), Len(n))
	for i := range Len(n) {
		whole.Kids = append(whole.Kids, Expand(Kid(n, i), marks))
	}
	return &whole
}

// same reports whether an earlier reading of the text found the same data as r, which
// may have more of it in cuts. It does not look into the runs that they share.
func (r *reading) same(earlier, later *tree.Node) bool {
	switch {
	case earlier == later:
		return true
	case earlier == nil, later == nil:
		return false
	case earlier.Kind != later.Kind, earlier.Key != later.Key, Len(earlier) != Len(later):
		return false
	case earlier.Is(tree.Faulty) != later.Is(tree.Faulty), earlier.Text != later.Text && later != r.open:
		return false
	}
	at, run := gapIn(earlier)
	for i := 0; i < Len(earlier); i++ {
		if i == at {
			i += len(run) // an item always follows a gap
		}
		if !r.same(Kid(earlier, i), Kid(later, i)) {
			return false
		}
	}
	return true
}

// Get returns the entry of n under the key or else under another spelling of it, or nil.
// n may be nil or of any kind.
func Get(n *tree.Node, key string) *tree.Node {
	if n == nil || n.Kind != tree.Map {
		return nil
	}
	for i := range Len(n) {
		if entry := Kid(n, i); entry.Key == key {
			return entry
		}
	}
	for i, folded := 0, shape.Fold(key); i < Len(n); i++ {
		if entry := Kid(n, i); shape.Fold(entry.Key) == folded {
			return entry
		}
	}
	return nil
}
