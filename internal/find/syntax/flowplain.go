package syntax

import (
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// flowPlain reads a key or value that has no quotes.
func (r *Reader) flowPlain(in slot) *tree.Node {
	start := r.pos
	if n := r.lostOpener(in); n != nil {
		return n
	}
	n := r.scalar(tree.String, tree.Plain, start, start, "")
	if rest := r.src[start:]; r.startsFullYAML(rest) || strings.HasPrefix(rest, "<<:") {
		r.leaveToYAML()
	}
	n.Text = lex.TrimBlanks(r.src[start:r.flowPlainEnd(n, in)])
	n.Span.End = start + len(n.Text)
	n.Kind, r.pos = tree.KindOf(n.Text), n.Span.End
	switch {
	case n.Text == "", colonAt(n.Text, 0):
		r.pos = start
		r.failAtToken(diag.UnexpectedText, "expected a value before %s")
		return n
	case startsEllipsis(n.Text):
		r.fail(diag.Ellipsis, start, r.pos, "... stands for data that was left out")
	case n.Text == "None" && in == valueSlot:
		n.Kind = tree.Null
		r.repair(diag.PythonLiteral, start, r.pos)
	case n.Kind == tree.String && r.pos < len(r.src): // at the very end, the collection reports the cut
		r.weighFlowText(n, in)
	}
	if strings.HasPrefix(r.src[r.pos:], " #") {
		n.Marks |= tree.Commented
	}
	if lex.IsOneOf(n.Text[0], "*&!@%`#|>") {
		r.repair(diag.SymbolInText, start, r.pos)
	}
	return n
}

// startsEllipsis reports whether text starts with three dots that do not shorten a path.
func startsEllipsis(text string) bool {
	return strings.HasPrefix(text, "…") || strings.HasPrefix(text, "...") && !strings.HasPrefix(text, ".../")
}

// flowPlainEnd finds the end of the plain scalar n, which starts at pos.
func (r *Reader) flowPlainEnd(n *tree.Node, in slot) int {
	b := r.innerBracket()
	for i := r.pos; i < len(r.src); i++ {
		switch c := r.src[i]; {
		case c < utf8.RuneSelf && lex.IsWordByte(c):
		case c == '(', c == '{' && r.src[i-1] == '$':
			i = r.skipPair(i)
		case c == ':' && i > r.pos && r.endsFlowKey(i, in):
			if in == keySlot || b.kind == tree.List || b.closer != '}' || !mayHoldColon(r.src[r.pos:i]) {
				return i
			}
			n.Marks |= tree.HasColon
			r.repair(diag.ColonInText, i, i+1)
		case c == '#' && hashIsText(r.src[r.pos:], i-r.pos):
			r.repair(diag.HashInText, i, i+1)
		case r.problem != nil, r.endsFlowPlain(r.src[r.pos:i], r.src[i:], in):
			return i
		}
	}
	return len(r.src)
}

// endsFlowPlain reports whether rest starts with what ends the plain text before it: punctuation, a comment or a marker.
func (r *Reader) endsFlowPlain(text, rest string, in slot) bool {
	b, spaced := r.innerBracket(), lex.EndsWithAny(text, " \t")
	isValue := func() bool { return text != "" && isConstant(lex.TrimBlanks(text)) } // so nothing can be more of it
	switch rest[0] {
	case ',', '[', ']', '{', '}', '\n', '\r':
		return true
	case ')':
		return r.inParentheses()
	case '=':
		return in == keySlot && b.closer == ')'
	case '"', '\'': // a missing comma
		return spaced && isValue()
	case ' ':
		return r.startsArgument(rest[1:]) && isValue()
	case '#':
		return spaced
	case '/':
		return startsSlashComment(rest) && (spaced && strings.HasPrefix(rest[len("//"):], " ") || isValue()) // unlike in a URL or a path
	case '<', '`':
		return text != "" && r.endsData(rest) && (r.Markers.QuoteAt(rest) != "" || isValue() || !r.goesOnInBrackets(r.pos+len(text)))
	case '\\':
		return isValue() && (r.startsEscapedBreak(rest) || lex.StartsWithAny(rest[1:], "]}"))
	}
	switch c, size := lex.FirstNarrow(rest); c { // a full-width mark within text is text, unless the collection is written with them
	case ':', '=':
		return size > 1 && in == keySlot
	case ',', '}', ']', rune(b.closer):
		return b.wide || isValue() || startsQuote(lex.TrimLeadingBlanks(rest[size:]))
	}
	return wideSpace(rest) > 0 && isValue() && !startsWord(rest[wideSpace(rest):])
}

// isConstant reports whether plain text in brackets is a number, a boolean or null.
func isConstant(text string) bool { return text == "None" || !isText(text) }

// mayHoldColon reports whether the start of a value is text that goes on past a
// colon, and not a number or the like with the next key after it.
func mayHoldColon(before string) bool {
	return isText(lex.FirstWord(before[:min(len(before), maxKeyBytes)])) && !strings.HasSuffix(before, `"`)
}

// endsFlowKey reports whether the colon at i ends a key. After a name in a key's
// place it needs no space.
func (r *Reader) endsFlowKey(i int, in slot) bool {
	if spaceAt(r.src, i+1) || lex.IsOneOf(r.src[i+1], "\r\n,]}") {
		return true
	}
	key := r.src[r.pos:i]
	return in == keySlot && len(key) <= maxKeyBytes && lex.IsName(key) && !strings.HasPrefix(r.src[i:], "://")
}

// skipPair returns the offset of the closer of ${…} or (…) that opens at i, if
// that is near and on the same line, and otherwise i. Commas within do not split.
func (r *Reader) skipPair(i int) int {
	opener, closer, depth := r.src[i], byte(')'), 0
	if opener == '{' {
		closer = '}'
	}
	for j := i; j < min(len(r.src), i+lex.NearBytes) && r.src[j] != '\n'; j++ {
		switch r.src[j] {
		case opener:
			depth++
		case closer:
			depth--
		}
		if depth == 0 {
			if strings.ContainsAny(r.src[i:j], ",:#{}[]") {
				r.repair(diag.SymbolInText, i, j+1)
			}
			return j
		}
	}
	return i
}

// goesOnInBrackets reports whether the text at pos runs up to a comma or a closer, as a
// plain value does. A marker within such a value is text.
func (r *Reader) goesOnInBrackets(pos int) bool {
	rest := r.src[pos:]
	end := lex.LengthBefore(rest, ",[]{}\"\n")
	r.scanned(end)
	return lex.StartsWithAny(lex.TrimLeadingSpaces(rest[end:]), ",]}")
}
