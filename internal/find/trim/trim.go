// Package trim takes off what models put around their data at the top of an answer:
// keys of commentary, and wrappers that say nothing.
package trim

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// neutralKeys say nothing about the data that they wrap, unlike draft or error.
var neutralKeys = strings.Fields("result results response output answer finalanswer reply data json yaml value object items list")

// Root trims n, the whole of an answer of which s is wanted. If no data is left, it
// logs that and marks n tree.Faulty.
func Root(n *tree.Node, s *shape.Shape, log *diag.Log) {
	for again := true; again; again = unwrap(n, s.Variant(n), log) {
		setAsideCommentary(n, s.Variant(n), log)
	}
}

// unwrap removes a neutral key, or a list of one, from around the data.
func unwrap(n *tree.Node, s *shape.Shape, log *diag.Log) bool {
	if len(n.Kids) != 1 || n.Kids[0].IsScalar() {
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
		if s.Exact(inner.Key) >= 0 || !isNeutral(inner.Key, s) {
			return false
		}
		log.Repair(diag.ExtraWrapper, inner.Head())
	}
	n.Become(inner)
	return true
}

func isNeutral(key string, s *shape.Shape) bool {
	folded := shape.Fold(key)
	named := slices.Contains(neutralKeys, folded) || s.Name != "" && folded == shape.Fold(s.Name)
	return named && !s.Knows(key) && (s.Closed() || s.Kind == shape.List || s.HasRequired())
}
