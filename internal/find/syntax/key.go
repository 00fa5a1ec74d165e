package syntax

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/lex"
)

// maxKeyBytes is the longest key that YAML allows on one line. It bounds the checks
// that are repeated for each colon or line of a long text.
const maxKeyBytes = 1024

// A key is the start of a line up to a colon.
type key struct {
	text  string // as written, quotes included; empty if the line has no key
	value int    // the offset just after the colon
	name  bool   // the key is one word, or quoted
}

func (k key) found() bool { return k.text != "" }

func (l *line) afterKey() string { return l.text[l.key.value:] }

// isKeyAlone reports whether no value follows the key on l.
func (l *line) isKeyAlone() bool { return endsLine(l.afterKey()) }

// scanKey finds the key that text starts with.
func scanKey(text string) key {
	if n := lex.NameLength(text); n > 0 && colonAt(text, n) { // as on most lines
		return key{text: text[:n], value: n + 1, name: true}
	}
	if lex.IsQuote(text[0]) {
		return scanQuotedKey(text)
	}
	if lex.IsOneOf(text[0], "[{`&!|>") || colonAt(text, 0) || startsWideFlow(text) {
		return key{}
	}
	colon := findColon(text)
	if colon < 0 {
		return key{}
	}
	words := lex.TrimBlanks(text[:colon])
	name := !strings.ContainsAny(words, " \t")
	markdown := text[0] == '*' && (!name || strings.HasPrefix(text, "**"))      // unlike the key *.go
	if markdown || strings.Contains(words, `{"`) && bracketBalance(words) > 0 { // the colon is one of JSON
		return key{}
	}
	return key{text: words, value: colon + 1, name: name}
}

// startsWideFlow reports whether text starts with a full-width bracket that opens data, as ｛" does.
func startsWideFlow(text string) bool {
	opener, size := lex.FirstNarrow(text)
	return size > 1 && (opener == '{' || opener == '[' && (startsQuote(text[size:]) || strings.HasPrefix(text[size:], "｛")))
}

// colonAt reports whether text has at i a colon that a blank or the end follows.
func colonAt(text string, i int) bool {
	return i < len(text) && text[i] == ':' && spaceAt(text, i+1)
}

func scanQuotedKey(text string) key {
	end := closingQuote(text, 0) + 1
	rest := lex.TrimLeadingBlanks(text[end:])
	if colon, size := lex.FirstNarrow(rest); colon == ':' {
		return key{text: text[:end], value: len(text) - len(rest) + size, name: true}
	}
	return key{}
}

// findColon returns the offset of the colon that ends a plain key, or -1. A colon
// within quotes or braces that close on the same line ends none: echo "a: b".
func findColon(text string) int {
	if !hasKeyColon(text) { // as most lines of prose
		return -1
	}
	for s := (pairScan{pos: min(1, len(text))}); s.pos < len(text); s.step(text, len("\"'`{")) {
		switch i := s.pos; {
		case colonAt(text, i):
			return i
		case text[i] == '#' && lex.IsBlank(text[i-1]) && !hashIsText(text, i):
			return -1
		}
	}
	return -1
}

// keyText returns what the key of l says, and its place.
func (r *Reader) keyText(l *line) (string, diag.Span) {
	text, span := l.key.text, diag.SpanAt(l.start, len(l.key.text))
	if after := l.start + l.key.value; r.src[after-1] != ':' {
		r.repair(diag.Punctuation, after-len(wideColon), after)
	} else if after < l.end && !lex.IsBlank(r.src[after]) {
		r.repair(diag.MissingSpace, after-1, after)
	}
	switch text[0] {
	case '"', '\'':
		return r.quotedText(span.Start, span.End, foldBreaks).Text, span
	case '@', '%', '*':
		r.repair(diag.SymbolInText, span.Start, span.End)
	case '<', '?':
		if text == "<<" || strings.HasPrefix(text, "? ") {
			r.leaveToYAML()
		}
	}
	if body, ok := curlyBody(text); ok {
		r.repair(diag.CurlyQuote, span.Start, span.End)
		return body, span
	}
	if name, ok := strings.CutSuffix(text, `"`); ok && lex.IsName(name) {
		r.repair(diag.MissingQuote, span.Start, span.End)
		return name, span
	}
	if !l.key.name && strings.Contains(text, " #") {
		r.repair(diag.HashInText, span.Start, span.End)
	}
	return r.unescapeMarkdown(text, span, keySlot), span
}

// unescapeMarkdown reads \_ in unquoted text as _, if a key shows that the model escapes as for Markdown.
func (r *Reader) unescapeMarkdown(text string, span diag.Span, in slot) string {
	if in == valueSlot && !r.markdown || !strings.Contains(text, `\_`) {
		return text
	}
	r.markdown = true
	r.repair(diag.Backslash, span.Start, span.End)
	return strings.ReplaceAll(text, `\_`, "_")
}
