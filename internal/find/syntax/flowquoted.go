package syntax

import (
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

const (
	tripleQuote  = `"""`
	escapedQuote = `\"`
)

// flowScalar reads the key or scalar value at pos, inside brackets.
func (r *Reader) flowScalar(in slot) *tree.Node {
	start, rest := r.pos, r.src[r.pos:]
	if text, ok := loneString(rest); ok {
		r.pos += len(text) + len(`""`)
		return r.scalar(tree.String, tree.Exact, start, r.pos, text)
	}
	if text := loneToken(rest); text != "" {
		if kind := tree.KindOf(text); kind != tree.String {
			r.pos += len(text)
			return r.scalar(kind, tree.Plain, start, r.pos, text)
		}
	}
	switch q := quotingOf(rest); {
	case strings.HasPrefix(rest, tripleQuote), r.inJSON() && strings.HasPrefix(rest, "'''"):
		return r.delimited(rest[:len(tripleQuote)])
	case q != nil:
		return r.flowQuoted(q, in)
	case r.notation == python && lex.HasAnyPrefix(rest, `r"`, "r'"):
		return r.rawString()
	case strings.HasPrefix(rest, escapedQuote) && !r.followsQuote():
		return r.escapedTwice()
	case rest[0] == '<' && r.Markers.QuoteAt(rest) != "":
		return r.delimited(r.Markers.QuoteAt(rest))
	}
	return r.flowPlain(in)
}

// endsLoneString marks the bytes at which a string in double quotes ends, or needs more than copying.
var endsLoneString = [256]bool{'"': true, '\\': true, '\n': true}

// loneString returns the text in double quotes that rest starts with, if it has no escape or line
// break and the usual punctuation follows it. Most strings are written so, and need no closer look.
func loneString(rest string) (text string, ok bool) {
	if rest[0] != '"' {
		return "", false
	}
	end := 1
	for end < len(rest) && !endsLoneString[rest[end]] {
		end++
	}
	if end+1 >= len(rest) || rest[end] != '"' {
		return "", false
	}
	switch rest[end+1] {
	case ':', '}', ']', '\n':
		return rest[1:end], true
	case ',':
		return rest[1:end], !runsIntoQuote(rest[end+1:])
	}
	return "", false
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

// flowQuoted reads a string in quotes of one character.
func (r *Reader) flowQuoted(q *quoting, in slot) *tree.Node {
	start, from := r.pos, r.pos+utf8.RuneLen(q.opener)
	asPython := q.opener == '\'' && r.inJSON() // a backslash escapes, though in YAML it would not
	r.singleQuotes = r.singleQuotes || asPython
	if end := r.soundEnd(in, asPython); end > 0 {
		r.pos = end
		return r.quotedText(start, end, keepBreaks)
	}
	closer, closed := r.findCloser(q, in)
	if !closed {
		return r.unfinishedString(start, unescapeSoFar(r.src[from:]))
	}
	r.pos = closer.End
	body := r.src[from:closer.Start]
	switch last, size := utf8.DecodeRuneInString(closer.In(r.src)); {
	case size == 0:
		r.repair(diag.MissingQuote, start, r.pos)
	case last != q.opener, isCurly(last):
		r.repair(q.repairFor(last), start, r.pos)
	case asPython && strings.Contains(body, `\`):
		r.repair(diag.PythonLiteral, start, r.pos)
	default:
		return r.quotedText(start, r.pos, keepBreaks)
	}
	return r.escapedText(start, r.pos, strings.ReplaceAll(body, "\r\n", "\n"))
}

// soundEnd returns the end of the string at pos if that is as YAML and JSON say, and otherwise 0.
func (r *Reader) soundEnd(in slot, asPython bool) int {
	text := r.src[r.pos:]
	if !lex.IsQuote(text[0]) {
		return 0
	}
	closer := closingQuote(text, 0)
	asYAML := closer > 0 && (!asPython || !strings.Contains(text[:closer], `\`))
	if asYAML && r.endsString(diag.SpanAt(r.pos+closer, 1), in) && !runsIntoQuote(text[closer+1:]) {
		return r.pos + closer + 1
	}
	r.scanned(searched(text, closer))
	return 0
}

// endsString reports whether what follows the quote shows it to be the end of its string.
func (r *Reader) endsString(quote diag.Span, in slot) bool {
	rest := r.src[r.skipBlanks(quote.End):]
	spaced := len(rest) < len(r.src)-quote.End
	switch c, _ := lex.FirstNarrow(rest); c {
	case ':', ',', '}', ']', '\r', '\n':
		return true
	case '=':
		return in == keySlot
	case ')':
		return r.inParentheses()
	case '"', '\'':
		return in == keySlot || spaced && !lex.EndsWithAny(r.src[:quote.Start], "(=") // unlike in split(" ")
	case '\\':
		return r.startsEscapedBreak(rest)
	case '#':
		return spaced
	case '/':
		return startsSlashComment(rest) && !opensPhrase(r.src, quote.Start)
	case '<', '`':
		return r.endsData(rest)
	}
	if rest == "" || spaced && r.startsArgument(rest) {
		return true
	}
	quote.End = len(r.src) - len(rest) + wideSpace(rest)
	return wideSpace(rest) > 0 && quote.End-quote.Start < maxKeyBytes && r.endsString(quote, in)
}

// delimited reads a string between two marks that are longer than a quote.
func (r *Reader) delimited(mark string) *tree.Node {
	start := r.pos
	body, rest, closed := strings.Cut(r.src[start+len(mark):], mark)
	r.pos = len(r.src) - len(rest)
	body = strings.ReplaceAll(body, "\r\n", "\n")
	switch token := !lex.IsQuote(mark[0]); {
	case !closed && token:
		return r.unfinishedString(start, body)
	case !closed:
		return r.unfinishedString(start, unescapeSoFar(body))
	case token:
		r.repair(diag.Token, start, start+len(mark))
		return r.scalar(tree.String, tree.Exact, start, r.pos, body)
	}
	r.repair(diag.PythonLiteral, start, r.pos)
	return r.escapedText(start, r.pos, body)
}

// followsQuote reports whether a double quote stands before the region on its line. Escaped
// JSON is then the content of a string, and not data.
func (r *Reader) followsQuote() bool {
	if len(r.pending) > 0 {
		return false // the first entry has settled that
	}
	last := strings.LastIndexAny(r.src[:r.Start], "\"\n")
	r.scanned(r.Start - last)
	return last >= 0 && r.src[last] == '"'
}

// escapedTwice reads \"a string\" of JSON that was escaped as if it stood within a string itself.
func (r *Reader) escapedTwice() *tree.Node {
	const twice = len(`\\\\`) // the backslashes that then stand for one
	start, from := r.pos, r.pos+len(escapedQuote)
	end := lex.NextByte(r.src, from, '"')
	for end < len(r.src) && finalBackslashes(r.src[:end])%twice == len(`\\\`) { // a quote within the string
		end = lex.NextByte(r.src, end+1, '"')
	}
	switch {
	case end == len(r.src):
		return r.unfinishedString(start, "")
	case !endsInEscape(r.src[:end]):
		r.failEndless(start, end)
		return r.scalar(tree.String, tree.Exact, start, from, "")
	}
	r.pos = end + 1
	r.repair(diag.Backslash, start, r.pos)
	body, has := unescape(r.src[from:end-1], false)
	if has&(invalid|broken) != 0 {
		r.failMixedEscapes(start, r.pos)
	}
	return r.escapedText(start, r.pos, body)
}
