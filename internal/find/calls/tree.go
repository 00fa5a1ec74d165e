package calls

import (
	"cmp"
	"slices"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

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
func callsOf(root *tree.Node) []*tree.Node { return itemsOf(cmp.Or(listOf(root), root)) }

// itemsOf returns the items of a list. Anything else is one item.
func itemsOf(n *tree.Node) []*tree.Node {
	if n.Kind == tree.List {
		return n.Kids
	}
	return []*tree.Node{n}
}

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

// all reports whether each of the nodes passes the test.
func all(nodes []*tree.Node, test func(*tree.Node) bool) bool {
	return !slices.ContainsFunc(nodes, func(n *tree.Node) bool { return !test(n) })
}

// textOf returns the text of n, or "" if it is nil or no string.
func textOf(n *tree.Node) string {
	if n == nil || n.Kind != tree.String {
		return ""
	}
	return n.Text
}

// hasWrittenKey reports whether the key of an entry is the model's, and was not supplied.
func hasWrittenKey(entry *tree.Node) bool { return entry.KeySpan != diag.Span{} }
