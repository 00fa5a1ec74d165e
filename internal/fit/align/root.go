package align

import (
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// FitRoot fits the whole of an answer to s. Beyond Fit, it supplies the keys around
// a bare list of any items.
func (a *Aligner) FitRoot(n *tree.Node, s *shape.Shape) {
	if a.mode != File {
		a.wrapList(n, s)
	}
	if !n.Is(tree.Faulty) {
		a.Fit(n, s)
	}
}

// wrapList puts a bare list under the one key of s that takes it.
func (a *Aligner) wrapList(n *tree.Node, s *shape.Shape) {
	const deepest = 3
	if n.Kind != tree.List || s.Kind != shape.Object {
		return
	}
	routes := listRoutes(n, s, deepest)
	if len(routes) != 1 {
		return
	}
	a.Log.Repair(diag.MissingWrapper, diag.Span{Start: n.Span.Start, End: n.Span.Start + 1})
	for _, key := range routes[0] {
		n.Wrap(tree.Map, key)
	}
}

// listRoutes returns the ways from s to a field that takes the list n, each as its
// keys from the inside out.
func listRoutes(n *tree.Node, s *shape.Shape, depth int) (routes [][]string) {
	if s.Kind == shape.List && takesItems(s, n) {
		return [][]string{nil}
	}
	for i := 0; i < len(s.Fields) && depth > 0; i++ {
		for _, route := range listRoutes(n, s.Fields[i].Shape, depth-1) {
			routes = append(routes, append(route, s.Fields[i].Key))
		}
	}
	return routes
}

// takesItems reports whether the wanted list and the written one agree on whether
// their items are mappings.
func takesItems(s *shape.Shape, list *tree.Node) bool {
	if len(list.Kids) == 0 || s.Items.Kind == shape.Any {
		return true
	}
	return (list.Kids[0].Kind == tree.Map) == s.Items.IsMapping()
}
