package syntax

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// supplyCloser closes b, whose last entry ends at after, though its closer is not at pos.
func (r *Reader) supplyCloser(b *bracket, after int) {
	opener := r.src[b.at]
	wantsEntry := b.comma || len(r.pending) == b.first
	switch {
	case r.pos == len(r.src) && !r.whole(), r.atFlowEnd() && wantsEntry:
		r.fail(diag.Unfinished, b.at, b.at+1, "the data ends before this %c is closed", opener)
	case r.pos == len(r.src) && r.Finished() && !b.pairs:
		r.repair(diag.MissingCloser, b.at, b.at+1)
		r.pos = after
	case r.atFlowEnd(), slices.ContainsFunc(r.open, func(outer bracket) bool { return r.at(outer.closer) }):
		r.closeEarly(b, after)
	default:
		r.fail(diag.Unclosed, b.at, b.at+1, "this %c is closed by %c", opener, r.src[r.pos])
	}
}

// closeEarly supplies b's closer after its last entry. If that entry is a
// collection of the same kind, the missing closer may be its own instead, from
// anywhere within it.
func (r *Reader) closeEarly(b *bracket, after int) {
	r.pos = after
	if len(r.pending) > b.first {
		last := r.pending[len(r.pending)-1]
		if len(last.Kids) > 1 && r.src[last.Span.Start] == r.src[b.at] && r.src[last.Span.End-1] == b.closer {
			for _, kid := range last.Kids[1:] {
				kid.Marks |= tree.Adrift
			}
			b.pairs = b.pairs || last.Kind == tree.List
		}
	}
	if b.pairs {
		r.fail(diag.AmbiguousPlace, b.at, b.at+1, "this %c is never closed, and could end in several places", r.src[b.at])
	}
	r.repair(diag.MissingCloser, b.at, b.at+1)
}

// supplyComma accepts an entry that follows the one before, which ends at after,
// with no comma.
func (r *Reader) supplyComma(kind tree.Kind, after int) {
	if r.startsSeparateEntry(kind, after) {
		r.repair(diag.MissingComma, r.pos, r.pos+1)
		return
	}
	r.failAtToken(diag.UnexpectedText, "expected a comma or a closing bracket before %s")
}

// startsSeparateEntry reports whether what stands at pos cannot be more of the entry that ends at after.
func (r *Reader) startsSeparateEntry(kind tree.Kind, after int) bool {
	first := r.src[r.pos]
	newLine := strings.Contains(r.src[after:r.pos], "\n")
	switch {
	case first == ':', first == ',':
		return false
	case r.dialect == python && !newLine: // Python joins "a" "b"
		return false
	case kind == tree.Map:
		return newLine || lex.IsQuote(first)
	case r.pending[len(r.pending)-1].IsPlainText(): // it may wrap
		return false
	}
	return newLine || lex.IsQuote(first) || lex.IsOpener(first)
}
