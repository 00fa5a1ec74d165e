// Package trim takes off what models put around their data at the top of an answer:
// keys of commentary, and wrappers that say nothing.
package trim

import (
	"slices"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// Root trims n, the whole of an answer of which s is wanted. If no data is left, it
// logs that and marks n tree.Faulty.
func Root(n *tree.Node, s *shape.Shape, log *diag.Log) {
	for again := true; again; again = unwrap(n, s.Variant(n), log) {
		setAsideCommentary(n, s.Variant(n), log)
	}
}

// unwrap removes a neutral key, or a list of one, from around the data.
func unwrap(n *tree.Node, s *shape.Shape, log *diag.Log) bool {
	if len(n.Kids) != 1 {
		return false
	}
	inner := n.Kids[0]
	if n.Kind == tree.List {
		s = s.Variant(inner)
		isField := func(entry *tree.Node) bool { return s.Match(entry.Key) >= 0 }
		if s.Kind != shape.Object || !slices.ContainsFunc(inner.Kids, isField) {
			return false
		}
		log.Repair(diag.ExtraWrapper, diag.Span{Start: n.Span.Start, End: n.Span.Start + 1})
	} else {
		if s.Exact(inner.Key) >= 0 || !mayBeData(inner, s) || !isNeutral(inner.Key, s) {
			return false
		}
		log.Repair(diag.ExtraWrapper, inner.Head())
	}
	n.Become(inner)
	return true
}

// isNeutral reports whether key says nothing about the data under it, and is no part of that.
func isNeutral(key string, s *shape.Shape) bool {
	isLabel := prose.IsLabel(key) || takesOnlyScalars(s) && prose.IsScalarLabel(key)
	return (isLabel || s.Name != "" && shape.Fold(key) == shape.Fold(s.Name)) && !s.Knows(key)
}

// mayBeData reports whether inner, and surely not the mapping around it, can be what s takes.
func mayBeData(inner *tree.Node, s *shape.Shape) bool {
	if takesOnlyScalars(s) {
		return inner.IsScalar()
	}
	holdsJSON := inner.Kind == tree.String && lex.StartsWithAny(inner.Text, "{[")
	return (!inner.IsScalar() || holdsJSON) && (s.Closed() || s.Kind == shape.List || s.HasRequired())
}

func takesOnlyScalars(s *shape.Shape) bool {
	if s.Kind == shape.Union {
		return !slices.ContainsFunc(s.Options, func(option *shape.Shape) bool { return !takesOnlyScalars(option) })
	}
	return s.Kind.IsScalar()
}
