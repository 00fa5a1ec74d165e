package align

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// neutralKeys say nothing about the data that they wrap, unlike draft or error.
var neutralKeys = strings.Fields("result results response output answer finalanswer reply data json yaml value object items list")

// FitRoot fits the whole of an answer to s. Beyond Fit, it deals with what models
// do only at the top: commentary beside the data, and wrappers added or left out.
func (a *Aligner) FitRoot(n *tree.Node, s *shape.Shape) {
	if a.Mode != File {
		a.Frame(n, s)
	}
	if !n.Is(tree.Faulty) {
		a.Fit(n, s)
	}
}

// Frame makes the repairs that come before Fit, and only at the top: it sets aside
// commentary, removes extra wrappers and supplies those around a bare list.
func (a *Aligner) Frame(n *tree.Node, s *shape.Shape) {
	a.setAsideCommentary(n, s)
	for a.unwrap(n, s) {
		a.setAsideCommentary(n, s)
	}
	a.wrapList(n, s)
}

// unwrap removes a neutral key, or a list of one, from around the data.
func (a *Aligner) unwrap(n *tree.Node, s *shape.Shape) bool {
	if len(n.Kids) != 1 || n.Kids[0].IsScalar() {
		return false
	}
	inner := n.Kids[0]
	if n.Kind == tree.List {
		isField := func(entry *tree.Node) bool { return s.Match(entry.Key) >= 0 }
		if s.Kind != shape.Object || !slices.ContainsFunc(inner.Kids, isField) {
			return false
		}
		a.Log.Repair(diag.ExtraWrapper, diag.Span{Start: n.Span.Start, End: n.Span.Start + 1})
	} else {
		if s.Exact(inner.Key) >= 0 || !isNeutral(inner.Key, s) {
			return false
		}
		a.Log.Repair(diag.ExtraWrapper, inner.Head())
	}
	n.Become(inner)
	return true
}

func isNeutral(key string, s *shape.Shape) bool {
	folded := shape.Fold(key)
	named := slices.Contains(neutralKeys, folded) || s.Name != "" && folded == shape.Fold(s.Name)
	return named && !s.Knows(key) && (s.Closed() || s.Kind == shape.List || hasRequired(s))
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
		wrap(n, tree.Map, key)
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
	return (list.Kids[0].Kind == tree.Map) == (s.Items.Kind == shape.Object)
}
