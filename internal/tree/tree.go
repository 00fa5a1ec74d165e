package tree

import (
	"cmp"
	"strings"
	"sync/atomic"

	"github.com/agentdecode/agentdecode/internal/diag"
)

// A Tree is a finished node together with the text that its spans refer to.
// Nothing changes its nodes. The public decode.Value holds one.
type Tree struct {
	root   *Node
	source *diag.Source
	filled *Filled
}

// NewTree returns the tree of root. The source is nil if root has no text.
func NewTree(root *Node, source *diag.Source) Tree { return Tree{root: root, source: source} }

// Root returns the top node. That of the zero Tree is null.
func (t Tree) Root() *Node {
	if t.root == nil {
		return &Node{}
	}
	return t.root
}

// A Filled is a Go value that was filled from a tree and checked. It spares whoever needs
// that value next the work of filling another.
type Filled struct {
	Rules   any // what it was checked against
	Pointer any

	taken atomic.Bool
}

// Holding returns t together with a value that was filled from it, which may be nil.
func (t Tree) Holding(value *Filled) Tree {
	t.filled = value
	return t
}

// Take returns the pointer to the value that t holds, if that was checked against the
// rules, or else nil. Only one caller gets it, and may change the value.
func (t Tree) Take(rules any) any {
	if t.filled == nil || t.filled.Rules != rules || t.filled.taken.Swap(true) {
		return nil
	}
	return t.filled.Pointer
}

// Source returns the text that the tree was read from, which may be empty.
func (t Tree) Source() *diag.Source { return cmp.Or(t.source, noSource) }

var noSource = &diag.Source{}

// Detach returns a copy of t that shares no memory with it, and has only the lines of
// the source that its nodes stand on.
func (t Tree) Detach() Tree {
	root, extent := t.root.Clone(), t.root.Span
	root.Walk(func(n *Node) {
		n.Key, n.Text = strings.Clone(n.Key), strings.Clone(n.Text)
		if span := n.EntrySpan(); span != (diag.Span{}) {
			extent = diag.Span{Start: min(extent.Start, span.Start), End: max(extent.End, span.End)}
		}
	})
	if rest := t.source.Text[extent.End-t.source.Start:]; strings.HasPrefix(strings.TrimLeft(rest, " \t"), "#") {
		comment, _, _ := strings.Cut(rest, "\n") // which a later decoding may find to be text
		extent.End += len(comment)
	}
	return NewTree(root, t.source.Copy(extent))
}
