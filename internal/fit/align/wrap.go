package align

import (
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// wrapList makes a mapping of a list that stands where one is wanted: it has a dash
// before each key, or lacks the keys around the one field of s that takes it.
func (a *Aligner) wrapList(n *tree.Node, s *shape.Shape) {
	const deepest = 3
	if n.Kind != tree.List || s.Kind != shape.Object {
		return
	}
	opener := diag.SpanAt(n.Span.Start, 1)
	if hasDashedKeys(n, s) {
		a.Log.Repair(diag.ExtraDash, opener)
		for i, item := range n.Kids {
			n.Kids[i] = item.Kids[0]
		}
		n.Kind = tree.Map
	} else if routes := a.listRoutes(n, s, deepest); len(routes) == 1 {
		a.Log.Repair(diag.MissingWrapper, opener)
		for _, key := range routes[0] {
			n.Wrap(tree.Map, key)
		}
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

// listRoutes returns the first two ways within s, up to a depth, to a field that takes
// the list. Each is its keys from the inside out.
func (a *Aligner) listRoutes(list *tree.Node, s *shape.Shape, depth int) (routes [][]string) {
	if s.Kind == shape.List {
		if first := list.Item(0); first == nil || s.Items.Kind == shape.Any || (first.Kind == tree.Map) == s.Items.IsMapping() {
			return [][]string{nil}
		}
	}
	if depth == 0 || !a.Reader.Spend(len(s.Fields)) {
		return nil
	}
	for i := 0; i < len(s.Fields) && len(routes) < 2; i++ {
		for _, route := range a.listRoutes(list, s.Fields[i].Shape, depth-1) {
			routes = append(routes, append(route, s.Fields[i].Key))
		}
	}
	return routes
}
