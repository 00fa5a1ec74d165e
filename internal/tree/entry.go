package tree

import "github.com/agentdecode/agentdecode/internal/diag"

// IsUnwritten reports whether n is a key or a dash with nothing after it.
func (n *Node) IsUnwritten() bool { return n.Kind == Null && n.Text == "" }

// SetAside logs that the entry n is left out of the value, and withdraws the repairs within it.
func (n *Node) SetAside(code diag.RepairCode, log *diag.Log) {
	if n.KeySpan != (diag.Span{}) {
		log.Retract(n.EntrySpan())
	}
	log.Repair(code, n.EntrySpan())
}

// Discard empties a node that was refused, so that later stages pass it by.
func (n *Node) Discard() { n.Kind, n.Kids, n.Marks = Null, nil, n.Marks|Faulty }

// Under returns the value of n as a new entry with the key.
func (n *Node) Under(key string) *Node {
	entry := &Node{Key: key}
	entry.Become(n)
	return entry
}

// Wrap puts the value of n, under key if there is one, into a new collection that
// takes its place.
func (n *Node) Wrap(kind Kind, key string) {
	n.Become(&Node{Kind: kind, Span: n.Span, Kids: []*Node{n.Under(key)}})
}

// Relocate gives n and its parts one place. What they were written like no longer
// shows there, so collections cannot be read again as text.
func (n *Node) Relocate(span diag.Span) {
	n.Span, n.KeySpan = span, diag.Span{}
	if !n.IsScalar() {
		n.Style = Exact
	}
	for _, kid := range n.Kids {
		kid.Relocate(span)
	}
}
