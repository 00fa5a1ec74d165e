package syntax

import (
	"regexp"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// CheckText refuses input that is too long or is not text.
func CheckText(text string, limits Limits) *diag.Problem {
	switch {
	case len(text) > limits.Bytes:
		return diag.Problemf(diag.TooLong, diag.Span{}, "the text is longer than the limit of %d bytes", limits.Bytes)
	case strings.IndexByte(text, 0) >= 0 || !utf8.ValidString(text):
		at := firstNonText(text)
		span := diag.Span{Start: at, End: at + 1}
		return diag.Problemf(diag.NotText, span, "this is not UTF-8 text: it has the byte %#02x", text[at])
	}
	return nil
}

func firstNonText(text string) int {
	for i, r := range text {
		if r == 0 || r == utf8.RuneError && !strings.HasPrefix(text[i:], string(utf8.RuneError)) {
			return i
		}
	}
	return 0
}

// Unix turns each carriage return that ends a line by itself into a line feed.
// Every offset stays as it was.
func Unix(text string) string {
	if strings.IndexByte(text, '\r') < 0 || strings.Count(text, "\r") == strings.Count(text, "\r\n") {
		return text
	}
	return strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(text)
}

var terminalEscape = regexp.MustCompile("(?:\x1b\\[[0-9;?]*[A-Za-z])+")

// Escapes are the places of a text's terminal escapes, such as colours. Neither
// YAML nor JSON allows their first character, so they are never data, and they can
// stand anywhere. The reader is therefore given the text without them.
type Escapes struct {
	Spans []diag.Span // in the original text
	at    []int       // where each was taken out of the stripped text
}

// StripEscapes returns text without its terminal escapes.
func StripEscapes(text string) (string, Escapes) {
	if strings.IndexByte(text, '\x1b') < 0 {
		return text, Escapes{}
	}
	var e Escapes
	var b strings.Builder
	kept := 0
	for _, match := range terminalEscape.FindAllStringIndex(text, -1) {
		b.WriteString(text[kept:match[0]])
		kept = match[1]
		e.Spans, e.at = append(e.Spans, diag.Span{Start: match[0], End: kept}), append(e.at, b.Len())
	}
	return b.String() + text[kept:], e
}

// Restore turns the places in a tree, which may be nil, and in a log into those of
// the original text, and logs the escapes as repairs.
func (e Escapes) Restore(root *tree.Node, log *diag.Log) {
	if e.Spans == nil {
		return
	}
	log.Settle()
	for i := range log.Repairs {
		e.restore(&log.Repairs[i].Span)
	}
	for i := range log.Problems {
		e.restore(&log.Problems[i].Span)
		e.restore(&log.Problems[i].Related)
	}
	for _, span := range e.Spans {
		log.Repair(diag.Token, span)
	}
	if root != nil {
		root.Walk(func(n *tree.Node) {
			e.restore(&n.Span)
			e.restore(&n.KeySpan)
		})
	}
}

// RestoreDraft turns the places in a draft into those of the original text.
func (e Escapes) RestoreDraft(d *Draft) {
	e.restore(&d.Open)
	for i := range d.Prose {
		e.restore(&d.Prose[i])
	}
}

func (e Escapes) restore(span *diag.Span) {
	if span.End > 0 {
		start := e.original(span.Start)
		*span = diag.Span{Start: start, End: max(start, e.original(span.End-1)+1)}
	}
}

// original returns the offset that a byte of the stripped text had.
func (e Escapes) original(offset int) int {
	before := sort.SearchInts(e.at, offset+1)
	if before == 0 {
		return offset
	}
	return e.Spans[before-1].End + offset - e.at[before-1]
}
