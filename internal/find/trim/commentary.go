package trim

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// setAsideCommentary removes the entries in which a model talks about its answer,
// if s is closed and nothing in it could take their keys.
func setAsideCommentary(n *tree.Node, s *shape.Shape, log *diag.Log) {
	closed := s.Closed() || s.Kind == shape.List && s.Items.Closed()
	field := -1
	isOther := func(entry *tree.Node) bool {
		field = s.ExactAfter(field, entry.Key)
		return field < 0
	}
	if !closed || n.Kind != tree.Map || !slices.ContainsFunc(n.Kids, isOther) {
		return
	}
	s = narrow(s, n)
	var previous *tree.Node // the latest entry that is data
	underHeading := false   // commentary with no value of its own has come since
	n.Kids = slices.DeleteFunc(n.Kids, func(entry *tree.Node) bool {
		if !isOther(entry) || !isCommentary(entry, previous, underHeading, s) {
			previous, underHeading = entry, false
			return false
		}
		underHeading = underHeading || entry.IsUnwritten()
		entry.SetAside(diag.Commentary, log)
		return true
	})
	if len(n.Kids) == 0 {
		log.Refuse(diag.Problemf(diag.NoData, n.Span, "the reply has commentary, and no data"))
		n.Kind, n.Marks = tree.Null, n.Marks|tree.Faulty
	}
}

// narrow returns s with only the variant of the last item for each list of a tagged
// union in n, since no other could take a key that has lost its indentation.
func narrow(s *shape.Shape, n *tree.Node) *shape.Shape {
	narrowed := s
	for _, entry := range n.Kids {
		i := s.Match(entry.Key)
		if i < 0 || entry.Kind != tree.List || len(entry.Kids) == 0 || s.Fields[i].Shape.Kind != shape.List {
			continue
		}
		items := s.Fields[i].Shape.Items
		if variant := items.Variant(entry.Kids[len(entry.Kids)-1]); variant != items {
			if narrowed == s {
				narrowed = &shape.Shape{Kind: shape.Object, Fields: slices.Clone(s.Fields)}
			}
			narrowed.Fields[i].Shape = &shape.Shape{Kind: shape.List, Items: variant}
		}
	}
	return narrowed
}

// isCommentary reports whether an entry at the top is prose, and cannot be data of s.
func isCommentary(entry, previous *tree.Node, underHeading bool, s *shape.Shape) bool {
	switch {
	case s.Knows(entry.Key), entry.Is(tree.MayBeOuter | tree.MayBeText), hidesData(entry, s):
		return false
	case prose.IsSentence(entry.Key):
		return true
	case prose.IsCommentary(entry.Key) && !mayContinue(previous, entry, s):
		return true
	}
	isSentence := entry.Style == tree.Plain && prose.IsStatement(entry.Text)
	leadsIn := previous == nil && (entry.IsUnwritten() || isSentence) && !entry.Is(tree.InFlow)
	return prose.StartsUpper(entry.Key) && (leadsIn || underHeading)
}

// mayContinue reports whether entry, a key such as note, may be a key of an open
// mapping that ends just above it.
func mayContinue(previous, entry *tree.Node, s *shape.Shape) bool {
	if !prose.IsRemark(entry.Key) || prose.StartsUpper(entry.Key) || previous == nil || entry.Is(tree.InFlow) {
		return false
	}
	for n := previous; s != nil && len(n.Kids) > 0 && n.Style != tree.Flow; n = n.Kids[len(n.Kids)-1] {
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

// hidesData reports whether something under n has a key that s wants. In a remark, that
// may also be JSON within the text.
func hidesData(n *tree.Node, s *shape.Shape) bool {
	if _, object, found := strings.Cut(n.Text, `{"`); found && prose.IsRemark(n.Key) {
		key, _, _ := strings.Cut(object, `":`)
		return s.Knows(key)
	}
	return slices.ContainsFunc(n.Kids, func(kid *tree.Node) bool {
		return n.Kind == tree.Map && !prose.StartsUpper(kid.Key) && s.Knows(kid.Key) || hidesData(kid, s)
	})
}
