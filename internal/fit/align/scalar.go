package align

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

func (a *Aligner) fitBool(n *tree.Node, s *shape.Shape) {
	if text := asBool(n); text == "" {
		a.mismatch(n, s)
	} else if n.Kind != tree.Bool {
		a.Log.Repair(diag.Coercion, n.Span)
		n.Kind, n.Text = tree.Bool, text
	}
}

// asBool returns true or false for the booleans of YAML 1.1, and otherwise nothing.
func asBool(n *tree.Node) string {
	switch strings.ToLower(strings.TrimSpace(n.Text)) {
	case "true", "yes", "on":
		return "true"
	case "false", "no", "off":
		return "false"
	}
	return ""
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

func (a *Aligner) fitString(n *tree.Node, s *shape.Shape) {
	mayBeExpression := n.Kind == tree.String && n.Is(tree.NeedsType) && n.Is(tree.InJSON)
	switch {
	case mayBeExpression && a.ForTool && s.Enum == nil: // or a placeholder, which a tool would act on
		a.fitAny(n)
		return
	case n.Kind == tree.String:
	case !n.IsScalar():
		if !a.collectionAsText(n) {
			a.mismatch(n, s)
			return
		}
	case n.Is(tree.InJSON) || n.Style != tree.Plain:
		a.Log.Repair(diag.Coercion, n.Span)
	}
	n.Kind, n.Kids = tree.String, nil
	n.Marks &^= tree.NeedsType
	a.checkText(n, s.Enum == nil)
	if s.Enum != nil && !n.Is(tree.Faulty) {
		a.fitEnum(n, s)
	}
}

// checkText weighs what the reader noted about text.
// Free text, unlike a number, a name or an allowed value, may go on in what looks like a comment.
func (a *Aligner) checkText(n *tree.Node, free bool) {
	switch {
	case n.Is(tree.AfterComment) && n.Style == tree.Plain && free:
		a.refuseComment(n, n.Span, "the comment above this text may be its first line")
	case n.Is(tree.Commented) && free && tree.KindOf(n.Text) == tree.String && !prose.IsCodeWord(n.Text):
		a.refuseComment(n, a.Reader.CommentAfter(n), "this may be a comment, or more of the text")
	case n.Is(tree.Commented):
		a.Log.Repair(diag.Comment, a.Reader.CommentAfter(n))
	}
	n.Marks &^= tree.Commented | tree.AfterComment
	if n.Style == tree.Plain && prose.IsEllipsis(n.Text) && !a.Verbatim {
		a.reject(n, diag.Problemf(diag.Ellipsis, n.Span, "... stands for text that was left out").
			WithHint("write out the text"))
	}
	if a.ForTool && free && a.Reader.MayBeVariable(n) {
		a.reject(n, diag.Problemf(diag.AmbiguousText, n.Span, "%s may be text, or the name of a variable", n.Describe()).
			WithHint("give the value itself, with text in quotes"))
	}
	if n.Is(tree.OddEscape) && a.ForTool {
		a.reject(n, diag.Problemf(diag.AmbiguousEscape, n.Span,
			"%s has a control character, or a backslash meant as text", n.Describe()))
	}
}

func (a *Aligner) refuseComment(n *tree.Node, span diag.Span, message string) {
	a.reject(n, diag.Problemf(diag.AmbiguousText, span, "%s", message).
		WithHint("put the text in quotes, or remove the comment"))
}

// collectionAsText turns a list or mapping into the text that it was meant as.
func (a *Aligner) collectionAsText(n *tree.Node) bool {
	if text, ok := a.Reader.AsText(n); ok && a.isTextual(n, text) {
		a.Log.Retract(n.Span)
		a.Log.Repair(diag.AsText, n.Span)
		n.Text, n.Style = text, tree.Plain
		n.Marks |= n.Last().Marks & tree.Commented
		return true
	}
	if n.Kind != tree.Map || !a.ForTool {
		return false
	}
	a.fitAny(n)
	a.Log.Repair(diag.JSONText, n.Span)
	n.Text, n.Style = string(n.AppendJSON(nil)), tree.Exact
	return true
}

// isTextual reports whether a collection reads better as a line of text than as
// data of the wrong type.
func (a *Aligner) isTextual(n *tree.Node, text string) bool {
	switch {
	case n.Style == tree.Flow && n.Is(tree.InFlow): // within brackets, text has quotes
		return false
	case n.Style == tree.Flow && n.Kind == tree.List: // words in brackets, such as [draft]
		return len(n.Kids) > 0 && !slices.ContainsFunc(n.Kids, func(kid *tree.Node) bool { return kid.Style != tree.Plain })
	case n.Style == tree.Flow: // a tool gets JSON as written, and other mappings as their JSON text
		return !a.ForTool || strings.HasPrefix(text, `{"`)
	case n.Kind == tree.List: // a dash on the line of its key
		return n.Style == tree.Compact && n.KeySpan != diag.Span{}
	}
	entry := n.Kids[0]
	if text[0] == '"' && (entry.Style != tree.Plain || entry.Kind != tree.String) {
		return false // an entry of JSON
	}
	if prose.StartsUpper(entry.Key) || !lex.IsName(entry.Key) {
		return true
	}
	return n.Style == tree.Compact && strings.Contains(entry.Text, " ")
}

func (a *Aligner) fitEnum(n *tree.Node, s *shape.Shape) {
	switch i := s.MatchEnum(n.Text); {
	case i < 0, a.Verbatim && s.Enum[i] != n.Text:
		a.reject(n, a.notAllowed(n, s))
	case s.Enum[i] != n.Text:
		a.Log.Repair(diag.EnumSpelling, n.Span)
		n.Text = s.Enum[i]
	}
}
