package calls

import (
	"slices"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// newReply returns the tree of a reply that makes the calls.
func newReply(span diag.Span, calls []*tree.Node) *tree.Node {
	list := &tree.Node{Kind: tree.List, Span: span, Key: ListKey, Kids: calls}
	return &tree.Node{Kind: tree.Map, Span: span, Kids: []*tree.Node{list}}
}

// listOf returns the entry of n that holds the calls, or nil.
func listOf(n *tree.Node) *tree.Node {
	for _, entry := range n.Kids {
		if n.Kind == tree.Map && AnyTools.reply.Match(entry.Key) >= 0 {
			return entry
		}
	}
	return nil
}

// callsOf returns the calls of an answer or a mention, as they were written.
func callsOf(root *tree.Node) []*tree.Node {
	if list := listOf(root); list != nil {
		return itemsOf(list)
	}
	return itemsOf(root)
}

// itemsOf returns the items of a list. Anything else is one item.
func itemsOf(n *tree.Node) []*tree.Node {
	if n.Kind == tree.List {
		return n.Kids
	}
	return []*tree.Node{n}
}

// partsOf returns the entries of a call that hold its name and its arguments.
func partsOf(call *tree.Node) (name, arguments *tree.Node) {
	for _, entry := range call.Kids {
		if field := fieldOf(entry.Key); field == NameKey && name == nil {
			name = entry
		} else if field == ArgumentsKey && arguments == nil {
			arguments = entry
		}
	}
	return name, arguments
}

// fieldOf returns NameKey or ArgumentsKey if key stands for one of them.
func fieldOf(key string) string {
	if i := anyTool.call.Match(key); i >= 0 {
		return anyTool.call.Fields[i].Key
	}
	return ""
}

// all reports whether each of the nodes passes the test.
func all(nodes []*tree.Node, test func(*tree.Node) bool) bool {
	return !slices.ContainsFunc(nodes, func(n *tree.Node) bool { return !test(n) })
}

// nameOf returns the name of the tool as a call has it, or "".
func nameOf(call *tree.Node) string {
	if name, _ := partsOf(call); name != nil {
		return name.Text
	}
	return ""
}

// hasWrittenKey reports whether the key of an entry is the model's, and was not supplied.
func hasWrittenKey(entry *tree.Node) bool { return entry.KeySpan != diag.Span{} }
