package syntax

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
)

// startsTrailer reports whether l, an unindented line, starts prose that follows
// the data. Whatever may be the rest of the last value does not.
func (r *Reader) startsTrailer(l *line) bool {
	text := r.content(l)
	if l.kind == dashLine || l.hasName() && !isUpper(text[0]) || r.expectsMore() {
		return false
	}
	isText := r.last.Kind == String && (r.last.Style == Plain || !r.endsInQuote())
	switch {
	case startsNumbered(text):
		return l.blanks > 0 || !isText
	case l.kind == keyLine:
		return r.isHeading(l) || l.blanks > 0 && (IsSentence(text[:l.key.end]) || r.levels[0].lowerCase && isUpper(text[0]) && strings.Count(text[:l.key.end], " ") > 1)
	case l.blanks > 0 && isText:
		return startsSentence(text) || text[0] == '{' || text[0] == '['
	case l.blanks > 0:
		return !scanTightKey(text).found() && trimBlanks(text) != "..." && (l.end < len(r.Text) || !IsName(text))
	case !isText && (r.last.Style == Flow || r.endsInQuote()):
		return startsSentence(text)
	}
	return strings.HasPrefix(text, "**") && IsCommentary(headingOf(text))
}

func (r *Reader) endsInQuote() bool {
	span := r.last.Span
	return span.End > span.Start && isQuote(r.src[span.Start])
}

// expectsMore reports whether the last value is text that ends in , or : and so
// promises more.
func (r *Reader) expectsMore() bool {
	text := strings.TrimRight(r.last.Text, " \n")
	return !r.endsInQuote() && (strings.HasSuffix(text, ",") || strings.HasSuffix(text, ":"))
}

// isHeading reports whether l is a heading such as Reasoning: over unindented prose.
func (r *Reader) isHeading(l *line) bool {
	text := r.content(l)
	if !IsCommentary(text[:l.key.end]) {
		return false
	}
	if r.levels[0].kind == List {
		return true
	}
	below := r.lineBelow(l)
	if below.col > l.col {
		return false
	}
	return below.kind == textLine ||
		below.kind == keyLine && (startsNumbered(r.content(&below)) || IsSentence(r.keyOf(&below)))
}

// checkFence refuses a fence that may open the last value rather than close the data.
func (r *Reader) checkFence(l *line) {
	fence, ok := ScanFence(r.content(l))
	if !ok || fence.Label == "" && (r.Fenced || !strings.Contains(r.src[l.end:], fence.Marker)) {
		return
	}
	literal := r.last.Kind == String && r.last.Style == Exact && !r.endsInQuote()
	if r.last.Text == "" && r.last.IsScalar() && !r.endsInQuote() || r.expectsMore() || literal && l.blanks == 0 && fence.Label != "" {
		r.fail(diag.AmbiguousText, l.start, l.end, "this code block may be part of the value above it")
	}
}

// abandonCommentary ends the root mapping before an entry such as Reasoning: that
// turned out to be prose, and reports whether it did. Such a key stands out
// from those of the data by its capital.
func (r *Reader) abandonCommentary(entry *Node, repairs int) bool {
	root := r.levels[0]
	if len(r.levels) > 1 || r.needsFull || r.problem.Code.Kind() == diag.KindTooLarge ||
		!root.lowerCase || !isUpper(r.src[entry.KeySpan.Start]) || !IsCommentary(entry.Key) {
		return false
	}
	r.problem, r.repairs = nil, r.repairs[:repairs]
	r.line = line{placed: true, owner: -1}
	return true
}
