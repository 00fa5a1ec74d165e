package tree

// A Tree is a finished node together with the reply that its spans refer to.
// Nothing changes its nodes. The public decode.Value is this type by another name.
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

// Reply returns the text that the tree was read from.
func (t Tree) Reply() string { return t.reply }
