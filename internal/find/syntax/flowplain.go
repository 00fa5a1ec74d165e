package syntax

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/prose"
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

// weighFlowText refuses or marks unquoted text that may be something else, and unescapes the rest.
func (r *Reader) weighFlowText(n *tree.Node, in slot) {
	switch {
	case r.notation == python && in == valueSlot:
		r.weighExpression(n)
	case hasStrayQuote(n.Text, '"'), r.singleQuotes && endsInStrayQuote(n.Text), strings.HasPrefix(n.Text, escapedQuote):
		r.failNode(diag.AmbiguousText, n, "%s has a quote that nothing opens or closes")
	case startsOtherQuote(n.Text) && (r.followsQuotedKey(n.Span.Start) || r.inJSON() && strings.Contains(n.Text, `"`)):
		r.failNode(diag.AmbiguousText, n, "the marks in %s may be its quotes, or a part of the text")
	case in == keySlot:
		n.Text = r.unescapeMarkdown(n.Text, n.Span, in)
	case r.mayBeItems(n):
		r.failNode(diag.AmbiguousText, n, "%s may be one item, or several")
	case r.inJSON() && isComputed(n.Text), r.followsQuotedKey(n.Span.Start) && isStandIn(n.Text), n.Is(tree.HasColon) && holdsEntries(n.Text):
		n.Marks |= tree.NeedsType
	default:
		n.Text = r.unescapeMarkdown(n.Text, n.Span, in)
	}
}

// followsQuotedKey reports whether pos is at the value of a key in double quotes, or at the first item of that.
// Its writer then writes JSON, and would put text in quotes too.
func (r *Reader) followsQuotedKey(pos int) bool {
	before := strings.TrimRight(r.src[:pos], " [")
	return strings.HasSuffix(before, `":`) || strings.HasSuffix(before, `"`+wideColon)
}

// startsOtherQuote reports whether text starts with a mark that quotes in some language, and opens no string.
func startsOtherQuote(text string) bool {
	return lex.HasAnyPrefix(text, "`", "«", "»", "「", "『", "＂")
}

// mayBeItems reports whether n, which ends at pos, is all of a list and has a full-width comma.
func (r *Reader) mayBeItems(n *tree.Node) bool {
	alone := r.latest() == nil && r.src[r.pos] == ']'
	return alone && strings.ContainsAny(n.Text, "，、") && !startsWord(lex.TrimLeadingBlanks(r.src[r.pos+1:])) // unlike a tag before text
}

// isStandIn reports whether a writer of JSON left text unquoted because it is no text.
func isStandIn(text string) bool {
	first, rest, _ := strings.Cut(text, " ")
	return isConstant(first) && prose.IsChoice(lex.FirstWord(rest)) || standIn.MatchString(text)
}

var standIn = regexp.MustCompile(`^(` + strings.Join([]string{
	`(?i:str|string|int|integer|float|number|bool|boolean)( (between|from) \d.*)?`, // a type, perhaps with its range
	`<[^<>]*>`, `\$\pL\w*`, `[\w.]+\(.*\)`, `\w+ \+ \w+`, // a placeholder or an expression
	`\w+ ?\| ?\w.*`,                 // alternatives
	`\d+/\d+`, `[０-９．]+`, `−[\d.]+`, // a number that JSON cannot read
}, "|") + `)$`)

// constants are the words of programs for which JSON has no value.
var constants = []string{"NaN", "Infinity", "-Infinity", "undefined", "Undefined", "Nil", "Inf"}

// isComputed reports whether unquoted text in JSON is likelier a program's
// expression or constant, or several without commas, than text.
func isComputed(text string) bool {
	first, _, either := strings.Cut(text, "|")
	if either && first != "" && !isText(lex.TrimBlanks(first)) || strings.HasPrefix(text[1:], `"`) { // true|false, f"x"
		return true
	}
	end := strings.IndexAny(text, " *;")
	if end <= 0 {
		return slices.Contains(constants, text)
	}
	rest := strings.TrimLeft(text[end:], " ")
	arithmetic := tree.KindOf(text[:end]) == tree.Number && (lex.IsDigit(rest[0]) || lex.IsOneOf(rest[0], "*+-/;"))
	return arithmetic || isConstant(text[:end]) && isConstant(rest)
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
