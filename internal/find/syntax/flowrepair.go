package syntax

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// skipSpareComma moves over a comma where an entry should be, and reports whether one
// follows. Between two items on a line, as in [1,,3], it may stand for an empty one.
func (r *Reader) skipSpareComma(b *bracket, started bool) bool {
	spare := r.pos
	r.skipMark()
	r.repair(diag.ExtraComma, spare, r.pos)
	next := r.skipFlowSpace()
	endsLine := r.src[spare-1] == ',' && strings.Contains(r.src[spare:r.pos], "\n")
	mayBeItem := b.kind == tree.List && started && !endsLine
	switch {
	case r.atFlowEnd():
		b.comma = true
		r.supplyCloser(b, spare)
	case !mayBeItem && started && next == rune(b.closer):
		r.skipMark()
	case mayBeItem, next == ',', r.atCloser():
		r.pos = spare
		r.failAtToken(diag.UnexpectedText, "expected a value before %s")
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

// supplyComma accepts an entry of b that follows the one before, which ends at after, with no
// comma, if it cannot be more of that one.
func (r *Reader) supplyComma(b *bracket, after int) {
	first := r.src[r.pos]
	newLine := strings.Contains(r.src[after:r.pos], "\n")
	delimited := lex.IsQuote(first) || lex.IsOpener(first) && b.kind == tree.List
	mayWrap := b.kind == tree.List && r.latest().Last().IsPlainText()
	if r.notation == python { // which joins "a" "b"
		delimited = r.startsArgument(r.src[r.pos:])
	}
	if first != ':' && !mayWrap && (newLine || delimited) {
		r.repair(diag.MissingComma, r.pos, r.pos+1)
	} else {
		r.failAtToken(diag.UnexpectedText, "expected a comma or a closing bracket before %s")
	}
}

// supplyCloser closes b, whose last entry ends at after, though its closer is not at pos.
func (r *Reader) supplyCloser(b *bracket, after int) {
	switch ended := r.atFlowEnd(); {
	case ended && r.mayBeCut(b):
		r.failUnfinished(diag.SpanAt(b.at, 1), "before this %c is closed", r.openerOf(b))
	case ended, r.endsCalls():
		r.closeEarly(b, after)
	case len(r.open) > 1 && r.closersFollow(len(r.open)-1): // it is b's, though of the wrong kind
		r.repair(diag.Punctuation, r.pos, r.pos+1)
		r.skipMark()
	case r.closesOuter():
		r.closeEarly(b, after)
	default:
		r.fail(diag.Unclosed, b.at, b.at+1, "this %c is closed by %c", r.openerOf(b), r.peek())
	}
}

// openerOf returns the bracket that opened b.
func (r *Reader) openerOf(b *bracket) rune {
	c, _ := lex.FirstNarrow(r.src[b.at:])
	return c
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

// closesOuter reports whether the closer at pos is that of an open collection. It is not that
// of all the data if a comma promises more.
func (r *Reader) closesOuter() bool {
	open := r.open
	if r.notation != python && strings.HasPrefix(r.src[r.pos+1:], ",") {
		open = open[1:]
	}
	return slices.ContainsFunc(open, func(b bracket) bool { return r.at(b.closer) })
}

// atSpareCloser reports whether a closer stands at pos, after an entry of b, and closes nothing: it
// repeats that entry's closer or stands just before b's, and all else has a closer of its own.
func (r *Reader) atSpareCloser(b *bracket, after int) bool {
	rest := r.src[r.pos:]
	doubled := lex.StartsWithAny(rest, "]})") && r.src[after-1] == rest[0] && !r.latest().IsScalar() && !r.MayCloseEarly(r.latest(), nil)
	return (doubled || b.closer == '}' && strings.HasPrefix(rest, "]}")) && r.closersFollow(len(r.open))
}

// MayCloseEarly reports whether a closer too many after n may be one within it instead: a key follows a nested mapping on
// its line, or a lone item a nested list, and may be meant as more of that. wanted, if not nil, tells keys that have a place.
func (r *Reader) MayCloseEarly(n *tree.Node, wanted func(parent *tree.Node, key string) bool) bool {
	for i, kid := range n.Kids {
		follows := i > 0 && n.Kids[i-1].Kind == n.Kind && (n.Kind == tree.Map || kid.Kind != tree.List)
		if follows && (wanted == nil || !wanted(n, kid.Key)) {
			if _, startsLine := r.indentationAt(kid.EntrySpan().Start); !startsLine {
				return true
			}
		}
		if kid.Kind == n.Kind && r.MayCloseEarly(kid, wanted) {
			return true
		}
	}
	return false
}

// closersFollow reports whether, past the closer at pos, the first so many open collections
// have their closers in order, and none is left over.
func (r *Reader) closersFollow(open int) bool {
	if b := r.innerBracket(); b.comma || b.pairs {
		return false
	}
	i := r.pos + 1
	for depth := 0; i < len(r.src) && open > 0; i++ {
		switch c := r.src[i]; {
		case lex.IsQuote(c) && !lex.IsWordByte(r.src[i-1]):
			i += searched(r.src[i+1:], closingQuote(r.src[i:], 0))
		case lex.IsOneOf(c, "([{"):
			depth++
		case !lex.IsOneOf(c, ")]}"):
		case depth > 0:
			depth--
		case c == r.open[open-1].closer:
			open--
		default:
			open = -1
		}
	}
	r.scanned(i - r.pos)
	return open == 0 && (r.notation == python || !lex.StartsWithAny(lex.TrimLeadingSpaces(r.src[i:]), "]},"))
}

// closeEarly supplies b's closer after its last entry. If that entry is a collection of
// the same kind, the missing closer may be its own instead, from anywhere within it.
func (r *Reader) closeEarly(b *bracket, after int) {
	r.pos = after
	doubtful := b.pairs
	for kids, deep := r.entries(), false; len(kids) > 0 && r.isLike(kids[len(kids)-1], b); deep = true {
		last := kids[len(kids)-1]
		if r.markOuter(last, deep) && last.Kind == tree.List {
			doubtful = true
		}
		kids = last.Kids
	}
	if doubtful {
		r.fail(diag.AmbiguousPlace, b.at, b.at+1, "this %c is never closed, and could end in several places", r.openerOf(b))
	}
	r.repair(diag.MissingCloser, b.at, b.at+1)
}

// isLike reports whether n stands in brackets of the same kind as b.
func (r *Reader) isLike(n *tree.Node, b *bracket) bool {
	opener, _ := lex.FirstNarrow(r.src[n.Span.Start:])
	closer, _ := utf8.DecodeLastRuneInString(r.src[:n.Span.End])
	return !n.IsScalar() && opener == r.openerOf(b) && lex.Narrow(closer) == rune(b.closer)
}

// markOuter marks the kids of n that may have been meant to follow its closer, and reports
// whether there is one. If n is laid out by indentation, that tells. If it is deep in the
// collection that lacks a closer, so do lines of their own.
func (r *Reader) markOuter(n *tree.Node, deep bool) (marked bool) {
	if len(n.Kids) < 2 {
		return false
	}
	col, laidOut := r.indentationAt(n.Kids[0].EntrySpan().Start)
	end, _ := r.indentationAt(n.Span.End - 1)
	laidOut = laidOut && col > end
	for _, kid := range n.Kids[1:] {
		kidCol, startsLine := r.indentationAt(kid.EntrySpan().Start)
		if !startsLine || laidOut && kidCol < col || !laidOut && !deep {
			kid.Marks |= tree.MayBeOuter
			marked = true
		}
	}
	return marked
}

// indentationAt returns the number of blanks before pos, and whether they start its line.
func (r *Reader) indentationAt(pos int) (blanks int, startsLine bool) {
	before := lex.TrimBlanks(r.src[:pos])
	r.scanned(pos - len(before) + 1)
	return pos - len(before), strings.HasSuffix(before, "\n")
}
