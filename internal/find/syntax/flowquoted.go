package syntax

import (
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

const tripleQuote = `"""`

// delimited reads a string between two marks that are longer than a quote.
func (r *Reader) delimited(mark string) *tree.Node {
	start := r.pos
	body, rest, closed := strings.Cut(r.src[start+len(mark):], mark)
	r.pos = len(r.src) - len(rest)
	if !closed {
		return r.unfinishedString(start, body)
	}
	body = strings.ReplaceAll(body, "\r\n", "\n")
	if !lex.IsQuote(mark[0]) {
		r.repair(diag.Token, start, start+len(mark))
		return r.scalar(tree.String, tree.Exact, start, r.pos, body)
	}
	r.repair(diag.PythonLiteral, start, r.pos)
	return r.escapedText(start, r.pos, body)
}

// rawString reads Python's r"…", in which a backslash is text.
func (r *Reader) rawString() *tree.Node {
	start := r.pos
	text := r.src[start+1:]
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case text[0]:
			r.pos += i + len(`r"`)
			return r.scalar(tree.String, tree.Exact, start, r.pos, text[1:i])
		}
	}
	return r.unfinishedString(start, "")
}

// unfinishedString refuses a string that the text ends in, and returns as much as there is of it.
func (r *Reader) unfinishedString(start int, body string) *tree.Node {
	r.pos = len(r.src)
	r.fail(diag.Unfinished, start, start+1, "the data ends inside the string that starts here")
	text, _ := unescape(strings.TrimSuffix(body, `\`))
	return r.scalar(tree.String, tree.Exact, start, r.pos, text)
}

// flowQuoted reads a string in straight quotes.
func (r *Reader) flowQuoted(in slot) *tree.Node {
	start := r.pos
	text := r.src[start:]
	asPython := text[0] == '\'' && r.inJSON() // so a backslash escapes, which in YAML it does not
	closer := closingQuote(text, 0)
	if asPython || closer < 0 { // the string may end well before where that search did
		r.scanned(searched(text, closer))
	}
	if asPython || closer < 0 || !r.endsString(start+closer, start+closer+1, in) {
		if n := r.curlyClosed(start, closer, in); n != nil {
			return n
		}
		closer = r.lastQuote(text, in)
	}
	if closer < 0 {
		return r.unfinishedString(start, text[1:])
	}
	r.pos = start + closer + 1
	if body := text[1:closer]; asPython && strings.Contains(body, `\`) {
		r.repair(diag.PythonLiteral, start, r.pos)
		return r.escapedText(start, r.pos, strings.ReplaceAll(body, "\r\n", "\n"))
	}
	return r.quotedText(start, r.pos, keepBreaks)
}

// lastQuote finds the end of a string that has unescaped quotes in it, or returns -1.
// A quote that opens a phrase is paired with the next, which so cannot be the end.
func (r *Reader) lastQuote(text string, in slot) int {
	start, quote := r.pos, text[0]
	inner, inPhrase := false, false
	for i := 1; i < len(text) && r.problem == nil; i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '\n' && inner:
			r.failEndless(start, start+i)
			return i - 1
		case c != quote:
		case quote == '\'' && !inPhrase && strings.HasPrefix(text[i+1:], "'"):
			i++
		case !inPhrase && r.endsString(start+i, start+i+1, in):
			if inner {
				r.repair(diag.InnerQuote, start, start+i+1)
			}
			return i
		case in == keySlot && !isApostrophe(text, i), closesKey(text, i):
			r.fail(diag.AmbiguousText, start, start+i+1, "this quoted text seems to run on into the next key")
			return i
		default:
			inner = true
			if !isApostrophe(text, i) {
				inPhrase = !inPhrase && (i == 1 || opensPhrase(text, i) || text[i-1] == ',')
			}
		}
	}
	return -1
}

// closesKey reports whether a colon follows the quote at i, in a string that does not hold JSON.
func closesKey(text string, i int) bool {
	return strings.HasPrefix(strings.TrimLeft(text[i+1:], " "), ":") && !lex.HasAnyPrefix(text[1:], `{"`, `[{"`)
}

// endsString reports whether what follows the quote in [quote, after) shows it to
// be the end of its string.
func (r *Reader) endsString(quote, after int, in slot) bool {
	next := r.skipBlanks(after)
	if next == len(r.src) {
		return true
	}
	switch r.src[next] {
	case ':', ',', '}', ']', '\r', '\n':
		return true
	case '=':
		return in == keySlot
	case ')':
		return r.innerBracket().closer == ')'
	case '"', '\'':
		return next > after || in == keySlot
	case '#':
		return next > after
	case '/':
		return startsSlashComment(r.src[next:]) && !opensPhrase(r.src, quote)
	case '<', '`':
		return r.startsMarker(r.src[next:]) || strings.HasPrefix(r.src[next:], "```")
	}
	return false
}

// curlyClosed reads a string that opens with a straight quote and closes with a
// curly one, before the straight quote at offset limit. It returns nil for any other.
func (r *Reader) curlyClosed(start, limit int, in slot) *tree.Node {
	if limit < 0 || r.src[start] != '"' {
		return nil
	}
	body, _, found := strings.Cut(r.src[start+1:start+limit], "”")
	end := start + 1 + len(body) + len("”")
	if !found || strings.Contains(body, "“") || !r.endsString(end-len("”"), end, in) {
		return nil
	}
	r.pos = end
	r.repair(diag.CurlyQuote, start, end)
	return r.escapedText(start, end, body)
}

// curlyQuoted reads a string that opens with a curly quote.
func (r *Reader) curlyQuoted(in slot) *tree.Node {
	start := r.pos
	from := start + len("“")
	closers, depth := `”“"`, 0
	if strings.HasPrefix(r.src[start:], "‘") {
		closers = "’'"
	}
	for i, c := range r.src[from:] {
		end := from + i + utf8.RuneLen(c)
		switch {
		case c == '\n':
			r.pos = end
			r.fail(diag.Unclosed, start, from, "this quote is not closed on its line")
			return r.scalar(tree.String, tree.Exact, start, end, "")
		case !strings.ContainsRune(closers, c) || r.src[from+i-1] == '\\':
		case depth == 0 && r.endsString(from+i, end, in):
			r.pos = end
			r.repair(diag.CurlyQuote, start, end)
			return r.escapedText(start, end, r.src[from:from+i])
		case c == '“':
			depth++
		case c == '”':
			depth = max(0, depth-1)
		}
	}
	return r.unfinishedString(start, r.src[from:])
}
