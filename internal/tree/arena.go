package tree

import "sync"

// An Arena makes nodes in batches, which Reset hands on to other arenas: allocating a
// tree and collecting it costs as much as reading it. The zero Arena is empty.
type Arena struct {
	nodes slab[Node]
	kids  slab[*Node]
	kept  int // the nodes that Keep has been given
}

// The batches that no arena is using. They are zero.
var (
	idleNodes = &sync.Pool{New: func() any { return new(batch[Node]) }}
	idleKids  = &sync.Pool{New: func() any { return new(batch[*Node]) }}
)

// New returns a zero node.
func (a *Arena) New() *Node { return &a.nodes.take(1, idleNodes)[0] }

// Kids returns a copy of the list.
func (a *Arena) Kids(list []*Node) []*Node {
	kids := a.kids.take(len(list), idleKids)
	copy(kids, list)
	return kids
}

// Clone returns a copy of n, made in a, that shares no node with it.
func (a *Arena) Clone(n *Node) *Node {
	clone := a.New()
	if *clone = *n; n.Kids != nil {
		clone.Kids = a.kids.take(len(n.Kids), idleKids)
	}
	for i, kid := range n.Kids {
		clone.Kids[i] = a.Clone(kid)
	}
	return clone
}

// Clone returns a copy that shares no node with n.
func (n *Node) Clone() *Node {
	count := n.count()
	exact := Arena{nodes: slab[Node]{room: make([]Node, count)}, kids: slab[*Node]{room: make([]*Node, count-1)}}
	return exact.Clone(n)
}

func (n *Node) count() int {
	count := 1
	for _, kid := range n.Kids {
		count += kid.count()
	}
	return count
}

// mostCopied is how many nodes Keep copies. For more, the arena gives up its batches.
const mostCopied = 512

// Keep returns n, or else a copy of it, that Reset leaves alone. a may be nil.
func (a *Arena) Keep(n *Node) *Node {
	if a == nil || a.kept > mostCopied {
		return n
	}
	if a.kept += n.count(); a.kept > mostCopied {
		return n
	}
	return n.Clone()
}

// Reset takes back all that a has made. Only what Keep returned may be used afterwards.
func (a *Arena) Reset() {
	reusable := a.kept <= mostCopied
	a.nodes.release(reusable, idleNodes)
	a.kids.release(reusable, idleKids)
	*a = Arena{}
}

// batchSize is how many items fill one of the allocator's sizes, beside its header and a link.
const batchSize = 63

type batch[T any] struct {
	items   [batchSize]T
	earlier *batch[T]
}

// A slab hands out the items of a batch, and takes another when they run out.
type slab[T any] struct {
	room   []T
	used   int // of the room
	latest *batch[T]
}

func (s *slab[T]) take(count int, idle *sync.Pool) []T {
	if s.used+count > len(s.room) {
		if count > batchSize {
			return make([]T, count)
		}
		next := idle.Get().(*batch[T])
		next.earlier = s.latest
		s.room, s.used, s.latest = next.items[:], 0, next
	}
	s.used += count
	return s.room[s.used-count : s.used : s.used]
}

// release parts the batches, so that none keeps another alive, and makes them idle if they are reusable.
func (s *slab[T]) release(reusable bool, idle *sync.Pool) {
	for used := s.used; s.latest != nil; used = batchSize {
		b := s.latest
		if s.latest, b.earlier = b.earlier, nil; reusable {
			clear(b.items[:used])
			idle.Put(b)
		}
	}
}
