package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A quoting is one way to put a string in quotes.
type quoting struct {
	opener   rune
	closers  string
	mistaken string // what a model closes it with when it loses track
}

// quotings has every quote that opens a string. All but the first two are repairs.
var quotings = []quoting{
	{'"', `"`, `”“'`},
	{'\'', `'`, `’"`},
	{'“', `”“"`, ""},
	{'”', `”“"`, ""},
	{'‘', `’'`, ""},
	{'„', `“”"`, ""},
}

// quotingOf returns the quoting that text starts with, or nil.
func quotingOf(text string) *quoting {
	first, _ := utf8.DecodeRuneInString(text)
	for i := range quotings {
		if quotings[i].opener == first {
			return &quotings[i]
		}
	}
	return nil
}

func startsQuote(text string) bool { return quotingOf(text) != nil }

// isCurly reports whether c is a quote that neither YAML nor JSON knows.
func isCurly(c rune) bool { return c >= utf8.RuneSelf }

// quotedBody returns what stands between the quotes around text, if they are not two of the
// same straight kind and neither is paired with a quote within. The code is that of the repair.
func quotedBody(text string) (body string, code diag.RepairCode, ok bool) {
	q := quotingOf(text)
	closer, size := utf8.DecodeLastRuneInString(text)
	if q == nil || len(text) == size || closer == q.opener && !isCurly(closer) || !strings.ContainsRune(q.closers+q.mistaken, closer) {
		return "", "", false
	}
	body = text[utf8.RuneLen(q.opener) : len(text)-size]
	return body, q.repairFor(closer), !strings.ContainsRune(body, q.opener) && !closesPhrase(body, closer)
}

// curlyBody is quotedBody for a key or value of a block that starts with a curly quote. Low quotes
// do not count: German sets titles in them, and no model delimits a YAML value so.
func curlyBody(text string) (body string, ok bool) {
	if text == "" || text[0] < utf8.RuneSelf || strings.HasPrefix(text, "„") {
		return "", false
	}
	body, _, ok = quotedBody(text)
	return body, ok
}

// repairFor returns the repair of a string that closes with a quote that YAML does not expect.
func (q *quoting) repairFor(closer rune) diag.RepairCode {
	if isCurly(q.opener) || isCurly(closer) {
		return diag.CurlyQuote
	}
	return diag.MissingQuote
}

// closesPhrase reports whether a quote that follows text may pair with one in it.
func closesPhrase(text string, quote rune) bool {
	for i, c := range text {
		q := quotingOf(text[i:])
		if q != nil && strings.ContainsRune(q.closers, quote) && !isApostrophe(text, i) && (c != '"' || quote == '"') {
			return true
		}
	}
	return false
}

// opensPhrase reports whether the quote at i looks like the start of a quotation.
func opensPhrase(text string, i int) bool {
	return lex.IsOneOf(text[i-1], " \t\n=([{:>/") && i+1 < len(text) && !lex.IsBlank(text[i+1])
}

