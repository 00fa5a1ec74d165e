package syntax

import (
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// node returns a new node. Nodes are allocated in batches.
func (r *Reader) node(kind tree.Kind, style tree.Style, start, end int) *tree.Node {
	if len(r.nodes) == 0 {
		r.nodes = make([]tree.Node, r.batch())
	}
	n := &r.nodes[0]
	r.nodes = r.nodes[1:]
	n.Kind, n.Style, n.Span = kind, style, diag.Span{Start: start, End: end}
	return n
}

// scalar returns a new scalar, which becomes the latest value.
func (r *Reader) scalar(kind tree.Kind, style tree.Style, start, end int, text string) *tree.Node {
	n := r.node(kind, style, start, end)
	n.Text, r.last = text, n
	return n
}

// batch estimates how many nodes to allocate at once.
func (r *Reader) batch() int {
	const bytesPerNode, most = 32, 64
	return min((len(r.src)-r.pos)/bytesPerNode+4, most)
}

// adopt makes the pending nodes from first on the kids of n.
func (r *Reader) adopt(n *tree.Node, first int) {
	count := len(r.pending) - first
	if count > len(r.kids) {
		r.kids = make([]*tree.Node, count+r.batch())
	}
	n.Kids, r.kids = r.kids[:count:count], r.kids[count:]
	copy(n.Kids, r.pending[first:])
	r.pending = r.pending[:first]
}
