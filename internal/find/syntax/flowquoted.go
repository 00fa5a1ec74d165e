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

// flowQuoted reads a string in quotes of one character.
func (r *Reader) flowQuoted(q *quoting, in slot) *tree.Node {
	start := r.pos
	r.singleQuotes = r.singleQuotes || r.escapesAsPython(q.opener)
	end := r.soundEnd(in)
	if end > 0 {
		r.pos = end
		return r.quotedText(start, end, keepBreaks)
	}
	from := start + utf8.RuneLen(q.opener)
	closer, closed := r.findCloser(q, in)
	if !closed {
		return r.unfinishedString(start, unescapeSoFar(r.src[from:]))
	}
	r.pos = closer.End
	body := r.src[from:closer.Start]
	switch last, _ := utf8.DecodeRuneInString(r.src[closer.Start:closer.End]); {
	case closer.End == closer.Start:
		r.repair(diag.MissingQuote, start, r.pos)
	case last != q.opener, isCurly(last):
		r.repair(q.repairFor(last), start, r.pos)
	case r.escapesAsPython(q.opener) && strings.Contains(body, `\`):
		r.repair(diag.PythonLiteral, start, r.pos)
	default:
		return r.quotedText(start, r.pos, keepBreaks)
	}
	return r.escapedText(start, r.pos, strings.ReplaceAll(body, "\r\n", "\n"))
}

// escapesAsPython reports whether a backslash escapes after that quote, though in YAML it would not.
func (r *Reader) escapesAsPython(opener rune) bool { return opener == '\'' && r.inJSON() }

// soundEnd returns the end of the string at pos if that is as YAML and JSON say, and otherwise 0.
func (r *Reader) soundEnd(in slot) int {
	text := r.src[r.pos:]
	if !lex.IsQuote(text[0]) {
		return 0
	}
	closer := closingQuote(text, 0)
	end := r.pos + closer + 1
	if closer < 0 || r.escapesAsPython(rune(text[0])) && strings.Contains(text[:closer], `\`) ||
		!r.endsString(end-1, end, in) || runsIntoQuote(r.src[end:]) {
		r.scanned(searched(text, closer))
		return 0
	}
	return end
}

// endsString reports whether what follows the quote in [quote, after) shows it to
// be the end of its string.
func (r *Reader) endsString(quote, after int, in slot) bool {
	next := r.skipBlanks(after)
	rest := r.src[next:]
	if rest == "" {
		return true
	}
	switch c, _ := lex.FirstNarrow(rest); c {
	case ':', ',', '}', ']', '\r', '\n':
		return true
	case '=':
		return in == keySlot
	case ')':
		return r.inParentheses()
	case '"', '\'':
		return in == keySlot || next > after && !lex.EndsWithAny(r.src[:quote], "(=") // unlike in split(" ")
	case '\\':
		return r.startsEscapedBreak(rest)
	case '#':
		return next > after
	case '/':
		return startsSlashComment(rest) && !opensPhrase(r.src, quote)
	case '<', '`':
		return r.startsMarker(rest) || strings.HasPrefix(rest, "```")
	}
	size := wideSpace(rest)
	return size > 0 && next-quote < maxKeyBytes && r.endsString(quote, next+size, in)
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
	start := r.pos
	text := r.src[start+len(escapedQuote):]
	escaped := false // by a backslash of the inner JSON, which is written as two
	for i := 0; i < len(text); i++ {
		if strings.HasPrefix(text[i:], escapedQuote) && !escaped {
			r.pos += i + 2*len(escapedQuote)
			r.repair(diag.Backslash, start, r.pos)
			body, has := unescape(text[:i], false)
			if has.invalid || has.broken {
				r.failMixedEscapes(start, r.pos)
			}
			return r.escapedText(start, r.pos, body)
		}
		if text[i] == '"' {
			r.failEndless(start, start+len(escapedQuote)+i)
			return r.scalar(tree.String, tree.Exact, start, start+len(escapedQuote), "")
		}
		escaped = strings.HasPrefix(text[i:], `\\`) && !escaped
		if text[i] == '\\' {
			i++
		}
	}
	return r.unfinishedString(start, "")
}
