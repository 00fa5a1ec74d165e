package syntax

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/lex"
)

// maxKeyBytes is the longest key that YAML allows on one line. It bounds the checks
// that are repeated for each colon or line of a long text.
const maxKeyBytes = 1024

// A key is the start of a line up to a colon, as offsets in the line's content.
type key struct {
	end   int  // of the key's text, quotes included
	value int  // just after the colon; 0 if the line has no key
	name  bool // the key is one word, or quoted
}

func (k key) found() bool { return k.value > 0 }

// scanKey finds the key that text starts with.
func scanKey(text string) key {
	n := lex.NameLength(text)
	if n > 0 && colonAt(text, n) {
		return key{end: n, value: n + 1, name: true}
	}
	switch text[0] {
	case '"', '\'':
		return scanQuotedKey(text)
	case '[', '{', '`', '&', '!', '|', '>':
		return key{}
	}
	colon := findColon(text)
	if colon < 0 || colonAt(text, 0) || startsWideFlow(text) {
		return key{}
	}
	k := key{end: len(lex.TrimBlanks(text[:colon])), value: colon + 1}
	k.name = !strings.ContainsAny(text[:k.end], " \t")
	markdown := text[0] == '*' && (!k.name || strings.HasPrefix(text, "**")) // unlike the key *.go
	if k.end == 0 || markdown {
		return key{}
	}
	return k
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
	closer := closingQuote(text, 0)
	if closer < 0 {
		return key{}
	}
	rest := lex.TrimLeadingBlanks(text[closer+1:])
	colon, size := lex.FirstNarrow(rest)
	if colon != ':' {
		return key{}
	}
	return key{end: closer + 1, value: len(text) - len(rest) + size, name: true}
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
		case text[i] == '#' && (text[i-1] == '\t' || text[i-1] == ' ' && !isHashInKey(text, i)):
			return -1
		}
	}
	return -1
}

// isHashInKey reports whether the # at i, which follows a blank, is a part of a key such as Issue #42.
func isHashInKey(text string, i int) bool {
	afterOneBlank := i > 1 && !lex.IsBlank(text[i-2])
	return afterOneBlank && !spaceAt(text, i+1) && isText(text[:i-1])
}

// keyText returns the key of the current line.
func (r *Reader) keyText() (string, diag.Span) {
	l := &r.line
	span := diag.Span{Start: l.start, End: l.start + l.key.end}
	if after := l.start + l.key.value; r.src[after-1] != ':' {
		r.repair(diag.Punctuation, after-len(wideColon), after)
	} else if after < l.end && !lex.IsBlank(r.src[after]) {
		r.repair(diag.MissingSpace, after-1, after)
	}
	text := r.src[span.Start:span.End]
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
	if isCurlyQuoted(text) {
		return r.unwrapCurly(text, span), span
	}
	if name, ok := strings.CutSuffix(text, `"`); ok && lex.IsName(name) {
		r.repair(diag.MissingQuote, span.Start, span.End)
		return name, span
	}
	if !l.key.name && strings.Contains(text, " #") {
		r.repair(diag.HashInText, span.Start, span.End)
	}
	return r.unescapeKey(text, span), span
}

// unescapeKey reads \_ in an unquoted key as _, and notes that the model escapes as for Markdown.
func (r *Reader) unescapeKey(text string, span diag.Span) string {
	if !strings.Contains(text, `\_`) {
		return text
	}
	r.markdown = true
	return r.unescapeMarkdown(text, span)
}

// unescapeMarkdown reads \_ in unquoted text as _, once a key has shown that the
// model escapes as for Markdown.
func (r *Reader) unescapeMarkdown(text string, span diag.Span) string {
	if !r.markdown || !strings.Contains(text, `\_`) {
		return text
	}
	r.repair(diag.Backslash, span.Start, span.End)
	return strings.ReplaceAll(text, `\_`, "_")
}
