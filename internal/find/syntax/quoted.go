package syntax

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// quoted reads a value that starts with a quote at start, on the current line.
func (r *Reader) quoted(start, parent int) *tree.Node {
	l := &r.line
	text := r.src[start:l.end]
	closer := closingQuote(text, 0)
	switch {
	case isTripleQuoted(lex.TrimBlanks(text)):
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

// isTripleQuoted reports whether text is one """string""" with no quote inside.
func isTripleQuoted(text string) bool {
	body, opened := strings.CutPrefix(text, tripleQuote)
	body, closed := strings.CutSuffix(body, tripleQuote)
	return opened && closed && !strings.Contains(body, `"`)
}

// finishQuoted returns the string in the span, and moves on to the line below its end.
func (r *Reader) finishQuoted(start, end int) *tree.Node {
	n := r.quotedText(start, end, foldBreaks)
	_, next := r.lineEnd(end)
	r.advance(next)
	return n
}

// quotedInside reads a value that goes on after its second quote, at offset first.
// Either the outer quotes delimit it and the inner ones are text, or it merely
// starts with a quoted phrase and every quote is text.
func (r *Reader) quotedInside(start, first, parent int) *tree.Node {
	l := &r.line
	text := r.src[start:l.end]
	if endsPhraseAndString(text, first) {
		end := start + len(lex.TrimBlanks(text))
		r.repair(diag.InnerQuote, start, end)
		return r.finishQuoted(start, end)
	}
	quotes := innerQuotes(text, first)
	switch {
	case startsWithPhrase(text, quotes):
		n := r.phraseText(start, start+quotes[0]+1, parent)
		if mark := markBetweenPhrases(text, quotes); mark == "|" {
			r.failAlternatives(start, n.Span.End)
		} else if mark != "" && text[quotes[0]+1] != '/' { // unlike the path "$A"/"$B"
			n.Marks |= tree.NeedsType
		}
		return n
	case joinsAlternatives(text[first+1:], text[0]):
		r.failAlternatives(start, l.end)
	case lastEndsLine(text, quotes):
		end := start + quotes[len(quotes)-1] + 1
		r.endsValue(end, l.end)
		r.repair(diag.InnerQuote, start, end)
		return r.finishQuoted(start, end)
	case l.end == len(r.Text):
		r.failOpenQuote(start)
	default:
		r.failEndless(start, l.end)
	}
	return r.scalar(tree.String, tree.Exact, start, l.end, text[1:])
}

func (r *Reader) failEndless(start, end int) {
	r.fail(diag.AmbiguousText, start, end, "there is no telling where this quoted text ends")
}

func (r *Reader) failStrayPunctuation(start, end int) {
	r.fail(diag.AmbiguousText, start, end, "this may be text after the closing quote, or stray punctuation")
}

func (r *Reader) failAlternatives(start, end int) {
	r.fail(diag.AmbiguousText, start, end, "these may be alternatives, of which none was chosen")
}

// joinsAlternatives reports whether text, which follows a quote, is a word such as or and the next quote.
func joinsAlternatives(text string, quote byte) bool {
	const longest = 12
	end := strings.IndexByte(text[:min(len(text), longest)], quote)
	return end > 0 && prose.IsChoice(text[:end])
}

// endsPhraseAndString reports whether text ends in two single quotes, of which the
// first closes a phrase that opens at offset first and the second the string.
func endsPhraseAndString(text string, first int) bool {
	return text[0] == '\'' && strings.HasSuffix(lex.TrimBlanks(text), "''") && (text[first-1] == '\\' || opensPhrase(text, first))
}

// lastEndsLine reports whether at most a comma and a comment follow the last of the quotes.
func lastEndsLine(text string, quotes []int) bool {
	return len(quotes) > 0 && endsEntry(text[quotes[len(quotes)-1]+1:])
}

// endsEntry reports whether rest, which follows a value, is at most a comma and a comment.
func endsEntry(rest string) bool { return endsLine(strings.TrimPrefix(rest, ",")) }

// startsWithPhrase reports whether the first of the inner quotes closes the quote that text starts with.
func startsWithPhrase(text string, quotes []int) bool {
	if len(quotes) == 0 || opensPhrase(text, quotes[0]) {
		return false
	}
	morePhrases := len(quotes) > 1 && len(quotes)%2 == 1 && (opensPhrase(text, quotes[1]) || markBetweenPhrases(text, quotes) != "") // "a" or "b"
	return morePhrases || !lastEndsLine(text, quotes)
}

// markBetweenPhrases returns what stands between the first two phrases of text if that is punctuation alone, as in "low"|"high".
func markBetweenPhrases(text string, quotes []int) string {
	if len(quotes) > 2 {
		if gap := strings.TrimSpace(text[quotes[0]+1 : quotes[1]]); strings.Trim(gap, "|/+,;，、；") == "" {
			return gap
		}
	}
	return ""
}

// phraseText reads plain text that starts with a quoted phrase, which ends at phraseEnd.
func (r *Reader) phraseText(start, phraseEnd, parent int) *tree.Node {
	end := r.line.end
	switch rest := r.src[phraseEnd:end]; {
	case startsEntry(rest):
		r.fail(diag.AmbiguousText, phraseEnd, end, "there seems to be a second key after the closing quote")
	case isStrayPunctuation(rest), endsInStrayQuote(rest):
		r.failStrayPunctuation(phraseEnd, end)
	default:
		n := r.plain(start, parent)
		r.repair(diag.InnerQuote, start, phraseEnd)
		return n
	}
	return r.scalar(tree.String, tree.Exact, start, end, r.src[start+1:end])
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
		if rest := text[i+1:]; endsLine(rest) && !prose.IsHashText(lex.TrimLeadingBlanks(rest)) {
			break
		}
	}
	return quotes
}

// startsEntry reports whether text, which follows a quoted phrase, is another key
// and its value rather than more words with a colon.
func startsEntry(text string) bool {
	rest := strings.TrimLeft(text, ", \t")
	if rest == "" || rest == text || rest[0] == '(' {
		return false
	}
	k := scanKey(rest)
	value := strings.TrimSpace(rest[k.value:])
	return k.name && (text[0] == ',' || strings.ContainsAny(k.text, `_"`) || !isText(value) || lex.IsQuote(value[0]))
}

// quotedLines reads a quoted string that does not close on its first line.
func (r *Reader) quotedLines(start, parent int) *tree.Node {
	l := &r.line
	first := lex.TrimBlanks(r.src[start:l.end])
	closer := closingQuote(r.src[start:], 0)
	end := min(start+searched(r.src[start:], closer)+1, len(r.src))
	r.scanned(end - start)
	lineEnd, _ := r.lineEnd(end)
	sound := closer >= 0 && endsEntry(r.src[end:lineEnd])
	stop, unindented := r.interruption(end, parent)
	interrupted := stop.start > 0
	body, code, mismatched := quotedBody(first)
	resumes := !sound && stop.start == r.skipBlanks(l.next) // the data goes on just below
	soFar := r.src[start+1 : end]
	switch {
	case !interrupted && sound:
		if unindented {
			r.repair(diag.Indentation, start, end)
		}
		r.endsValue(end, lineEnd)
		return r.finishQuoted(start, end)
	case mismatched && (code == diag.CurlyQuote || resumes || r.Finished() && l.next == len(r.src)):
		r.repair(code, start, start+len(first))
		n := r.escapedText(start, start+len(first), body)
		r.advance(l.next)
		return n
	case !interrupted && closer >= 0:
		r.failEndless(start, l.end)
	case stop.kind == endLine: // a marker, or the end of the text
		r.failOpenQuote(start)
		soFar = textSoFar(r.src[start], foldQuoted(soFar, r.src[start]))
	case resumes && lacksOnlyCloser(first):
		r.repair(diag.MissingQuote, start, start+len(first))
		r.advance(l.next)
		return r.scalar(tree.String, tree.Exact, start, start+len(first), first[1:])
	default:
		r.fail(diag.Unclosed, start, start+1, "this quote is not closed before the next key or item")
	}
	r.pos = l.end
	if sound { // all up to that quote may be text
		r.pos = end
	}
	return r.scalar(tree.String, tree.Exact, start, end, soFar)
}

// lacksOnlyCloser reports whether all of a line that opens a double quote is surely
// the string: it has no escape, no comment, and no other mark that may be meant as its end.
func lacksOnlyCloser(text string) bool {
	return text[0] == '"' && len(text) > 1 && !strings.ContainsAny(text, `\#`) && !lex.IsOneOf(text[len(text)-1], "',`")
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
