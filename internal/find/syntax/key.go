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
	if colon < 0 {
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
	if !strings.HasPrefix(rest, ":") {
		return key{}
	}
	return key{end: closer + 1, value: len(text) - len(rest) + 1, name: true}
}

// findColon returns the offset of the colon that ends a plain key, or -1. A colon
// within quotes or braces that close on the same line ends none: echo "a: b".
func findColon(text string) int {
	const openers, closers = "\"'`{", "\"'`}"
	var unclosed [len(openers)]bool // spares a second search for the same closer
	for i := 0; i < len(text); i++ {
		c := text[i]
		switch pair := strings.IndexByte(openers, c); {
		case colonAt(text, i):
			return i
		case c == '#' && i > 0 && (text[i-1] == '\t' || text[i-1] == ' ' && !isHashInKey(text, i)):
			return -1
		case pair >= 0 && !unclosed[pair] && i > 0 && (c == '{' || !lex.IsWordByte(text[i-1])):
			length := strings.IndexByte(text[i+1:], closers[pair])
			unclosed[pair] = length < 0
			i += length + 1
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
	if after := l.start + l.key.value; after < l.end && !lex.IsBlank(r.src[after]) {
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
