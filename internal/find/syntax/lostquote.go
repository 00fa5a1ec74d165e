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
	body := s.src[s.from:next]
	name := lex.NameLength(body)
	wholeKey := s.in == keySlot && name > 0 && lex.HasAnyPrefix(body[name:], `":`, "':")
	if s.quoted || next == len(s.src) && !s.Finished() && !wholeKey { // or the text may have been cut
		return diag.Span{}, false
	}
	if at, ok := s.mistakenCloser(body); ok {
		return at, true
	}
	length := 0
	switch {
	case next == len(s.src), isCurly(s.opener):
	case s.in == keySlot:
		length = keyLength(body)
	case s.opensString(next):
		length = lineLength(body)
	}
	return diag.Span{Start: s.from + length, End: s.from + length}, length > 0
}

// mistakenCloser finds a quote of another kind that closes the string, on the first line of body.
func (s *stringScan) mistakenCloser(body string) (closer diag.Span, ok bool) {
	for i, c := range body {
		if c == '\n' {
			break
		}
		if !strings.ContainsRune(s.mistaken, c) || isApostrophe(body, i) || c == '"' && lex.EndsWithAny(body[:i], "0123456789") { // or an inch mark
			continue
		}
		after := i + utf8.RuneLen(c)
		closer = diag.Span{Start: s.from + i, End: s.from + after}
		if s.endsString(closer.Start, closer.End, s.in) {
			gap := strings.TrimSpace(body[after:])
			last := s.from+len(body) == len(s.src)
			return closer, gap != "" && (last || lex.EndsWithAny(gap, ",:=([{")) && !closesPhrase(body[:i], c)
		}
	}
	return diag.Span{}, false
}

// keyLength returns the length of the key in text such as `days: 3, `, or 0.
func keyLength(text string) int {
	n := lex.NameLength(text)
	if n == 0 || !colonAt(text, n) {
		return 0
	}
	return n
}

// opensString reports whether the quote at offset at starts a whole key or item on its line.
func (s *stringScan) opensString(at int) bool {
	end, _ := s.lineEnd(at)
	closer := closingQuote(s.src[at:end], 0)
	return closer > 0 && s.endsString(at+closer, at+closer+1, valueSlot)
}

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
	b := r.innerBracket()
	if b.kind == tree.List && (len(r.pending) == b.first || r.pending[len(r.pending)-1].Style != tree.Exact) {
		return nil // an item counts only after a quoted one
	}
	start, rest := r.pos, r.src[r.pos:]
	length, mark := lex.NameLength(rest), `"`
	if strings.HasPrefix(rest[length:], "'") {
		mark = "'"
	}
	if in == valueSlot {
		length, mark = r.untilQuote(rest)
		r.scanned(length)
	}
	end := start + length + len(mark)
	if length == 0 || mark == "" || !strings.HasPrefix(rest[length:], mark) || !r.endsString(start+length, end, valueSlot) {
		return nil
	}
	text := rest[:length]
	isKey := strings.HasPrefix(r.src[r.skipBlanks(end):], ":")
	inches := in == valueSlot && mark == `"` && lex.IsDigit(text[length-1])
	severalItems := b.kind == tree.List && strings.ContainsAny(text, ",，、")
	if isKey != (in == keySlot) || inches || severalItems || bracketBalance(text) != 0 || lex.EndsWithAny(text, " \t,:=(\\") {
		return nil
	}
	r.pos = end
	r.repair(diag.MissingQuote, start, end)
	if !lex.IsQuote(mark[0]) {
		return r.scalar(tree.String, tree.Exact, start, end, text)
	}
	return r.escapedText(start, end, text)
}

// untilQuote returns the length of the text before the first double quote or token for
// one, and that mark. The mark is empty if a bracket, a key or a line break comes first.
func (r *Reader) untilQuote(text string) (length int, mark string) {
	comma := false
	for i, c := range text {
		switch c = lex.Narrow(c); c {
		case '"':
			return i, `"`
		case '<':
			if mark := r.Markers.QuoteAt(text[i:]); mark != "" {
				return i, mark
			}
		case ',':
			comma = true
		case ':', '=':
			if comma || colonAt(text, i) {
				return i, ""
			}
		case '[', ']', '{', '}', '#', '\n', rune(r.innerBracket().closer):
			return i, ""
		}
	}
	return len(text), ""
}