// isApostrophe reports whether the quote at i is a single one that is escaped or within a word.
func isApostrophe(text string, i int) bool {
	quote, size := utf8.DecodeRuneInString(text[i:])
	inWord := endsInWord(text[:i]) && startsWord(text[i+size:])
	return (quote == '\'' || quote == '’') && (inWord || strings.HasSuffix(text[:i], `\`))
}

func startsWord(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return isWordRune(first)
}

func endsInWord(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(text)
	return isWordRune(last)
}

func isWordRune(c rune) bool {
	return c == '_' || unicode.In(c, unicode.Letter, unicode.Digit, unicode.Mark)
}

func isNameRune(c rune) bool { return c == '-' || isWordRune(c) }

// hasStrayQuote reports whether plain text has a quote of that kind that is not part of a
// quoted phrase, or that closes a key.
func hasStrayQuote(text string, quote byte) bool {
	inPhrase := false
	for i := range len(text) {
		if text[i] != quote || isApostrophe(text, i) {
			continue
		}
		opens := i > 0 && (opensPhrase(text, i) || startsWord(text[i+1:]))
		if !inPhrase && !opens || inPhrase && strings.HasPrefix(lex.TrimLeadingBlanks(text[i+1:]), ":") {
			return true
		}
		inPhrase = !inPhrase
	}
	return inPhrase
}

// endsInStrayQuote reports whether text ends in a quote that nothing in it opens.
func endsInStrayQuote(text string) bool {
	text = lex.TrimBlanks(text)
	return lex.EndsWithAny(text, `"'`) && hasStrayQuote(text, text[len(text)-1])
}

// closingQuote returns the offset of the quote that, by YAML's rules, closes the
// one that text starts with. It searches after offset from, and returns -1 for none.
func closingQuote(text string, from int) int {
	quote := text[0]
	for i := from + 1; ; i++ {
		length := strings.IndexByte(text[i:], quote)
		switch i += length; {
		case length < 0:
			return -1
		case quote == '"' && text[i-1] == '\\' && endsInEscape(text[:i]):
		case strings.HasPrefix(text[i:], "''"):
			i++
		default:
			return i
		}
	}
}

// A breakRule says what becomes of the raw line breaks in a quoted string.
type breakRule uint8

const (
	foldBreaks breakRule = iota // as YAML says
	keepBreaks                  // as a writer of JSON means them
)

// quotedText returns the string whose quotes are the first and last byte of the span.
func (r *Reader) quotedText(start, end int, breaks breakRule) *tree.Node {
	body := r.src[start+1 : end-1]
	quote := r.src[start]
	if strings.IndexByte(body, '\n') >= 0 {
		if breaks == keepBreaks {
			r.repair(diag.LineBreak, start, end)
			body = strings.ReplaceAll(body, "\r\n", "\n")
		} else {
			body = foldQuoted(body, quote)
		}
	}
	if quote == '"' {
		return r.escapedText(start, end, body)
	}
	if strings.IndexByte(body, '\'') >= 0 {
		body = strings.ReplaceAll(body, "''", "'")
		if strings.Contains(body, `\'`) && closingQuote(r.src[start:end], 0) < end-start-1 { // YAML would have ended it there
			r.repair(diag.Backslash, start, end)
			body = strings.ReplaceAll(body, `\'`, "'")
		}
	}
	return r.scalar(tree.String, tree.Exact, start, end, body)
}

// foldQuoted folds the lines of a quoted string: a break becomes a space, and an
// empty line a break. In double quotes a final backslash joins two lines.
func foldQuoted(body string, quote byte) string {
	lines := strings.Split(body, "\n")
	var b strings.Builder
	gap := ""
	for i, text := range lines {
		text = strings.TrimSuffix(text, "\r")
		if i > 0 {
			text = lex.TrimLeadingBlanks(text)
		}
		last := i == len(lines)-1
		if i > 0 && text == "" && !last {
			b.WriteByte('\n')
			gap = ""
			continue
		}
		b.WriteString(gap)
		gap = " "
		switch trimmed := lex.TrimBlanks(text); {
		case last:
		case quote != '"' || !endsInEscape(trimmed):
			text = trimmed
		case trimmed == text:
			text, gap = text[:len(text)-1], ""
		default:
			text = text[:len(trimmed)+1] // an escaped blank
		}
		b.WriteString(text)
	}
	return b.String()
}

func finalBackslashes(text string) int { return len(text) - len(strings.TrimRight(text, `\`)) }

// endsInEscape reports whether text ends in a backslash that is not itself escaped.
func endsInEscape(text string) bool { return finalBackslashes(text)%2 == 1 }

// textSoFar returns what the body of a string in block YAML says, as far as it goes.
func textSoFar(quote byte, body string) string {
	if quote == '\'' {
		return strings.ReplaceAll(body, "''", "'")
	}
	return unescapeSoFar(body)
}
