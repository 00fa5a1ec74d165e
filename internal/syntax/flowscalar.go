package syntax

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
)

// The quotation marks of Python and of Gemma models.
const (
	tripleQuote = `"""`
	tokenQuote  = `<|"|>`
)

// flowScalar reads the key or scalar value at pos, inside brackets.
func (r *Reader) flowScalar(isKey bool) *Node {
	switch rest := r.src[r.pos:]; {
	case strings.HasPrefix(rest, tripleQuote), strings.HasPrefix(rest, "'''") && r.dialect == python:
		return r.delimited(rest[:3])
	case isQuote(rest[0]):
		return r.flowQuoted(isKey)
	case r.dialect == python && (strings.HasPrefix(rest, `r"`) || strings.HasPrefix(rest, "r'")):
		return r.rawString()
	case strings.HasPrefix(rest, tokenQuote):
		return r.delimited(tokenQuote)
	case strings.HasPrefix(rest, "“"), strings.HasPrefix(rest, "”"), strings.HasPrefix(rest, "‘"):
		return r.curlyQuoted(isKey)
	}
	return r.flowPlain(isKey)
}

// delimited reads a string between two marks that are longer than a quote.
func (r *Reader) delimited(mark string) *Node {
	start := r.pos
	body, rest, closed := strings.Cut(r.src[start+len(mark):], mark)
	r.pos = len(r.src) - len(rest)
	if !closed {
		return r.unfinishedString(start, body)
	}
	if body = strings.ReplaceAll(body, "\r\n", "\n"); mark == tokenQuote {
		r.repair(diag.Token, start, start+len(mark))
		return r.scalar(String, Exact, start, r.pos, body)
	}
	r.repair(diag.PythonLiteral, start, r.pos)
	return r.escapedText(start, r.pos, body)
}

// rawString reads Python's r"…", in which a backslash is text.
func (r *Reader) rawString() *Node {
	start := r.pos
	text := r.src[start+1:]
	for i := 1; i < len(text); i++ {
		if text[i] == '\\' {
			i++
		} else if text[i] == text[0] {
			r.pos += i + len(`r"`)
			return r.scalar(String, Exact, start, r.pos, text[1:i])
		}
	}
	return r.unfinishedString(start, "")
}

