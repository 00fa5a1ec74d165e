package tree

import (
	"reflect"
	"strconv"
	"testing"
)

// numbers makes in a the list of so many numbers from first on.
func numbers(a *Arena, first, count int) *Node {
	items := make([]*Node, count)
	for i := range items {
		items[i] = a.New()
		items[i].Kind, items[i].Text = Number, strconv.Itoa(first+i)
	}
	list := a.New()
	list.Kind, list.Kids = List, a.Kids(items)
	return list
}

func TestResetLeavesWhatWasKept(t *testing.T) {
	var a Arena
	for _, count := range []int{0, 1, batchSize, batchSize + 1, mostCopied - 1, mostCopied, 10000, 1} {
		kept := a.Keep(numbers(&a, 0, count))
		a.Reset()
		numbers(&a, 1, count)
		if a.Reset(); !Equal(kept, numbers(new(Arena), 0, count)) {
			t.Errorf("a list of %d items changed after it was kept", count)
		}
		if n := a.New(); !reflect.DeepEqual(n, &Node{}) {
			t.Errorf("after %d items, a new node is %+v", count, n)
		}
	}
}

func TestKidsGrowWithoutHarmToOthers(t *testing.T) {
	var a Arena
	pair := &Node{Kind: List, Kids: []*Node{numbers(&a, 0, 2), numbers(&a, 2, 2)}}
	for _, n := range []*Node{pair.Clone(), pair} {
		n.Kids[0].Kids = append(n.Kids[0].Kids, &Node{})
		if got, want := string(n.AppendJSON(nil)), "[[0,1,null],[2,3]]"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
