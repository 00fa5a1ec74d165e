package locate

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// soleScalar returns the text of a reply that is to be read as one scalar: that is
// what is wanted, or it is a number or the like, or the wanted JSON within quotes.
func (s *Survey) soleScalar() (diag.Span, bool) {
	found := len(s.Candidates) > 0
	scalar := takes(s.want, isScalar) && (!found || !takes(s.want, isCollection) && !s.isWrapped())
	if !scalar && found && (s.want.Kind == shape.Any || s.Candidates[0].startsLine) {
		return diag.Span{}, false
	}
	stretches := s.Prose(nil)
	if len(stretches) != 1 {
		return diag.Span{}, false
	}
	span := stretches[0]
	switch text := s.textOf(span); {
	case s.want.Kind == shape.Any:
		mayBeText := func(m diag.Repair) bool { return m.Code == layout && strings.ContainsAny(s.textOf(m.Span), "-.") } // --- or ...
		kind := tree.KindOf(text)
		return span, (kind == tree.Number || kind == tree.Bool || text == "null") && !slices.ContainsFunc(s.markers, mayBeText)
	case !scalar:
		return span, isQuotedJSON(text)
	case takes(s.want, func(want *shape.Shape) bool { return takesAsWritten(want, text) }):
		return span, true
	}
	start, end := prose.BareAnswer(s.textOf(span), s.want.Name)
	return diag.Span{Start: span.Start + start, End: span.Start + end}, true
}

// isWrapped reports whether the reply is a scalar in braces, under a key that says nothing.
func (s *Survey) isWrapped() bool {
	root := s.Candidates[0].Root
	return root.Style == tree.Flow && root.Kind == tree.Map && len(root.Kids) == 1 && prose.IsScalarLabel(root.Kids[0].Key)
}

// isQuotedJSON reports whether text is JSON that was encoded again, as a string.
func isQuotedJSON(text string) bool {
	inner, quoted := strings.CutPrefix(text, `"`)
	return quoted && lex.StartsWithAny(inner, "{[") && strings.HasSuffix(inner, `"`) && strings.Contains(inner, `\"`)
}

// takes reports whether s or one of its options passes the test.
func takes(s *shape.Shape, test func(*shape.Shape) bool) bool {
	return test(s) || slices.ContainsFunc(s.Options, test)
}

func isScalar(s *shape.Shape) bool     { return s.Kind.IsScalar() }
func isCollection(s *shape.Shape) bool { return s.Kind == shape.List || s.Kind == shape.Object }

// takesAsWritten reports whether markup, a label or a full stop in text may be a part of the value.
func takesAsWritten(s *shape.Shape, text string) bool {
	return s.Kind == shape.String && (s.Enum == nil || slices.Contains(s.Enum, text))
}
