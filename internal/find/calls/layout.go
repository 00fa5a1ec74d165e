package calls

import (
	"cmp"
	"slices"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// callsIn returns the items of n, with each call as one mapping. Models also write a
// name and its arguments side by side in a list, and a batch as a mapping by name.
// Where a call is expected, any word in such a list is a name.
func (r *reading) callsIn(n *tree.Node, expected bool) []*tree.Node {
	isOther := func(entry *tree.Node) bool { return entry.Kind != tree.Map || !r.tools.lists(entry.Key) }
	switch name, _ := partsOf(n); {
	case n.Kind == tree.List:
		return r.appendCalls(nil, n.Kids, expected)
	case n.Kind != tree.Map, len(n.Kids) < 2, name != nil, slices.ContainsFunc(n.Kids, isOther):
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

func (r *reading) isPair(name, arguments *tree.Node, expected bool) bool {
	return name.Kind == tree.String && arguments.Kind == tree.Map && arguments.Style == tree.Flow &&
		(r.tools.lists(name.Text) || expected && lex.IsName(name.Text)) && !r.isCall(arguments, false)
}

// newCall returns the call of a name and its arguments. It leaves both as they are.
func newCall(name, arguments *tree.Node) *tree.Node {
	named, given := *name, *arguments
	named.Key, given.Key = NameKey, ArgumentsKey
	named.KeySpan = name.Span
	return &tree.Node{Kind: tree.Map, Span: diag.Span{Start: name.Span.Start, End: arguments.Span.End}, Kids: []*tree.Node{&named, &given}}
}

// isDefinition reports whether n describes a tool as the list of tools does: where a
// call has arguments, it has their schema.
func (r *reading) isDefinition(n *tree.Node) bool {
	n = cmp.Or(wrapped(n), n)
	name, schema := partsOf(n)
	properties := schema.Get("properties")
	isValue := func(property *tree.Node) bool {
		return property.Get("type") == nil && property.Get("description") == nil
	}
	if name == nil || properties == nil || properties.Kind != tree.Map || schema.Get("type") == nil || slices.ContainsFunc(properties.Kids, isValue) {
		return false
	}
	if tool, _, _ := r.tools.find("", name.Text); tool != nil && tool != anyTool {
		return tool.Arguments.Exact("properties") < 0 && (tool.Arguments.Closed() || n.Get("description") != nil)
	}
	return n.Get("description") != nil
}

// dropPieces removes the answers that give a batch again call by call, before or
// after the whole of it.
func dropPieces(answers []locate.Candidate) []locate.Candidate {
	if len(answers) <= 2 {
		return answers
	}
	last := len(answers) - 1
	switch {
	case makeUp(answers[1:], &answers[0]):
		return answers[:1]
	case makeUp(answers[:last], &answers[last]):
		return answers[last:]
	}
	return answers
}

// makeUp reports whether the pieces are sound, and have just the calls of whole, in its order.
func makeUp(pieces []locate.Candidate, whole *locate.Candidate) bool {
	var calls []*tree.Node
	for i := range pieces {
		if pieces[i].Problem != nil {
			return false
		}
		calls = append(calls, callsOf(pieces[i].Root)...)
	}
	return slices.EqualFunc(calls, callsOf(whole.Root), tree.Equal)
}
