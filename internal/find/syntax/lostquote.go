package syntax

import (
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// lostCloser returns where the string ends if it lacks its closing quote, so that the
// quote at offset next opens something else. With no such quote, next is the end of the text.
func (s *stringScan) lostCloser(next int) (closer diag.Span, ok bool) {
	body, last := s.src[s.from:next], next == len(s.src)
	name := lex.NameLength(body)
	wholeKey := s.in == keySlot && lex.HasAnyPrefix(body[name:], `":`, "':")
	if s.quoted || last && !s.Finished() && !wholeKey { // or the text may have been cut
		return closer, false
	}
	if at, ok := s.mistakenCloser(body, last); ok {
		return at, true
	}
	length := 0
	switch {
	case last, isCurly(s.opener):
	case s.in == keySlot && colonAt(body, name): // "days: 3, "pace"
		length = name
	case s.in == valueSlot && s.opensString(next):
		length = lineLength(body)
	}
	return diag.SpanAt(s.from+length, 0), length > 0
}

// opensString reports whether the quote at offset at starts a whole key or item on its line.
func (s *stringScan) opensString(at int) bool {
	end, _ := s.lineEnd(at)
	closer := closingQuote(s.src[at:end], 0)
	return closer > 0 && s.endsString(diag.SpanAt(at+closer, 1), valueSlot)
}

// mistakenCloser finds a quote of another kind that closes the string, on the first line of body.
// After it, body has to lead into the next quote, unless it is the last of the text.
func (s *stringScan) mistakenCloser(body string, last bool) (closer diag.Span, ok bool) {
	for i, c := range lex.FirstLine(body) {
		closer = diag.SpanAt(s.from+i, utf8.RuneLen(c))
		if strings.ContainsRune(s.mistaken, c) && !isInchMark(body, i) && s.endsString(closer, s.in) {
			gap := strings.TrimSpace(body[closer.End-s.from:])
			return closer, gap != "" && (last || lex.EndsWithAny(gap, ",:=([{")) && !closesPhrase(body[:i], c)
		}
	}
	return closer, false
}

func isInchMark(text string, i int) bool { return text[i] == '"' && i > 0 && lex.IsDigit(text[i-1]) }

// lineLength returns the length of the text on the first line of body, if only a comma,
// brackets and a line break follow it, and otherwise 0.
func lineLength(body string) int {
	text, _, wrapped := strings.Cut(body, "\n")
	text = strings.TrimSuffix(strings.TrimRight(text, " \t\r"), ",")
	open := bracketBalance(text)
	for ; open < 0 && lex.EndsWithAny(text, ")]}"); open++ {
		text = lex.TrimBlanks(text[:len(text)-1])
	}
	gap := body[len(text):]
	if !wrapped || open != 0 || strings.Count(gap, ",") != 1 || strings.Trim(gap, " \t\r\n,()[]{}") != "" {
		return 0
	}
	return len(text)
}

// bracketBalance returns how many more brackets text opens than it closes.
func bracketBalance(text string) (open int) {
	for i := range len(text) {
		switch text[i] {
		case '(', '[', '{':
			open++
		case ')', ']', '}':
			open--
		}
	}
	return open
}

// lostOpener reads a key, a value or an item that has only its closing quote. It
// returns nil if the text at pos is anything else.
func (r *Reader) lostOpener(in slot) *tree.Node {
	inList := r.innerBracket().kind == tree.List
	if inList && (r.latest() == nil || r.latest().Style != tree.Exact) {
		return nil // an item counts only after a quoted one
	}
	start := r.pos
	text, mark := r.untilQuote(in)
	r.scanned(len(text))
	closer := diag.SpanAt(start+len(text), len(mark))
	switch {
	case text == "", mark == "", !r.endsString(closer, valueSlot),
		strings.HasPrefix(r.src[r.skipBlanks(closer.End):], ":") != (in == keySlot),
		in == valueSlot && isInchMark(r.src, closer.Start),
		inList && strings.ContainsAny(text, ",，、"), // it may be several items
		bracketBalance(text) != 0, lex.EndsWithAny(text, " \t,:=(\\"):
		return nil
	}
	r.pos = closer.End
	r.repair(diag.MissingQuote, start, r.pos)
	if !lex.IsQuote(mark[0]) {
		return r.scalar(tree.String, tree.Exact, start, r.pos, text)
	}
	return r.escapedText(start, r.pos, text)
}

// untilQuote returns the text from pos up to a quote, and that mark. A key is a name before either straight quote.
// A value runs to a double quote or a token for one, and has no mark if a bracket, a key or a line break comes first.
func (r *Reader) untilQuote(in slot) (text, mark string) {
	rest, comma := r.src[r.pos:], false
	if in == keySlot {
		if n := lex.NameLength(rest); lex.StartsWithAny(rest[n:], `"'`) {
			return rest[:n], rest[n : n+1]
		}
		return "", ""
	}
	for i, c := range rest {
		switch lex.Narrow(c) {
		case '"':
			return rest[:i], `"`
		case '<':
			if mark := r.Markers.QuoteAt(rest[i:]); mark != "" {
				return rest[:i], mark
			}
		case ',':
			comma = true
		case ':', '=':
			if comma || colonAt(rest, i) {
				return rest[:i], ""
			}
		case '[', ']', '{', '}', '#', '\n', rune(r.innerBracket().closer):
			return rest[:i], ""
		}
	}
	return rest, ""
}
