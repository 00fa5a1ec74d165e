package syntax

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// supplyCloser closes b, whose last entry ends at after, though its closer is not at pos.
func (r *Reader) supplyCloser(b *bracket, after int) {
	switch ended := r.atFlowEnd(); {
	case ended && r.mayBeCut(b):
		r.failUnfinished(diag.Span{Start: b.at, End: b.at + 1}, "before this %c is closed", r.openerOf(b))
	case r.pos == len(r.src) && r.Ending == Normal && !b.pairs:
		r.repair(diag.MissingCloser, b.at, b.at+1)
		r.pos = after
	case !ended && r.closesAllTheSame():
		r.repair(diag.Punctuation, r.pos, r.pos+1)
		r.skipMark()
	case ended, r.endsCalls(), slices.ContainsFunc(r.open, func(outer bracket) bool { return r.at(outer.closer) }):
		r.closeEarly(b, after)
	default:
		r.skipSpareCloser(b)
	}
}

// openerOf returns the bracket that opened b.
func (r *Reader) openerOf(b *bracket) rune {
	c, _ := lex.FirstNarrow(r.src[b.at:])
	return c
}

// closesAllTheSame reports whether the closer at pos is the innermost collection's, though of
// the wrong kind: each of those around it has its own closer further on, and none is left over.
func (r *Reader) closesAllTheSame() bool {
	outer := len(r.open) - 2
	if outer < 0 || r.innerBracket().comma || r.innerBracket().pairs {
		return false
	}
	i := r.pos + 1
	defer func() { r.scanned(i - r.pos) }()
	for depth := 0; i < len(r.src) && outer >= 0; i++ {
		switch c := r.src[i]; {
		case lex.IsQuote(c) && !lex.IsWordByte(r.src[i-1]):
			i += searched(r.src[i:], closingQuote(r.src[i:], 0))
		case lex.IsOneOf(c, "([{"):
			depth++
		case !lex.IsOneOf(c, ")]}"):
		case depth > 0:
			depth--
		case c != r.open[outer].closer:
			return false
		default:
			outer--
		}
	}
	return outer < 0 && (r.notation == python || !lex.StartsWithAny(strings.TrimLeft(r.src[i:], " \t\r\n"), "]},"))
}

// endsCalls reports whether the bracket at pos is the one after a list of Python calls.
func (r *Reader) endsCalls() bool {
	if r.notation != python || len(r.open) > 1 || r.src[r.pos] != ']' {
		return false
	}
	end, _ := r.lineEnd(r.pos)
	rest := lex.TrimLeadingBlanks(r.src[r.pos+1 : end])
	return rest == "" || r.endsData(rest)
}

// skipSpareCloser moves over a bracket that closes nothing, and over b's own closer just after it.
func (r *Reader) skipSpareCloser(b *bracket) {
	spare, closer := r.pos, r.peek()
	r.skipMark()
	r.repair(diag.ExtraBracket, spare, r.pos)
	r.skipFlowSpace()
	if b.kind != tree.Map || b.comma || len(r.pending) == b.first || !r.at(b.closer) {
		r.pos = spare
		r.fail(diag.Unclosed, b.at, b.at+1, "this %c is closed by %c", r.openerOf(b), closer)
		return
	}
	r.skipMark()
}

// skipSpareComma moves over a comma where an entry should be, and reports whether one
// follows. Between two items on a line, as in [1,,3], it may stand for an empty one.
func (r *Reader) skipSpareComma(b *bracket, started bool) bool {
	spare := r.pos
	r.skipMark()
	r.repair(diag.ExtraComma, spare, r.pos)
	r.skipFlowSpace()
	endsLine := strings.Contains(r.src[spare:r.pos], "\n") && r.src[spare-1] == ','
	switch {
	case r.atFlowEnd():
		b.comma = true
		r.supplyCloser(b, spare)
	case r.at(',') || b.kind == tree.List && started && !endsLine || r.atCloser() && !(started && r.at(b.closer)):
		r.pos = spare
		r.failAtToken(diag.UnexpectedText, "expected a value before %s")
	case r.at(b.closer):
		r.skipMark()
	default:
		return true
	}
	return false
}

// settleKeyless finishes n, whose braces turned out to hold items. Around one mapping they
// are doubled, as in a template. Around several values they are a list, if one is wanted.
func (r *Reader) settleKeyless(n *tree.Node, b *bracket) {
	switch first := n.Kids[0]; {
	case len(n.Kids) == 1 && first.Kind == tree.Map:
		r.repair(diag.ExtraBracket, b.at, first.Span.Start)
		n.Kids = first.Kids
	case b.pairs, len(n.Kids) == 1:
		r.failNoColon(first)
	default:
		r.repair(diag.Punctuation, b.at, b.at+1)
		n.Kind, n.Marks = tree.List, tree.NeedsType
	}
}

// closeEarly supplies b's closer after its last entry. If that entry is a
// collection of the same kind, the missing closer may be its own instead, from
// anywhere within it.
func (r *Reader) closeEarly(b *bracket, after int) {
	r.pos = after
	if len(r.pending) > b.first {
		last := r.pending[len(r.pending)-1]
		opener, _ := lex.FirstNarrow(r.src[last.Span.Start:])
		closer, _ := utf8.DecodeLastRuneInString(r.src[:last.Span.End])
		if len(last.Kids) > 1 && opener == r.openerOf(b) && lex.Narrow(closer) == rune(b.closer) {
			for _, kid := range last.Kids[1:] {
				kid.Marks |= tree.MayBeOuter
			}
			b.pairs = b.pairs || last.Kind == tree.List
		}
	}
	if b.pairs {
		r.fail(diag.AmbiguousPlace, b.at, b.at+1, "this %c is never closed, and could end in several places", r.openerOf(b))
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
	case r.notation == python && !newLine: // Python joins "a" "b"
		return false
	case kind == tree.Map:
		return newLine || lex.IsQuote(first)
	case r.pending[len(r.pending)-1].Last().IsPlainText(): // it may wrap
		return false
	}
	return newLine || lex.IsQuote(first) || lex.IsOpener(first)
}
