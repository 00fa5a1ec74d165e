package syntax

import (
	"encoding/json"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// AsText returns the text of a collection that may be a line of text with a colon,
// dash or brackets in it, such as "Soil: what to test" or "[draft]".
func (r *Reader) AsText(n *tree.Node) (text string, ok bool) {
	if n.Style < tree.Block || n.Is(tree.MayBeOuter) {
		return "", false
	}
	written, rest := n.Span.In(r.Text), ""
	if n.Style != tree.Flow && len(n.Kids) == 1 && n.Kids[0].Style == tree.Plain { // which may have wrapped
		written, rest = r.Text[n.Span.Start:n.Kids[0].Span.Start], n.Kids[0].Text
	}
	return written + rest, !strings.Contains(written, "\n")
}

// AsBlock reads plain text again, now that a list or mapping is known to be wanted
// there: so key:value and -item have only lost a space.
func (r *Reader) AsBlock(n *tree.Node) (Result, bool) {
	if !n.IsPlainText() || n.Is(tree.InFlow) || n.Text[0] != '-' && TightKey(n.Text) == "" {
		return Result{}, false
	}
	result := r.read(Region{Start: n.Span.Start, End: n.Span.End}, lenient, func() *tree.Node {
		r.wantsBlock = true
		return r.root()
	})
	return result, result.Problem == nil && result.End == n.Span.End
}

// AsJSON reads the list or mapping that the string n holds. Everything in the
// result has the place of n.
func (r *Reader) AsJSON(n *tree.Node) (Result, bool) {
	text := strings.TrimSpace(n.Text)
	var again string
	if strings.HasPrefix(text, `"`) && json.Unmarshal([]byte(text), &again) == nil { // encoded twice
		text = again
	}
	if !lex.StartsWithAny(text, "[{") {
		return Result{}, false
	}
	if half := text[:len(text)/2]; text == half+half { // a stream that sent it twice
		text = half
	}
	result := r.Reread(n, text, func(inner *Reader) Result {
		return inner.read(Region{End: len(text)}, lenient, inner.flowValue)
	})
	if result.Problem != nil {
		return result, isBrokenData(text, result.Problem)
	}
	return result, result.End == len(text)
}

// Reread has read go over text, which the string n holds, with a Reader of its own.
// The result's End is an offset in text. All else in it has the place of n.
func (r *Reader) Reread(n *tree.Node, text string, read func(*Reader) Result) Result {
	inner := &Reader{Text: text, Limits: r.Limits, Markers: r.Markers, Arena: r.Arena, budget: budget{expanded: r.expanded}}
	result := read(inner)
	r.expanded = inner.expanded
	if n.Span.End > 0 && !r.Spend(inner.spent) { // a node that a program made is no part of the text
		result.Problem = r.OverBudget()
	}
	if result.Problem != nil {
		result.Problem.Span, result.Problem.Related = n.Span, diag.Span{}
	}
	for i := range result.Repairs {
		result.Repairs[i].Span = n.Span
	}
	if result.Root != nil && r.Draft != nil && n.Span.End > 0 {
		r.placeParts(result.Root, n, text)
	} else if result.Root != nil {
		result.Root.Relocate(n.Span)
	}
	return result
}

// CommentAfter returns the span of the first comment after n, which a mark says is there.
func (r *Reader) CommentAfter(n *tree.Node) diag.Span {
	start := n.Span.End + max(0, strings.IndexByte(r.Text[n.Span.End:], '#'))
	return diag.SpanAt(start, len(strings.TrimSuffix(lex.FirstLine(r.Text[start:]), "\r")))
}

// placeParts is Relocate for root, which was read from the text that the string n holds,
// but gives each part the place where it was written within n.
func (r *Reader) placeParts(root, n *tree.Node, text string) {
	offsets := offsetsOf(text, r.Text[n.Span.Start:n.Span.End], n.Style == tree.Exact)
	var spans []diag.Span
	root.Walk(func(part *tree.Node) {
		spans = append(spans, diag.Span{Start: n.Span.Start + offsets[part.Span.Start], End: n.Span.Start + offsets[part.Span.End]})
	})
	root.Relocate(n.Span)
	root.Walk(func(part *tree.Node) { part.Span, spans = spans[0], spans[1:] })
}

// offsetsOf returns, for each byte of text and for its end, where in written that stands.
func offsetsOf(text, written string, escapes bool) []int {
	offsets, pos := make([]int, len(text)+1), 0
	for i, c := range text {
		for pos < len(written) && writtenLength(written[pos:], c, escapes) == 0 {
			pos++ // over a quote or layout
		}
		for j := i; j < min(i+utf8.UTFMax, len(text)); j++ {
			offsets[j] = pos
		}
		pos = min(pos+writtenLength(written[pos:], c, escapes), len(written))
	}
	offsets[len(text)] = pos
	return offsets
}

// writtenLength returns the length of c at the start of written, as itself or as an escape, or 0.
func writtenLength(written string, c rune, escapes bool) int {
	switch first, length := utf8.DecodeRuneInString(written); {
	case escapes && strings.HasPrefix(written, `\u`):
		return len(`\u0000`) * utf16.RuneLen(c)
	case escapes && first == '\\':
		return len(`\n`)
	case first == c:
		return length
	}
	return 0
}
