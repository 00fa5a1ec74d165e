package tree

// An Arena makes nodes in batches, and after Reset makes new ones in the same memory.
// Allocating a tree and collecting it costs as much as reading it. The zero Arena is empty.
type Arena struct {
	nodes slab[Node]
	kids  slab[*Node]
}

// New returns a zero node.
func (a *Arena) New() *Node { return &a.nodes.take(1)[0] }

// Kids returns a copy of the list.
func (a *Arena) Kids(list []*Node) []*Node {
	kids := a.kids.take(len(list))
	copy(kids, list)
	return kids
}

// Clone returns a copy of n, made in a, that shares no node with it.
func (a *Arena) Clone(n *Node) *Node {
	clone := a.New()
	if *clone = *n; n.Kids != nil {
		clone.Kids = a.kids.take(len(n.Kids))
	}
	for i, kid := range n.Kids {
		clone.Kids[i] = a.Clone(kid)
	}
	return clone
}

// Clone returns a copy that shares no node with n.
func (n *Node) Clone() *Node {
	count := n.count()
	exact := Arena{slab[Node]{batch: make([]Node, count)}, slab[*Node]{batch: make([]*Node, count-1)}}
	return exact.Clone(n)
}

func (n *Node) count() int {
	count := 1
	for _, kid := range n.Kids {
		count += kid.count()
	}
	return count
}

// Keep returns n, or else a copy of it, that Reset leaves alone. a may be nil.
func (a *Arena) Keep(n *Node) *Node {
	if a == nil || a.isOutgrown() {
		return n
	}
	return n.Clone()
}

// Reset takes back all that a has made. Only what Keep returned may be used afterwards.
func (a *Arena) Reset() {
	if a.isOutgrown() {
		*a = Arena{}
	}
	a.nodes.reset()
	a.kids.reset()
}

// isOutgrown reports whether a holds too much to use again, or to copy.
func (a *Arena) isOutgrown() bool { return a.nodes.outgrown || a.kids.outgrown }

// The sizes of a slab's batches double from the first to the largest.
const (
	firstBatch   = 16
	largestBatch = 1 << 14
)

// A slab hands out the parts of a batch, and starts another when that runs out.
type slab[T any] struct {
	batch    []T
	used     int
	outgrown bool // the largest batch was not enough
}

func (s *slab[T]) take(count int) []T {
	if s.used+count > len(s.batch) {
		s.grow(count)
	}
	s.used += count
	return s.batch[s.used-count : s.used : s.used]
}

func (s *slab[T]) grow(count int) {
	s.outgrown = s.outgrown || s.used+count > largestBatch
	s.batch, s.used = make([]T, max(min(2*len(s.batch), largestBatch), firstBatch, count)), 0
}

func (s *slab[T]) reset() {
	clear(s.batch[:s.used])
	s.used = 0
}
