package syntax

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// placeParts is Relocate for root, which was read from the text that the string n holds,
// but gives each part the place where it was written within n.
func (r *Reader) placeParts(root, n *tree.Node, text string) {
	offsets := offsetsOf(text, r.Text[n.Span.Start:n.Span.End], n.Style == tree.Exact)
	var spans []diag.Span
	root.Walk(func(part *tree.Node) {
		spans = append(spans, diag.Span{Start: n.Span.Start + offsets[part.Span.Start], End: n.Span.Start + offsets[part.Span.End]})
	})
	root.Relocate(n.Span)
	root.Walk(func(part *tree.Node) { part.Span, spans = spans[0], spans[1:] })
}

// offsetsOf returns, for each byte of text and for its end, where in written that stands.
func offsetsOf(text, written string, escapes bool) []int {
	offsets, pos := make([]int, len(text)+1), 0
	for i, c := range text {
		for pos < len(written) && writtenLength(written[pos:], c, escapes) == 0 {
			pos++ // over a quote or layout
		}
		for j := i; j < min(i+utf8.UTFMax, len(text)); j++ {
			offsets[j] = pos
		}
		pos = min(pos+writtenLength(written[pos:], c, escapes), len(written))
	}
	offsets[len(text)] = pos
	return offsets
}

// writtenLength returns the length of c at the start of written, as itself or as an escape, or 0.
func writtenLength(written string, c rune, escapes bool) int {
	switch first, length := utf8.DecodeRuneInString(written); {
	case escapes && strings.HasPrefix(written, `\u`):
		return len(`\u0000`) * utf16.RuneLen(c)
	case escapes && first == '\\':
		return len(`\n`)
	case first == c:
		return length
	}
	return 0
}
