package calls

import (
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// callsIn returns the items of n, with each call as one mapping. Models also write a
// name and its arguments side by side in a list, and a batch as a mapping by name.
// Where a call is expected, any word in such a list is a name.
func (r *reading) callsIn(n *tree.Node, expected bool) []*tree.Node {
	if n.Kind == tree.List {
		return r.appendCalls(nil, n.Kids, expected)
	}
	if name, _ := partsOf(n); len(n.Kids) < 2 || name != nil || !all(n.Kids, r.isUnderName) {
		return []*tree.Node{n}
	}
	calls := make([]*tree.Node, len(n.Kids))
	for i, entry := range n.Kids {
		calls[i] = &tree.Node{Kind: tree.Map, Span: entry.EntrySpan(), Kids: []*tree.Node{entry}}
	}
	return calls
}

// appendCalls appends the items of a list and of the lists within it, and makes one
// call of each name that a mapping follows.
func (r *reading) appendCalls(calls, items []*tree.Node, expected bool) []*tree.Node {
	for i := 0; i < len(items); i++ {
		switch item := items[i]; {
		case item.Kind == tree.List && len(item.Kids) > 0:
			calls = r.appendCalls(calls, item.Kids, expected)
		case i+1 < len(items) && r.isPair(item, items[i+1], expected):
			i++
			calls = append(calls, newCall(item, items[i]))
		default:
			calls = append(calls, item)
		}
	}
	return calls
}

// isUnderName reports whether an entry is a mapping under the name of a listed tool.
func (r *reading) isUnderName(entry *tree.Node) bool {
	return entry.Kind == tree.Map && r.tools.lists(entry.Key)
}

// isPair reports whether two items of a list are the name of a tool and its arguments.
func (r *reading) isPair(name, arguments *tree.Node, expected bool) bool {
	if name.Kind != tree.String || arguments.Kind != tree.Map || arguments.Style != tree.Flow {
		return false
	}
	isName := r.tools.lists(name.Text) || expected && lex.IsName(name.Text)
	return isName && !r.isCall(arguments, false)
}

// newCall returns the call of a name and its arguments. It leaves both as they are.
func newCall(name, arguments *tree.Node) *tree.Node {
	named, given := *name, *arguments
	named.Key, given.Key = NameKey, ArgumentsKey
	named.KeySpan = name.Span
	span := diag.Span{Start: name.Span.Start, End: arguments.Span.End}
	return &tree.Node{Kind: tree.Map, Span: span, Kids: []*tree.Node{&named, &given}}
}
