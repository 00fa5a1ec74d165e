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
	if rest := r.src[start:]; !lex.IsWordByte(rest[0]) && r.startsFullFlow(rest) {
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

// loneToken returns the letters, digits and points that rest starts with, if a comma, a closer or a
// line break ends them. Most numbers and constants are written so, and need no closer look.
func loneToken(rest string) string {
	end := 0
	for end < len(rest) && inLoneToken[rest[end]] {
		end++
	}
	if end < len(rest) && (rest[end] == ',' || rest[end] == ']' || rest[end] == '}' || rest[end] == '\n') {
		return rest[:end]
	}
	return ""
}

var inLoneToken = asciiWhere(func(c byte) bool { return lex.IsNameByte(c) || c == '.' })

// asciiWhere returns the table of the ASCII characters that pass the test.
func asciiWhere(test func(c byte) bool) (table [256]bool) {
	for c := range byte(utf8.RuneSelf) {
		table[c] = test(c)
	}
	return table
}

// startsFullFlow is startsFullYAML inside brackets, where it covers the merge key too.
func (r *Reader) startsFullFlow(text string) bool {
	return r.startsFullYAML(text) || strings.HasPrefix(text, "<<:")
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
		r.fail(diag.AmbiguousText, n.Span.Start, n.Span.End, "%s has a quote that nothing opens or closes", diag.Quote(n.Text))
	case startsOtherQuote(n.Text) && (r.followsQuotedKey(n.Span.Start) || r.inJSON() && strings.Contains(n.Text, `"`)):
		r.fail(diag.AmbiguousText, n.Span.Start, n.Span.End, "the marks in %s may be its quotes, or a part of the text", diag.Quote(n.Text))
	case in == keySlot:
		n.Text = r.unescapeMarkdown(n.Text, n.Span, in)
	case r.mayBeItems(n):
		r.fail(diag.AmbiguousText, n.Span.Start, n.Span.End, "%s may be one item, or several", diag.Quote(n.Text))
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
	b := r.innerBracket()
	alone := b.kind == tree.List && len(r.pending) == b.first && r.src[r.pos] == ']'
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
	start, closer := r.pos, r.innerBracket().closer
	for i := start; i < len(r.src); i++ {
		switch c := r.src[i]; {
		case c >= utf8.RuneSelf:
			if r.endsAtWide(start, i, in) {
				return i
			}
		case lex.IsWordByte(c):
		case c == ',', c == ']', c == '}', c == '\n', c == '\r', c == ')' && r.inParentheses():
			return i
		case c == '=' && in == keySlot && closer == ')':
			return i
		case c == ':' && i > start && r.endsFlowKey(i, in):
			if in == keySlot || closer != '}' || r.innerBracket().kind == tree.List || !mayHoldColon(r.src[start:i]) {
				return i
			}
			n.Marks |= tree.HasColon
			r.repair(diag.ColonInText, i, i+1)
		case c == '(', c == '{' && r.src[i-1] == '$':
			i = r.skipPair(i)
		case lex.IsOpener(c):
			return i
		case lex.IsQuote(c) && lex.IsBlank(r.src[i-1]) && isConstant(lex.TrimBlanks(r.src[start:i])): // a missing comma
			return i
		case i > start && (r.problem != nil || r.endsFlowPlain(start, i)):
			return i
		}
	}
	return len(r.src)
}

// endsAtWide reports whether a full-width mark at i ends the plain scalar that began at start.
// Within text it is text, unless the collection is itself written with such marks.
func (r *Reader) endsAtWide(start, i int, in slot) bool {
	switch c, _ := lex.FirstNarrow(r.src[i:]); c {
	case ':', '=':
		return in == keySlot
	case ',', '}', ']', rune(r.innerBracket().closer):
		return r.innerBracket().wide || isConstant(r.src[start:i]) || startsQuote(lex.TrimLeadingBlanks(r.src[i+len("，"):]))
	}
	return wideSpace(r.src[i:]) > 0 && !isText(r.src[start:i]) && !startsWord(r.src[i+wideSpace(r.src[i:]):])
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
	const near = 256
	opener, closer, depth := r.src[i], byte(')'), 0
	if opener == '{' {
		closer = '}'
	}
	for j := i; j < min(len(r.src), i+near) && r.src[j] != '\n'; j++ {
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

// endsFlowPlain reports whether a comment or a marker starts at i, within the
// plain scalar that began at start.
func (r *Reader) endsFlowPlain(start, i int) bool {
	switch rest := r.src[i:]; rest[0] {
	case '#':
		if hashIsText(r.src[start:], i-start) {
			r.repair(diag.HashInText, i, i+1)
			return false
		}
		return lex.IsBlank(r.src[i-1])
	case '/':
		if !startsSlashComment(rest) {
			return false
		}
		spaced := lex.IsBlank(r.src[i-1]) && strings.HasPrefix(rest[len("//"):], " ") // unlike in a URL or a path
		return spaced || !isText(lex.TrimBlanks(r.src[start:i]))
	case '<', '`':
		marked := r.startsMarker(rest) || strings.HasPrefix(rest, "```")
		return marked && (r.Markers.QuoteAt(rest) != "" || !r.goesOnInBrackets(i) || !isText(lex.TrimBlanks(r.src[start:i])))
	case '\\':
		return !isText(r.src[start:i]) && (r.startsEscapedBreak(rest) || lex.StartsWithAny(rest[1:], "]}"))
	}
	return false
}

// goesOnInBrackets reports whether the text at pos runs up to a comma or a closer, as a
// plain value does. A marker within such a value is text.
func (r *Reader) goesOnInBrackets(pos int) bool {
	rest := r.src[pos:]
	end := strings.IndexAny(rest, ",[]{}\"\n")
	r.scanned(searched(rest, end))
	return end >= 0 && lex.StartsWithAny(strings.TrimLeft(rest[end:], " \t\r\n"), ",]}")
}
