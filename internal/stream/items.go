package stream

import (
	"maps"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// An Event announces an item of a list or, with no Node, takes that back.
type Event struct {
	List  string // its path
	Index int
	Node  *tree.Node
}

// Items announces the items of each list that is not itself within an item.
type Items struct {
	events    []Event
	announced map[string][]*tree.Node
}

// Next returns the oldest event that it has not yet returned, if there is one.
func (it *Items) Next() (event Event, ok bool) {
	if ok = len(it.events) > 0; ok {
		event, it.events = it.events[0], it.events[1:]
	}
	return event, ok
}

// announce announces the items that are newly complete in a reading.
func (it *Items) announce(r *reading) {
	eachList(r.Root, nil, len(r.reply), func(path string, list *tree.Node, next int) {
		for i := it.resume(path, list); i < Len(list) && r.isComplete(list, i, next); i++ {
			it.add(path, Kid(list, i))
		}
	})
}

// resume returns the index of the next item to announce. If the list is another than the
// one that was announced at this path, as after a draft, it takes that one back.
func (it *Items) resume(path string, list *tree.Node) int {
	earlier := it.announced[path]
	if len(earlier) > 0 && Len(list) > 0 && Kid(list, 0).Span.Start > earlier[len(earlier)-1].Span.End {
		it.withdraw(path, 0)
	}
	return len(it.announced[path])
}

// settle makes what was announced just the items of the finished answer.
func (it *Items) settle(root *tree.Node) {
	gone := maps.Clone(it.announced)
	eachList(root, nil, 0, func(path string, _ *tree.Node, _ int) { delete(gone, path) })
	for _, path := range slices.Sorted(maps.Keys(gone)) {
		it.withdraw(path, 0)
	}
	eachList(root, nil, 0, func(path string, list *tree.Node, _ int) {
		earlier, right := it.announced[path], 0
		for right < min(len(earlier), len(list.Kids)) && tree.Equal(earlier[right], list.Kids[right]) {
			right++
		}
		it.withdraw(path, right)
		for _, item := range list.Kids[right:] {
			it.add(path, item)
		}
	})
}

func (it *Items) add(path string, item *tree.Node) {
	if it.announced == nil {
		it.announced = map[string][]*tree.Node{}
	}
	item = Expand(item, 0)
	it.events = append(it.events, Event{path, len(it.announced[path]), item})
	it.announced[path] = append(it.announced[path], item)
}

// withdraw takes back the items of a list from that index on, the last one first.
func (it *Items) withdraw(path string, from int) {
	for i := len(it.announced[path]) - 1; i >= from; i-- {
		it.events = append(it.events, Event{List: path, Index: i})
		it.announced[path] = it.announced[path][:i]
	}
}

// eachList visits the outermost lists in n. With each it gives where the next key after
// it starts, or else next.
func eachList(n *tree.Node, path diag.Path, next int, visit func(path string, list *tree.Node, next int)) {
	switch {
	case n == nil:
	case n.Kind == tree.List:
		visit(path.String(), n, next)
	case n.Kind == tree.Map:
		for i, entry := range n.Kids {
			after := next
			if i+1 < len(n.Kids) && n.Kids[i+1].KeySpan.Start >= entry.Span.End {
				after = n.Kids[i+1].KeySpan.Start
			}
			if !entry.IsScalar() {
				eachList(entry, path.Key(entry.Key), after, visit)
			}
		}
	}
}

// isComplete reports whether item i of the list fits its shape, and the text has gone past it.
func (r *reading) isComplete(list *tree.Node, i, next int) bool {
	const lineBytes = 128
	item, text := Kid(list, i), r.reply
	end := min(max(item.Span.End, 1), len(text))
	after := text[end:min(len(text), end+lineBytes)]
	switch {
	case item.Is(tree.Faulty), r.isOpenIn(item.Span):
		return false
	case next < len(text):
		return true
	case list.Style != tree.Exact && !item.Is(tree.InJSON) && len(after) < lineBytes && !strings.Contains(after, "\n"):
		return false // in block YAML, the rest of a line can make text of its brackets
	case i+1 < Len(list) && Kid(list, i+1).Span != item.Span: // the parts of one string share its span
		return true
	case after == "":
		return false
	case item.Style == tree.Flow, isNativeCall(item) && !r.Broken:
		return strings.IndexByte("}])>", text[end-1]) >= 0
	case item.Is(tree.InFlow):
		return list.Span.End < len(text) && text[max(list.Span.End, 1)-1] == ']'
	}
	_, fenced := marker.ScanFence(strings.TrimLeft(after, "\r\n"))
	return fenced && !r.Broken
}

// isNativeCall reports whether n is a mapping whose keys were never written.
func isNativeCall(n *tree.Node) bool {
	return n.Kind == tree.Map && n.Style == tree.Exact && n.Head() == n.Span
}
