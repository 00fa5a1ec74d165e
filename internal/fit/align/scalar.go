package align

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// fitNull settles a node that is or may be null, and reports whether it did.
func (a *Aligner) fitNull(n *tree.Node, s *shape.Shape) bool {
	text := s.Kind == shape.String || s.Kind == shape.Any && a.ForTool
	switch {
	case !isNull(n, s):
		return false
	case text && n.Text == "" && n.Is(tree.AfterComment):
		a.refuseComment(n, a.Reader.CommentAfter(n), "this may be a comment, or the value")
	case s.Kind == shape.String && !s.Nullable && n.Text == "None":
		a.Log.Retract(n.Span)
		n.Kind = tree.String
		return false
	case s.Nullable || s.Kind == shape.Null || s.Kind == shape.Any:
		n.Kind = tree.Null
	default:
		a.mismatch(n, s)
	}
	return true
}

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

// isNull reports whether n is null, or raw text that can only mean null.
func isNull(n *tree.Node, s *shape.Shape) bool {
	if n.Kind == tree.Null {
		return true
	}
	if n.Style != tree.Raw || n.Text != "null" && n.Text != "None" {
		return false
	}
	takesText := s.Kind == shape.Any || s.Kind == shape.String && !s.Nullable
	return !takesText
}

func (a *Aligner) fitBool(n *tree.Node, s *shape.Shape) {
	if n.Kind == tree.Bool {
		return
	}
	text, ok := asBool(n)
	if !ok {
		a.mismatch(n, s)
		return
	}
	a.Log.Repair(diag.Coercion, n.Span)
	n.Kind, n.Text = tree.Bool, text
}

func asBool(n *tree.Node) (text string, ok bool) {
	switch strings.ToLower(strings.TrimSpace(n.Text)) {
	case "true", "yes", "on":
		return "true", true
	case "false", "no", "off":
		return "false", true
	}
	return "", false
}

func (a *Aligner) fitNumber(n *tree.Node, s *shape.Shape) {
	text, ok := asNumber(n)
	if !ok {
		a.mismatch(n, s)
		return
	}
	if s.Kind == shape.Integer && strings.ContainsAny(text, ".eE") && !strings.HasPrefix(text, "0x") {
		exact := tree.ParseDecimal(text)
		if exact.Exponent < 0 {
			a.mismatch(n, s)
			return
		}
		if text, ok = exact.Integer(); !ok {
			a.reject(n, diag.Problemf(diag.OutOfRange, n.Span, "%s is too large for a whole number", n.Describe()))
			return
		}
	}
	if n.Kind != tree.Number || n.Text != text {
		a.Log.Repair(diag.Coercion, n.Span)
		n.Kind, n.Text = tree.Number, text
	}
}

func asNumber(n *tree.Node) (text string, ok bool) {
	if n.Kind != tree.String {
		return n.Text, n.Kind == tree.Number
	}
	text = strings.TrimSpace(n.Text)
	return text, tree.KindOf(text) == tree.Number
}
