package align

import (
	"reflect"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// readNone makes the None of a block null where that fits. It is text in untyped data, as YAML says.
func (a *Aligner) readNone(n *tree.Node, s *shape.Shape) {
	fits := s.Nullable && s.Kind != shape.Any || s.Kind == shape.Any && a.ForTool
	if n.Text != "None" || !n.IsPlainText() || !fits || a.Verbatim {
		return
	}
	if s.MatchEnum(n.Text) >= 0 {
		a.reject(n, diag.Problemf(diag.AmbiguousText, n.Span, "None may be null, or the allowed value").
			WithHint("write null, or put the text in quotes"))
		return
	}
	a.Log.Repair(diag.PythonLiteral, n.Span)
	n.Kind = tree.Null
}

// fitNull settles a node that is or may be null, and reports whether it did.
func (a *Aligner) fitNull(n *tree.Node, s *shape.Shape) bool {
	switch {
	case !isNull(n, s):
		return false
	case mayBeComment(n) && (s.Kind == shape.String || s.Kind == shape.Any && a.ForTool):
		a.refuseComment(n, a.Reader.CommentAfter(n), "this may be a comment, or the value")
	case s.Nullable || s.Kind == shape.Any:
		n.Kind = tree.Null
	case n.Kind == tree.Null && n.Text != "" && mayBeNil(s) && !a.Verbatim: // a key with no text may be cut off
		a.Log.Repair(diag.Coercion, n.Span)
		n.Kind, n.Style, n.Text = s.Kind.Node(), tree.Plain, ""
		return false
	case s.Kind == shape.String && n.Text == "None":
		a.Log.Retract(n.Span)
		n.Kind = tree.String
		return false
	default:
		a.mismatch(n, s)
	}
	return true
}

// isNull reports whether n is null, or raw text that can only mean null.
func isNull(n *tree.Node, s *shape.Shape) bool {
	if n.Kind == tree.Null || n.Style != tree.Raw {
		return n.Kind == tree.Null
	}
	takesText := s.Kind == shape.Any || s.Kind == shape.String && !s.Nullable
	return !takesText && (n.Text == "null" || n.Text == "None")
}

// mayBeComment reports whether a comment stands in the place of the value.
func mayBeComment(null *tree.Node) bool { return null.Text == "" && null.Is(tree.AfterComment) }

// mayBeNil reports whether s is that of a Go slice or map. Null makes it empty, since
// encoding/json writes a nil one so.
func mayBeNil(s *shape.Shape) bool {
	return s.Type != nil && !s.Via.IsMethod() && (s.Type.Kind() == reflect.Slice || s.Type.Kind() == reflect.Map)
}

// isAbsent reports whether an optional entry holds a nothing that s cannot take.
func (a *Aligner) isAbsent(entry *tree.Node, s *shape.Shape) bool {
	switch {
	case s.Kind == shape.Any:
		return false
	case isNull(entry, s):
		mayBeText := s.Kind == shape.String && (mayBeComment(entry) || entry.Text == "~" && a.ForTool) // ~ as a path
		return !s.Nullable && !mayBeText
	case !s.IsMapping() || a.Verbatim:
		return false
	case entry.Kind == tree.String:
		return entry.Text == "" || entry.Style == tree.Plain && entry.Text == "None"
	}
	return !a.ForTool && entry.Kind == tree.Map && len(entry.Kids) == 0 && s.HasRequired()
}
