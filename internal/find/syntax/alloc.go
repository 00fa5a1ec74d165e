package syntax

import (
	"slices"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// node returns a new node.
func (r *Reader) node(kind tree.Kind, style tree.Style, start, end int) *tree.Node {
	n := r.Arena.New()
	r.made++
	n.Kind, n.Style, n.Span = kind, style, diag.Span{Start: start, End: end}
	return n
}

// scalar returns a new scalar, which becomes the latest value.
func (r *Reader) scalar(kind tree.Kind, style tree.Style, start, end int, text string) *tree.Node {
	n := r.node(kind, style, start, end)
	n.Text, r.last = text, n
	return n
}

// hold makes n a pending node.
func (r *Reader) hold(n *tree.Node) {
	if len(r.pending) == cap(r.pending) { // append would grow a long list by a quarter, and leave five times its size as garbage
		r.pending = slices.Grow(r.pending, len(r.pending))
	}
	r.pending = append(r.pending, n)
}

// adopt makes the pending nodes from first on the kids of n.
func (r *Reader) adopt(n *tree.Node, first int) {
	n.Kids = r.Arena.Kids(r.pending[first:])
	r.pending = r.pending[:first]
}
