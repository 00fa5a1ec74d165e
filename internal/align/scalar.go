package align

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/syntax"
)

// fitNull settles a node that is or may be null, and reports whether it did.
func (a *Aligner) fitNull(n *syntax.Node, s *shape.Shape) bool {
	text := s.Kind == shape.String || s.Kind == shape.Any && a.Mode == Arguments
	switch {
	case !isNull(n, s):
		return false
	case text && n.Text == "" && n.Is(syntax.Commented):
		comment := a.Reader.CommentAfter(n)
		a.reject(n, diag.Problemf(diag.AmbiguousText, comment, "this may be a comment, or the value").
			WithHint("put the text in quotes, or remove the comment"))
	case s.Kind == shape.String && !s.Nullable && n.Text == "None":
		a.Log.Retract(n.Span)
		n.Kind = syntax.String
		return false
	case s.Nullable || s.Kind == shape.Null || s.Kind == shape.Any:
		n.Kind = syntax.Null
	default:
		a.mismatch(n, s)
	}
	return true
}

// isNull reports whether n is null, or raw text that can only mean null.
func isNull(n *syntax.Node, s *shape.Shape) bool {
	return n.Kind == syntax.Null ||
		n.Style == syntax.Raw && (n.Text == "null" || n.Text == "None") && (s.Kind != shape.String || s.Nullable) && s.Kind != shape.Any
}

func (a *Aligner) fitBool(n *syntax.Node, s *shape.Shape) {
	if n.Kind == syntax.Bool {
		return
	}
	text, ok := asBool(n)
	if !ok {
		a.mismatch(n, s)
		return
	}
	a.Log.Repair(diag.Coercion, n.Span)
	n.Kind, n.Text = syntax.Bool, text
}

func asBool(n *syntax.Node) (text string, ok bool) {
	switch strings.ToLower(strings.TrimSpace(n.Text)) {
	case "true", "yes", "on":
		return "true", true
	case "false", "no", "off":
		return "false", true
	}
	return "", false
}

func (a *Aligner) fitNumber(n *syntax.Node, s *shape.Shape) {
	text, ok := asNumber(n)
	if !ok {
		a.mismatch(n, s)
		return
	}
	if s.Kind == shape.Integer && strings.ContainsAny(text, ".eE") && !strings.HasPrefix(text, "0x") {
		exact := syntax.ParseDecimal(text)
		if text, ok = exact.Integer(); exact.Exponent < 0 {
			a.mismatch(n, s)
			return
		} else if !ok {
			a.reject(n, diag.Problemf(diag.OutOfRange, n.Span, "%s is too large for a whole number", n.Describe()))
			return
		}
	}
	if n.Kind != syntax.Number || n.Text != text {
		a.Log.Repair(diag.Coercion, n.Span)
		n.Kind, n.Text = syntax.Number, text
	}
}

func asNumber(n *syntax.Node) (text string, ok bool) {
	if n.Kind != syntax.String {
		return n.Text, n.Kind == syntax.Number
	}
	text = strings.TrimSpace(n.Text)
	return text, syntax.KindOf(text) == syntax.Number
}

func (a *Aligner) fitString(n *syntax.Node, s *shape.Shape) {
	switch {
	case n.Kind == syntax.String:
	case !n.IsScalar():
		if !a.collectionAsText(n) {
			a.mismatch(n, s)
			return
		}
	case n.Is(syntax.InJSON) || n.Style != syntax.Plain:
		a.Log.Repair(diag.Coercion, n.Span)
	}
	n.Kind, n.Kids = syntax.String, nil
	n.Marks &^= syntax.Unsure
	if a.checkText(n); s.Enum != nil && !n.Is(syntax.Faulty) {
		a.fitEnum(n, s.Enum)
	}
}

// checkText weighs what the reader noted about text.
func (a *Aligner) checkText(n *syntax.Node) {
	if n.Is(syntax.Commented) {
		a.Log.Repair(diag.Comment, a.Reader.CommentAfter(n))
		n.Marks &^= syntax.Commented
	}
	if n.Style == syntax.Plain && (n.Text == "..." || n.Text == "…") && a.Mode != File {
		a.reject(n, diag.Problemf(diag.Ellipsis, n.Span, "... stands for text that was left out").WithHint("write out the text"))
	}
	if n.Is(syntax.OddEscape) && a.Mode == Arguments {
		a.reject(n, diag.Problemf(diag.AmbiguousEscape, n.Span, "%s has a control character, or a backslash meant as text", n.Describe()))
	}
}

// collectionAsText turns a list or mapping into the text that it was meant as.
func (a *Aligner) collectionAsText(n *syntax.Node) bool {
	if text, ok := a.Reader.AsText(n); ok && a.isTextual(n, text) {
		a.Log.Retract(n.Span)
		a.Log.Repair(diag.AsText, n.Span)
		n.Text, n.Style = text, syntax.Plain
		if last := n.Last(); last != n {
			n.Marks |= last.Marks & syntax.Commented
		}
		return true
	}
	if n.Kind != syntax.Map || a.Mode != Arguments {
		return false
	}
	a.fitAny(n)
	a.Log.Repair(diag.JSONText, n.Span)
	n.Text, n.Style = string(n.AppendJSON(nil)), syntax.Exact
	return true
}

// isTextual reports whether a collection reads better as a line of text than as
// data of the wrong type.
func (a *Aligner) isTextual(n *syntax.Node, text string) bool {
	switch {
	case n.Style == syntax.Flow && n.Kind == syntax.List:
		return !n.Is(syntax.InFlow) && len(n.Kids) > 0 && !slices.ContainsFunc(n.Kids, func(kid *syntax.Node) bool { return kid.Style != syntax.Plain })
	case n.Style == syntax.Flow:
		return !n.Is(syntax.InFlow) && (a.Mode != Arguments || strings.HasPrefix(text, `{"`))
	case n.Kind == syntax.List:
		return n.Style == syntax.Compact && n.KeySpan != diag.Span{}
	}
	entry := n.Kids[0]
	prose := syntax.StartsUpper(entry.Key) || !syntax.IsName(entry.Key)
	return (text[0] != '"' || entry.Style == syntax.Plain && entry.Kind == syntax.String) && (prose || n.Style == syntax.Compact && strings.Contains(entry.Text, " "))
}

func (a *Aligner) fitEnum(n *syntax.Node, allowed []string) {
	if slices.Contains(allowed, n.Text) {
		return
	}
	if value, ok := matchEnum(n.Text, allowed); ok && a.Mode != File {
		a.Log.Repair(diag.EnumSpelling, n.Span)
		n.Text = value
		return
	}
	problem := diag.Problemf(diag.NotAllowed, n.Span, "%s is not an allowed value", n.Describe())
	if !a.Log.Full() {
		problem = problem.WithHint(diag.Suggest(n.Text, slices.DeleteFunc(slices.Clone(allowed), func(v string) bool { return v == "" })))
	}
	a.reject(n, problem)
}

// matchEnum returns the one allowed value that text is another spelling of.
func matchEnum(text string, allowed []string) (match string, ok bool) {
	folded := shape.Fold(strings.TrimSpace(text))
	for _, value := range allowed {
		if folded != "" && shape.Fold(value) == folded {
			if ok && value != match {
				return "", false
			}
			match, ok = value, true
		}
	}
	return match, ok
}
