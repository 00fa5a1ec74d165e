package calls

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// isCall reports whether n is a call and not some other record: besides a name it
// has arguments, or the catalog lists it, or a call is expected there.
func (r *reading) isCall(n *tree.Node, expected bool) bool {
	name, arguments := partsOf(n)
	switch inner := wrapped(n); {
	case inner != nil:
		return r.isCall(inner, expected || inner != name || n.Get("type") != nil)
	case listOf(n) != nil:
		return false
	case name == nil:
		return r.isUnderName(soleEntry(n)) || expected && arguments != nil
	case !expected && prose.IsTitle(name.Key) && prose.IsPhrase(name.Text): // Function: it cools the pump
		return false
	}
	return name.Kind == tree.String && (arguments != nil || expected || name.Key == NameKey || r.tools.lists(name.Text))
}

// callsIn returns the items of n, with each call as one mapping. Models also write a
// name and its arguments side by side in a list, and a batch as a mapping by name.
// Where a call is expected, any word in such a list is a name.
func (r *reading) callsIn(n *tree.Node, expected bool) []*tree.Node {
	if n.Kind == tree.List {
		return r.appendCalls(nil, n.Kids, expected)
	}
	if len(n.Kids) < 2 || !all(n.Kids, r.isUnderName) || nameIn(n) != nil {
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
			name, arguments := *item, *items[i] // the list stays as it is, in case it holds no call
			name.KeySpan = name.Span
			calls = append(calls, newCall(&name, &arguments))
		default:
			calls = append(calls, item)
		}
	}
	return calls
}

// isUnderName reports whether an entry, which may be nil, is a mapping under the name of a listed tool.
func (r *reading) isUnderName(entry *tree.Node) bool {
	return entry != nil && entry.Kind == tree.Map && r.tools.lists(entry.Key)
}

// isPair reports whether two items of a list are the name of a tool and its arguments.
func (r *reading) isPair(name, arguments *tree.Node, expected bool) bool {
	if name.Kind != tree.String || arguments.Kind != tree.Map || arguments.Style != tree.Flow {
		return false
	}
	isName := r.tools.lists(name.Text) || expected && lex.IsName(name.Text)
	return isName && !r.isCall(arguments, false)
}

// isDefinition reports whether n describes a tool as the list of tools does: where a
// call has arguments, it has their schema.
func (r *reading) isDefinition(n *tree.Node) bool {
	n = cmp.Or(wrapped(n), n)
	name, arguments := partsOf(n)
	if name == nil || !isSchema(arguments) {
		return false
	}
	described := n.Get("description") != nil
	if tool := r.tools.find("", name.Text); tool != nil {
		return tool.Arguments.Exact("properties") < 0 && (described || tool.Arguments.Closed())
	}
	return described
}

// isSchema reports whether n, which may be nil, is the JSON Schema of an object.
func isSchema(n *tree.Node) bool {
	isProperty := func(entry *tree.Node) bool { return entry.Get("type") != nil || entry.Get("description") != nil }
	properties := n.Get("properties")
	return properties != nil && properties.Kind == tree.Map && n.Get("type") != nil && all(properties.Kids, isProperty)
}

// isLabel reports whether an entry, which may be nil, holds only calls under a key that says nothing.
func (r *reading) isLabel(entry *tree.Node) bool {
	if entry == nil || len(entry.Kids) == 0 || r.tools.lists(entry.Key) {
		return false
	}
	isCall := func(item *tree.Node) bool { return r.isCall(item, false) }
	return (slices.Contains(callLabels, entry.Key) || prose.IsLabel(entry.Key)) && all(tree.OneOrMore(entry), isCall)
}

// callLabels are the keys, besides those of the format, that models put over their calls.
var callLabels = strings.Fields("call calls actions functions tools")

// newReply returns the tree of a reply that makes the calls.
func newReply(span diag.Span, calls []*tree.Node) *tree.Node {
	list := &tree.Node{Kind: tree.List, Span: span, Key: ListKey, Kids: calls}
	return &tree.Node{Kind: tree.Map, Span: span, Kids: []*tree.Node{list}}
}

// newCall returns the call of a name and its arguments, and gives both their keys.
func newCall(name, arguments *tree.Node) *tree.Node {
	name.Key, arguments.Key = NameKey, ArgumentsKey
	span := diag.Span{Start: name.Span.Start, End: arguments.Span.End}
	return &tree.Node{Kind: tree.Map, Span: span, Kids: []*tree.Node{name, arguments}}
}

// listOf returns the entry of n that holds the calls, or nil.
func listOf(n *tree.Node) *tree.Node { return entryFor(n, ListKey) }

// nameIn returns the entry of a call that holds its name, or nil.
func nameIn(call *tree.Node) *tree.Node { return entryFor(call, NameKey) }

// argumentsIn returns the entry of a call that holds its arguments, or nil.
func argumentsIn(call *tree.Node) *tree.Node { return entryFor(call, ArgumentsKey) }

// entryFor returns the first entry of n whose key stands for that key of the format, or nil.
func entryFor(n *tree.Node, key string) *tree.Node {
	for _, entry := range n.Kids {
		if n.Kind == tree.Map && formatKey(entry.Key) == key {
			return entry
		}
	}
	return nil
}

// callsOf returns the calls of an answer or a mention, as they were written.
func callsOf(root *tree.Node) []*tree.Node { return tree.OneOrMore(cmp.Or(listOf(root), root)) }

// partsOf returns the entries of a call that hold its name and its arguments.
func partsOf(call *tree.Node) (name, arguments *tree.Node) { return nameIn(call), argumentsIn(call) }

// formatKeys maps the keys of the format and their aliases to those keys, also when folded.
var formatKeys = func() map[string]string {
	keys := map[string]string{}
	for key, aliases := range map[string][]string{ListKey: listAliases, NameKey: nameAliases, ArgumentsKey: argumentsAliases} {
		for _, alias := range append([]string{key}, aliases...) {
			keys[alias], keys[shape.Fold(alias)] = key, key
		}
	}
	return keys
}()

// formatKey returns the key of the format that a written one stands for, or "".
func formatKey(written string) string {
	if key, ok := formatKeys[written]; ok {
		return key
	}
	return formatKeys[shape.Fold(written)]
}

// soleEntry returns the entry of a mapping that has just one, or nil.
func soleEntry(n *tree.Node) *tree.Node {
	if n.Kind != tree.Map || len(n.Kids) != 1 {
		return nil
	}
	return n.Kids[0]
}

// all reports whether each of the nodes passes the test.
func all(nodes []*tree.Node, test func(*tree.Node) bool) bool {
	return !slices.ContainsFunc(nodes, func(n *tree.Node) bool { return !test(n) })
}

// hasWrittenKey reports whether the key of an entry is the model's, and was not supplied.
func hasWrittenKey(entry *tree.Node) bool { return entry.KeySpan != diag.Span{} }
