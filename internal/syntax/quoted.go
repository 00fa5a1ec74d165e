package syntax

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
)

// opensPhrase reports whether the quote at i looks like the start of a quotation.
func opensPhrase(text string, i int) bool {
	return isOneOf(text[i-1], " \t\n=([{:>/") && i+1 < len(text) && !isBlank(text[i+1])
}

func isApostrophe(text string, i int) bool {
	return text[i] == '\'' && (text[i-1] == '\\' || i+1 < len(text) && isWordByte(text[i-1]) && isWordByte(text[i+1]))
}

// quoted reads a value that starts with a quote at start, on the current line.
func (r *Reader) quoted(start, parent int) *Node {
	l := &r.line
	text := r.src[start:l.end]
	closer := closingQuote(text, 0)
	switch triple := trimBlanks(text); {
	case len(triple) >= 2*len(tripleQuote) && strings.HasPrefix(triple, tripleQuote) && strings.HasSuffix(triple, tripleQuote) && strings.Count(triple, `"`) == 2*len(tripleQuote):
		r.pos = start
		n := r.delimited(tripleQuote)
		r.advance(l.next)
		return n
	case closer < 0:
		return r.quotedLines(start, parent)
	case r.endsValue(start+closer+1, l.end):
		return r.finishQuoted(start, start+closer+1)
	}
	return r.quotedInside(start, closer, parent)
}

func (r *Reader) finishQuoted(start, end int) *Node {
	n := r.quotedText(start, end, foldBreaks)
	_, next := r.lineEnd(end)
	r.advance(next)
	return n
}

// quotedInside reads a value that goes on after its second quote, at offset first.
// Either the outer quotes delimit it and the inner ones are text, or it merely
// starts with a quoted phrase and every quote is text.
func (r *Reader) quotedInside(start, first, parent int) *Node {
	l := &r.line
	text := r.src[start:l.end]
	if body, ok := strings.CutSuffix(trimBlanks(text), "''"); ok && text[0] == '\'' && (text[first-1] == '\\' || opensPhrase(text, first)) {
		r.repair(diag.InnerQuote, start, start+len(body)+len("''")) // the first of the two ends a phrase
		return r.finishQuoted(start, start+len(body)+len("''"))
	}
	quotes := innerQuotes(text, first)
	closed := len(quotes) > 0 && endsLine(strings.TrimPrefix(text[quotes[len(quotes)-1]+1:], ","))
	phrase := len(quotes) > 0 && !opensPhrase(text, quotes[0]) && (!closed || len(quotes) > 1 && len(quotes)%2 == 1 && opensPhrase(text, quotes[1]))
	switch {
	case phrase && startsEntry(text[quotes[0]+1:]):
		r.fail(diag.AmbiguousText, start+quotes[0]+1, l.end, "there seems to be a second key after the closing quote")
	case phrase && strings.Trim(text[quotes[0]+1:], ";,)]} \t") == "":
		r.fail(diag.AmbiguousText, start+quotes[0]+1, l.end, "this may be text after the closing quote, or stray punctuation")
	case phrase:
		n := r.plain(start, parent)
		r.repair(diag.InnerQuote, start, start+quotes[0]+1)
		return n
	case closed:
		end := start + quotes[len(quotes)-1] + 1
		r.endsValue(end, l.end)
		r.repair(diag.InnerQuote, start, end)
		return r.finishQuoted(start, end)
	case l.end == len(r.Text):
		r.fail(diag.Unfinished, start, l.end, "the reply ends inside a string")
	default:
		r.fail(diag.AmbiguousText, start, l.end, "there is no telling where this quoted text ends")
	}
	return r.scalar(String, Exact, start, l.end, text[1:])
}

// innerQuotes lists the quotes of a line from offset first on, without apostrophes,
// up to one that a comment follows.
func innerQuotes(text string, first int) []int {
	var quotes []int
	for i := first; i >= 0; i = closingQuote(text, i) {
		if isApostrophe(text, i) {
			continue
		}
		quotes = append(quotes, i)
		if rest := text[i+1:]; endsLine(rest) && !isHashText(trimLeadingBlanks(rest)+"#") {
			break
		}
	}
	return quotes
}

// startsEntry reports whether text, which follows a quoted phrase, is another key
// and its value rather than more words with a colon.
func startsEntry(text string) bool {
	rest := strings.TrimLeft(text, ", \t")
	if rest == "" || len(rest) == len(text) {
		return false
	}
	k := scanKey(rest)
	value := strings.TrimSpace(rest[k.value:])
	return k.name && (text[0] == ',' || strings.ContainsAny(rest[:k.end], `_"`) || KindOf(value) != String || isQuote(value[0])) &&
		!strings.HasPrefix(rest, "(")
}

// quotedLines reads a quoted string that does not close on its first line.
func (r *Reader) quotedLines(start, parent int) *Node {
	l := &r.line
	first := trimBlanks(r.src[start:l.end])
	if strings.HasSuffix(first, "”") && first[0] == '"' && !strings.Contains(first, "“") {
		r.repair(diag.CurlyQuote, start, start+len(first))
		n := r.escapedText(start, start+len(first), first[1:len(first)-len("”")])
		r.advance(l.next)
		return n
	}
	closer := closingQuote(r.src[start:], 0)
	end := len(r.src)
	if closer >= 0 {
		end = start + closer + 1
	}
	lineEnd, _ := r.lineEnd(end)
	sound := closer >= 0 && endsLine(strings.TrimPrefix(r.src[end:lineEnd], ","))
	switch stop, unindented := r.interruption(end, parent); {
	case stop.start == 0 && sound:
		if unindented {
			r.repair(diag.Indentation, start, end)
		}
		r.endsValue(end, lineEnd)
		return r.finishQuoted(start, end)
	case stop.start == 0 && closer >= 0:
		r.fail(diag.AmbiguousText, start, l.end, "there is no telling where this quoted text ends")
	case stop.kind == endLine:
		r.fail(diag.Unfinished, start, l.end, "the data ends inside a string")
	case !sound && stop.start == r.skipBlanks(l.next) && first[0] == '"' && len(first) > 1 && !strings.ContainsAny(first, `\#`) &&
		!strings.ContainsAny(first[len(first)-1:], "',`"):
		r.repair(diag.MissingQuote, start, start+len(first))
		r.advance(l.next)
		return r.scalar(String, Exact, start, start+len(first), first[1:])
	default:
		r.fail(diag.Unclosed, start, start+1, "this quote is not closed before the next key or item")
	}
	r.pos = l.end
	return r.scalar(String, Exact, start, end, r.src[start+1:end])
}

// interruption finds the first line below the current one, and before end, that
// ends the data or continues an open collection. Its start is 0 if there is none.
func (r *Reader) interruption(end, parent int) (stop line, unindented bool) {
	for r.scanLine(&stop, r.line.next); stop.start < end; r.scanLine(&stop, stop.next) {
		if stop.col > parent {
			continue
		}
		if stop.kind == endLine || r.resumesData(&stop) {
			return stop, unindented
		}
		unindented = true
	}
	return line{}, unindented
}