func (r *Reader) unfinishedString(start int, body string) *Node {
	r.pos = len(r.src)
	r.fail(diag.Unfinished, start, start+1, "the data ends inside the string that starts here")
	text, _ := unescape(strings.TrimSuffix(body, `\`))
	return r.scalar(String, Exact, start, r.pos, text)
}

// flowQuoted reads a string in straight quotes.
func (r *Reader) flowQuoted(isKey bool) *Node {
	start := r.pos
	text := r.src[start:]
	closer := closingQuote(text, 0)
	if text[0] == '\'' && r.floor < 0 || closer < 0 || !r.endsString(start+closer, start+closer+1, isKey) {
		if n := r.curlyClosed(start, closer, isKey); n != nil {
			return n
		}
		if closer = r.lastQuote(text, isKey); closer < 0 {
			return r.unfinishedString(start, text[1:])
		}
	}
	r.pos = start + closer + 1
	if body := text[1:closer]; text[0] == '\'' && r.floor < 0 && strings.Contains(body, `\`) {
		r.repair(diag.PythonLiteral, start, r.pos)
		return r.escapedText(start, r.pos, strings.ReplaceAll(body, "\r\n", "\n"))
	}
	return r.quotedText(start, r.pos, true)
}

// lastQuote finds the end of a string that has unescaped quotes in it, or returns -1.
// A quote that opens a phrase is paired with the next, which so cannot be the end.
func (r *Reader) lastQuote(text string, isKey bool) int {
	start, quote := r.pos, text[0]
	inner, inPhrase := false, false
	for i := 1; i < len(text) && r.problem == nil; i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '\n' && inner:
			r.fail(diag.AmbiguousText, start, start+i, "there is no telling where this quoted text ends")
			return i - 1
		case c != quote:
		case quote == '\'' && !inPhrase && strings.HasPrefix(text[i+1:], "'"):
			i++
		case !inPhrase && r.endsString(start+i, start+i+1, isKey):
			if inner {
				r.repair(diag.InnerQuote, start, start+i+1)
			}
			return i
		case isKey && !isApostrophe(text, i), strings.HasPrefix(strings.TrimLeft(text[i+1:], " "), ":") && !startsJSON(text[1:]):
			r.fail(diag.AmbiguousText, start, start+i+1, "this quoted text seems to run on into the next key")
			return i
		default:
			inner = true
			inPhrase = isApostrophe(text, i) == inPhrase && (inPhrase || i == 1 || opensPhrase(text, i) || text[i-1] == ',')
		}
	}
	return -1
}

func startsJSON(text string) bool {
	return strings.HasPrefix(text, `{"`) || strings.HasPrefix(text, `[{"`)
}

// endsString reports whether what follows the quote in [quote, after) shows it to
// be the end of its string.
func (r *Reader) endsString(quote, after int, isKey bool) bool {
	next := r.skipBlanks(after)
	if next == len(r.src) {
		return true
	}
	switch c := r.src[next]; c {
	case ':', ',', '}', ']', '\r', '\n':
		return true
	case '=':
		return isKey
	case ')':
		return r.open[len(r.open)-1].closer == ')'
	case '"', '\'', '#':
		return next > after || isKey && c != '#'
	case '/':
		return (strings.HasPrefix(r.src[next:], "//") || strings.HasPrefix(r.src[next:], "/*")) && !opensPhrase(r.src, quote)
	case '<', '`':
		return r.startsMarker(r.src[next:]) || strings.HasPrefix(r.src[next:], "```")
	}
	return false
}

// curlyClosed reads a string that opens with a straight quote and closes with a
// curly one, before the straight quote at offset limit. It returns nil for any other.
func (r *Reader) curlyClosed(start, limit int, isKey bool) *Node {
	if limit < 0 || r.src[start] != '"' {
		return nil
	}
	body, _, found := strings.Cut(r.src[start+1:start+limit], "”")
	end := start + 1 + len(body) + len("”")
	if !found || strings.Contains(body, "“") || !r.endsString(end-len("”"), end, isKey) {
		return nil
	}
	r.pos = end
	r.repair(diag.CurlyQuote, start, end)
	return r.escapedText(start, end, body)
}

// curlyQuoted reads a string that opens with a curly quote.
func (r *Reader) curlyQuoted(isKey bool) *Node {
	start := r.pos
	from := start + len("“")
	closers, depth := `”“"`, 0
	if strings.HasPrefix(r.src[start:], "‘") {
		closers = "’'"
	}
	for i, c := range r.src[from:] {
		end := from + i + len(string(c))
		switch {
		case c == '\n':
			r.pos = end
			r.fail(diag.Unclosed, start, from, "this quote is not closed on its line")
			return r.scalar(String, Exact, start, end, "")
		case !strings.ContainsRune(closers, c) || r.src[from+i-1] == '\\':
		case depth == 0 && r.endsString(from+i, end, isKey):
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

// flowPlain reads a key or value that has no quotes.
func (r *Reader) flowPlain(isKey bool) *Node {
	start := r.pos
	n := r.scalar(String, Plain, start, start, "")
	r.leaveToYAML(!isWordByte(r.src[start]) && (r.startsFullYAML(r.src[start:]) || isKey && strings.HasPrefix(r.src[start:], "<<:")))
	n.Text = trimBlanks(r.src[start:r.flowPlainEnd(n, isKey)])
	n.Span.End = start + len(n.Text)
	n.Kind, r.pos = KindOf(n.Text), n.Span.End
	switch {
	case n.Text == "":
		r.failAtToken(diag.UnexpectedText, "expected a value before %s")
	case strings.HasPrefix(n.Text, "...") && !strings.HasPrefix(n.Text, ".../"), strings.HasPrefix(n.Text, "…"):
		r.fail(diag.Ellipsis, start, r.pos, "... stands for data that was left out")
	case n.Text == "None" && !isKey:
		n.Kind = Null
		r.repair(diag.PythonLiteral, start, r.pos)
	case n.Kind != String:
	case r.pos == len(r.src):
		// The text ends here, and the collection reports that.
	case r.dialect == python && !isKey:
		r.fail(diag.UnexpectedText, start, r.pos, "%s is an expression, not a value", diag.Quote(n.Text))
		r.problem.Hint = "give the value itself, with text in quotes"
	case strings.Count(n.Text, `"`)%2 == 1 || strings.HasPrefix(n.Text, `\"`):
		r.fail(diag.AmbiguousText, start, r.pos, "%s has a quote that nothing opens or closes", diag.Quote(n.Text))
	case isKey:
		r.markdown = r.markdown || strings.Contains(n.Text, `\_`)
		n.Text = r.unescapeMarkdown(n.Text, n.Span)
	case r.floor < 0 && isComputed(n.Text):
		n.Marks |= Unsure
	}
	if n.Text != "" && strings.IndexByte("*&!@%`#|>", n.Text[0]) >= 0 {
		r.repair(diag.SymbolInText, start, r.pos)
	}
	return n
}

// isComputed reports whether unquoted text in JSON is likelier a program's
// expression or constant, or numbers without commas, than text.
func isComputed(text string) bool {
	end := strings.IndexAny(text, " *;")
	if end <= 0 {
		return text == "NaN" || text == "Infinity" || text == "-Infinity" || text == "undefined"
	}
	rest := strings.TrimLeft(text[end:], " ")
	return KindOf(text[:end]) == Number && (isDigit(rest[0]) || strings.IndexByte("*+-/;", rest[0]) >= 0)
}

// flowPlainEnd finds the end of the plain scalar n, which starts at pos.
func (r *Reader) flowPlainEnd(n *Node, isKey bool) int {
	start, b := r.pos, &r.open[len(r.open)-1]
	inValue := !isKey && b.closer == '}'
	for i := start; i < len(r.src); i++ {
		switch c := r.src[i]; {
		case isWordByte(c):
		case c == ',' || c == ']' || c == '}' || c == '\n' || c == '\r' || c == b.closer || c == '=' && isKey && b.closer == ')':
			return i
		case c == ':' && i > start && r.endsFlowKey(i, isKey):
			if !inValue || !isText(firstWord(r.src[start:i])) || r.src[i-1] == '"' {
				return i
			}
			n.Marks |= HasColon
			r.repair(diag.ColonInText, i, i+1)
		case c == '(' || c == '{' && r.src[i-1] == '$':
			i = r.skipPair(i)
		case c == '{' || c == '[':
			return i
		case c == '"' && !isText(trimBlanks(r.src[start:i])) && isBlank(r.src[i-1]):
			return i // a missing comma
		case i > start && r.endsFlowPlain(start, i):
			return i
		}
	}
	return len(r.src)
}

func firstWord(text string) string {
	word, _, _ := strings.Cut(text, " ")
	return word
}

// endsFlowKey reports whether the colon at i ends a key. After a name in a key's
// place it needs no space.
func (r *Reader) endsFlowKey(i int, isKey bool) bool {
	if i+1 == len(r.src) || strings.IndexByte(" \t\r\n,]}", r.src[i+1]) >= 0 {
		return true
	}
	if !isKey || NameLength(r.src[r.pos:]) != i-r.pos || strings.HasPrefix(r.src[i:], "://") {
		return false
	}
	r.repair(diag.MissingSpace, i, i+1)
	return true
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
		if r.src[j] == opener {
			depth++
		} else if r.src[j] == closer {
			depth--
		}
		if depth == 0 {
			if strings.ContainsAny(r.src[i:j], ",:{[") {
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
		if r.src[i-1] == ' ' && !isBlank(r.src[i-2]) && isHashText(rest) && isText(r.src[start:i-1]) {
			r.repair(diag.HashInText, i, i+1)
			return false
		}
		return isBlank(r.src[i-1])
	case '/':
		comment := strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*")
		return comment && (!isText(trimBlanks(r.src[start:i])) || isBlank(r.src[i-1]) && strings.HasPrefix(rest[2:], " "))
	case '<':
		return r.startsMarker(rest)
	case '`':
		return strings.HasPrefix(rest, "```")
	}
	return false
}
