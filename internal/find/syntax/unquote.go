package syntax

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// closingQuote returns the offset of the quote that, by YAML's rules, closes the
// one that text starts with. It searches after offset from, and returns -1 for none.
func closingQuote(text string, from int) int {
	quote := text[0]
	for i := from + 1; i < len(text); i++ {
		length := strings.IndexByte(text[i:], quote)
		if length < 0 {
			break
		}
		switch i += length; {
		case quote == '"' && text[i-1] == '\\' && endsInEscape(text[:i]):
		case quote == '\'' && i+1 < len(text) && text[i+1] == quote: // doubled
			i++
		default:
			return i
		}
	}
	return -1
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
	return r.scalar(tree.String, tree.Exact, start, end, r.singleQuoted(start, end, body))
}

// singleQuoted reads what stood between single quotes, where only a quote needs escaping.
func (r *Reader) singleQuoted(start, end int, body string) string {
	if strings.IndexByte(body, '\'') < 0 {
		return body
	}
	body = strings.ReplaceAll(body, "''", "'")
	if closingQuote(r.src[start:end], 0) < end-start-1 && strings.Contains(body, `\'`) {
		r.repair(diag.Backslash, start, end)
		body = strings.ReplaceAll(body, `\'`, "'")
	}
	return body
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

// endsInEscape reports whether text ends in a backslash that is not itself escaped.
func endsInEscape(text string) bool { return (len(text)-len(strings.TrimRight(text, `\`)))%2 == 1 }

// textSoFar returns what the body of a string in block YAML says, as far as it goes.
func textSoFar(quote byte, body string) string {
	if quote == '\'' {
		return strings.ReplaceAll(body, "''", "'")
	}
	return unescapeSoFar(body)
}
