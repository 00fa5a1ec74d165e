package syntax

import (
	"regexp"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// startsTuple reports whether text, which follows a parenthesis, goes on like (1, 2) or ('a', 'b').
func startsTuple(text string) bool {
	const lookAhead = 128
	first, _, listed := strings.Cut(strings.TrimLeft(text[:min(len(text), lookAhead)], "( \t\r\n"), ",")
	return lex.StartsWithAny(first, `"'`) || listed && first != "" && !isText(first)
}

// tuple reads a list in parentheses. As in Python, (x) with no comma is x itself.
func (r *Reader) tuple() *tree.Node {
	n := r.flowCollection(tree.List, ')')
	r.repair(diag.PythonLiteral, n.Span.Start, n.Span.End)
	switch first := n.Item(0); {
	case r.problem != nil:
	case len(n.Kids) == 1 && !strings.Contains(r.src[first.Span.End:n.Span.End], ","):
		return first
	case len(n.Kids) > 1 && first.Kind == tree.String && !strings.Contains(r.src[first.Span.End:n.Kids[1].Span.Start], ","):
		r.fail(diag.AmbiguousText, n.Span.Start, n.Span.End, "this may be a list, or one string in several parts")
	}
	return n
}

// rawString reads Python's r"…", in which a backslash is text.
func (r *Reader) rawString() *tree.Node {
	start := r.pos
	text := r.src[start+len("r"):]
	mark := text[:1]
	if lex.HasAnyPrefix(text, tripleQuote, "'''") {
		mark = text[:len(tripleQuote)]
	}
	for i := len(mark); i < len(text); i++ {
		if text[i] == '\\' {
			i++
		} else if strings.HasPrefix(text[i:], mark) {
			r.pos += len("r") + i + len(mark)
			return r.scalar(tree.String, tree.Exact, start, r.pos, text[len(mark):i])
		}
	}
	return r.unfinishedString(start, text[len(mark):])
}

var groupedNumber = regexp.MustCompile(`^-?[1-9](_?\d)*(\.\d(_?\d)*)?$`)

// weighExpression reads a bare word of Python that can only be a value, and refuses the rest.
func (r *Reader) weighExpression(n *tree.Node) {
	switch {
	case groupedNumber.MatchString(n.Text):
		n.Kind, n.Text = tree.Number, strings.ReplaceAll(n.Text, "_", "")
		r.repair(diag.PythonLiteral, n.Span.Start, n.Span.End)
	case r.isProperName(n):
		r.repair(diag.MissingQuote, n.Span.Start, n.Span.End)
	default:
		r.failHint(diag.UnexpectedText, n.Span, "give the value itself, with text in quotes",
			"%s is an expression, not a value", diag.Quote(n.Text))
	}
}

// isProperName reports whether n is a name such as New York. A type as in f(city: String)
// and a placeholder as in f(city=City) are not.
func (r *Reader) isProperName(n *tree.Node) bool {
	before := lex.TrimBlanks(r.src[:n.Span.Start])
	echo := strings.HasSuffix(before, strings.ToLower(n.Text)+"=")
	return prose.IsProperName(n.Text) && !echo && !strings.HasSuffix(before, ":") && !isComputed(n.Text)
}

// startsArgument reports whether text starts as the next keyword argument of the innermost collection does.
func (r *Reader) startsArgument(text string) bool {
	if b := r.innerBracket(); b.kind != tree.Map || b.closer != ')' {
		return false
	}
	n := lex.NameLength(text)
	return n > 0 && strings.HasPrefix(text[n:], "=") && !strings.HasPrefix(text[n:], "==")
}
