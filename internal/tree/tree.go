package tree

// A Tree is a finished node together with the reply that its spans refer to.
// Nothing changes its nodes. The public decode.Value holds one.
type Tree struct {
	root  *Node
	reply string
}

// NewTree returns the tree of root. The reply is empty if root has no text.
func NewTree(root *Node, reply string) Tree { return Tree{root, reply} }

// Root returns the top node. That of the zero Tree is null.
func (t Tree) Root() *Node {
	if t.root == nil {
		return &Node{}
	}
	return t.root
}

// Part returns the tree of n, which is a node of t.
func (t Tree) Part(n *Node) Tree { return Tree{n, t.reply} }

// Reply returns the text that the tree was read from.
func (t Tree) Reply() string { return t.reply }
