package align

import (
	"slices"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// wrapList makes a mapping of a list that stands where one is wanted: it has a dash
// before each key, or lacks the one key of s that takes it.
func (a *Aligner) wrapList(n *tree.Node, s *shape.Shape) {
	const deepest = 3
	if n.Kind != tree.List || s.Kind != shape.Object {
		return
	}
	if hasDashedKeys(n, s) {
		a.dropDashes(n)
		return
	}
	routes := a.listRoutes(search{s, deepest, firstKind(n)})
	if len(routes) != 1 {
		return
	}
	a.Log.Repair(diag.MissingWrapper, diag.Span{Start: n.Span.Start, End: n.Span.Start + 1})
	for _, key := range routes[0] {
		n.Wrap(tree.Map, key)
	}
}

// hasDashedKeys reports whether each item of a list of dashes is just one key of s,
// which no other item repeats and nothing within s could take.
func hasDashedKeys(list *tree.Node, s *shape.Shape) bool {
	if list.Style != tree.Block && list.Style != tree.Compact {
		return false
	}
	seen := map[string]bool{}
	for _, item := range list.Kids {
		if item.Kind != tree.Map || item.Style == tree.Flow || len(item.Kids) != 1 || item.Is(tree.MayBeOuter) {
			return false
		}
		key := item.Kids[0].Key
		if _, nested := s.Holder(key); nested || seen[shape.Fold(key)] || len(s.Fields) > 0 && s.Match(key) < 0 {
			return false
		}
		seen[shape.Fold(key)] = true
	}
	return len(list.Kids) > 0
}

func (a *Aligner) dropDashes(list *tree.Node) {
	a.Log.Repair(diag.ExtraDash, diag.Span{Start: list.Span.Start, End: list.Span.Start + 1})
	for i, item := range list.Kids {
		list.Kids[i] = item.Kids[0]
	}
	list.Kind = tree.Map
}

// A search is one for the fields that take a list, up to a depth within a shape.
type search struct {
	shape *shape.Shape
	depth int
	first tree.Kind // of the list's first item; see firstKind
}

// firstKind tells lists apart by whether they are empty (tree.Null), start with a
// mapping, or start with anything else (tree.String).
func firstKind(list *tree.Node) tree.Kind {
	switch {
	case len(list.Kids) == 0:
		return tree.Null
	case list.Kids[0].Kind == tree.Map:
		return tree.Map
	}
	return tree.String
}

// listRoutes returns the first two ways to a field that takes the list, each as its
// keys from the inside out.
func (a *Aligner) listRoutes(q search) [][]string {
	if s := q.shape; s.Kind == shape.List {
		if q.first == tree.Null || s.Items.Kind == shape.Any || (q.first == tree.Map) == s.Items.IsMapping() {
			return [][]string{nil}
		}
	}
	routes, known := a.routes[q]
	if known || q.depth == 0 || len(q.shape.Fields) == 0 {
		return routes
	}
	for i := 0; i < len(q.shape.Fields) && len(routes) < 2; i++ {
		field := &q.shape.Fields[i]
		for _, route := range a.listRoutes(search{field.Shape, q.depth - 1, q.first}) {
			routes = append(routes, append(slices.Clip(route), field.Key))
		}
	}
	if a.routes == nil {
		a.routes = map[search][][]string{}
	}
	a.routes[q] = routes
	return routes
}
