package syntax

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// An Ending is what the provider says about the end of a text.
type Ending uint8

// The endings of a text that was not cut off for want of room.
const (
	Unknown    Ending = iota // it may have been cut anywhere
	StopString               // a stop string ended it, which is often a closing fence or tag
	Normal                   // the model ended it, or else a stop string that the provider does not tell of
)

// Finished reports whether the provider says that nothing more was to come.
func (r *Reader) Finished() bool { return r.Ending != Unknown }

// mayBeCut reports whether the data, which ends at pos with b open, may have had more entries.
// A stop string can strike anywhere, and a list of scalars is where a model repeats one.
func (r *Reader) mayBeCut(b *bracket) bool {
	switch {
	case b.comma, r.latest() == nil:
		return true
	case r.pos < len(r.Text): // a marker follows
		return false
	}
	return r.Ending != Normal || b.kind == tree.List && r.latest().IsScalar()
}

// mayBeCutKey reports whether l is a lone name at the very end of the text.
func (r *Reader) mayBeCutKey(l *line) bool { return l.end == len(r.Text) && lex.IsName(l.text) }

// endsInKey reports whether the text may have been cut inside a key on l.
func (r *Reader) endsInKey(l *line) bool {
	openQuote := l.end == len(r.Text) && lex.IsQuote(l.text[0]) && closingQuote(l.text, 0) < 0
	return !r.Finished() && (r.mayBeCutKey(l) || openQuote)
}

// failUnfinished refuses data that ends too soon. The format says where.
func (r *Reader) failUnfinished(span diag.Span, format string, args ...any) {
	r.fail(diag.Unfinished, span.Start, span.End, "the data ends "+format, args...)
}

// failOpenQuote refuses the string that opens at start and never closes. If the model
// ended the reply itself, more room would not help, but asking again may.
func (r *Reader) failOpenQuote(start int) {
	if r.Ending == Normal {
		r.fail(diag.Unclosed, start, start+1, "this quote is never closed")
	}
	r.failUnfinished(diag.SpanAt(start, 1), "inside the string that starts here")
}

// unfinishedString refuses a string that the text ends in, and returns as much as there is of it.
func (r *Reader) unfinishedString(start int, text string) *tree.Node {
	r.pos = len(r.src)
	r.failOpenQuote(start)
	return r.scalar(tree.String, tree.Exact, start, r.pos, text)
}

// Plain text has no closing quote, so a marker within its line may end the answer or be more text.

// checkMarkers refuses a line of plain text, from start, in which the answer may have ended: a token
// sticks to a word and another token or a turn follows it, or the fence or envelope closes there.
func (r *Reader) checkMarkers(start int, text string) {
	for i := lex.NextByte(text, 1, '<'); i < len(text); i = lex.NextByte(text, i+1, '<') {
		length := r.Markers.TokenLength(text[i:])
		after := lex.TrimLeadingBlanks(strings.TrimPrefix(text[i+length:], "<s>"))
		if length > 0 && !lex.IsBlank(text[i-1]) && r.Markers.EndsData(after) {
			r.failMarker(start+i, length)
		}
	}
	if r.Fenced {
		r.checkCloser(start, text, "```")
	}
	if strings.HasPrefix(r.Closer, "<") {
		r.checkCloser(start, text, r.Closer)
	}
}

// checkCloser refuses the closer of the fence or envelope around the data, unless another follows.
func (r *Reader) checkCloser(start int, text, closer string) {
	if i := strings.Index(text, closer); i > 0 && r.Index(r.Text[start+i+len(closer):], closer) < 0 {
		r.failMarker(start+i, len(closer))
	}
}

func (r *Reader) failMarker(start, length int) {
	r.fail(diag.AmbiguousText, start, start+length, "this may end the answer, or be text within it")
}
