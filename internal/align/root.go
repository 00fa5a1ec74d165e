package align

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/syntax"
)

// neutralKeys say nothing about the data that they wrap, unlike draft or error.
var neutralKeys = strings.Fields("result results response output answer finalanswer reply data json yaml value object items list")

// FitRoot fits the whole of an answer to s. Beyond Fit, it deals with what models
// do only at the top: commentary beside the data, and wrappers added or left out.
func (a *Aligner) FitRoot(n *syntax.Node, s *shape.Shape) {
	if a.Mode != File {
		a.Frame(n, s)
	}
	if !n.Is(syntax.Faulty) {
		a.Fit(n, s)
	}
}

// Frame makes the repairs of FitRoot that come before Fit.
func (a *Aligner) Frame(n *syntax.Node, s *shape.Shape) {
	for more := true; more; more = a.unwrap(n, s) {
		a.setAsideCommentary(n, s)
	}
	a.wrapList(n, s)
}

// setAsideCommentary removes the entries in which a model talks about its answer,
// if s is closed and nothing in it could take their keys.
func (a *Aligner) setAsideCommentary(n *syntax.Node, s *shape.Shape) {
	if n.Kind != syntax.Map || len(n.Kids) == 0 || !s.Closed() && (s.Kind != shape.List || !s.Items.Closed()) {
		return
	}
	var previous *syntax.Node
	underHeading := false
	n.Kids = slices.DeleteFunc(n.Kids, func(entry *syntax.Node) bool {
		if s.Exact(entry.Key) >= 0 {
			previous, underHeading = entry, false
			return false
		}
		empty := entry.Kind == syntax.Null && entry.Text == ""
		prose := syntax.StartsUpper(entry.Key) && (underHeading || empty && previous == nil)
		talk := prose || syntax.IsSentence(entry.Key) || syntax.IsCommentary(entry.Key) && !mayContinue(previous, entry, s)
		if !talk || s.Knows(entry.Key) || entry.Is(syntax.Adrift|syntax.Overhang) || hidesData(entry, s) {
			previous, underHeading = entry, false
			return false
		}
		underHeading = underHeading || empty
		a.setAside(diag.Commentary, entry)
		return true
	})
	if len(n.Kids) == 0 {
		a.reject(n, diag.Problemf(diag.NoData, n.Span, "the reply has commentary, and no data"))
	}
}

// mayContinue reports whether entry, a key such as note, may be a key of an open
// mapping that ends just above it.
func mayContinue(previous, entry *syntax.Node, s *shape.Shape) bool {
	if previous == nil || entry.Is(syntax.InFlow) || syntax.StartsUpper(entry.Key) ||
		!strings.HasPrefix(entry.Key, "note") && !strings.HasPrefix(entry.Key, "comment") {
		return false
	}
	for n := previous; s != nil && len(n.Kids) > 0 && n.Style != syntax.Flow; n = n.Kids[len(n.Kids)-1] {
		if i := s.Match(n.Key); i >= 0 {
			s = s.Fields[i].Shape
		} else {
			s = s.Items
		}
		if s != nil && (s.Kind == shape.Any || s.Kind == shape.Object && !s.Closed()) {
			return true
		}
	}
	return false
}

// hidesData reports whether something under n has a key that s wants.
func hidesData(n *syntax.Node, s *shape.Shape) bool {
	return slices.ContainsFunc(n.Kids, func(kid *syntax.Node) bool {
		return n.Kind == syntax.Map && !syntax.StartsUpper(kid.Key) && s.Knows(kid.Key) || hidesData(kid, s)
	})
}

// unwrap removes a neutral key, or a list of one, from around the data.
func (a *Aligner) unwrap(n *syntax.Node, s *shape.Shape) bool {
	if len(n.Kids) != 1 || n.Kids[0].IsScalar() {
		return false
	}
	inner := n.Kids[0]
	if n.Kind == syntax.List {
		if s.Kind != shape.Object || !slices.ContainsFunc(inner.Kids, func(entry *syntax.Node) bool { return s.Match(entry.Key) >= 0 }) {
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
	needsOthers := slices.ContainsFunc(s.Fields, func(f shape.Field) bool { return f.Required })
	return named && !s.Knows(key) && (s.Closed() || s.Kind == shape.List || needsOthers)
}

// wrapList puts a bare list under the one key of s that takes it.
func (a *Aligner) wrapList(n *syntax.Node, s *shape.Shape) {
	const deepest = 3
	if n.Kind != syntax.List || s.Kind != shape.Object {
		return
	}
	routes := listRoutes(n, s, deepest)
	if len(routes) != 1 {
		return
	}
	a.Log.Repair(diag.MissingWrapper, diag.Span{Start: n.Span.Start, End: n.Span.Start + 1})
	for _, key := range routes[0] {
		inner := &syntax.Node{Key: key}
		inner.Become(n)
		n.Become(&syntax.Node{Kind: syntax.Map, Span: n.Span, Kids: []*syntax.Node{inner}})
	}
}

// listRoutes returns the ways from s to a field that takes the list n, each as its
// keys from the inside out.
func listRoutes(n *syntax.Node, s *shape.Shape, depth int) (routes [][]string) {
	if s.Kind == shape.List && (len(n.Kids) == 0 || s.Items.Kind == shape.Any || (n.Kids[0].Kind == syntax.Map) == (s.Items.Kind == shape.Object)) {
		return [][]string{nil}
	}
	for i := 0; i < len(s.Fields) && depth > 0; i++ {
		for _, route := range listRoutes(n, s.Fields[i].Shape, depth-1) {
			routes = append(routes, append(route, s.Fields[i].Key))
		}
	}
	return routes
}
