package diag

import (
	"fmt"
	"strings"

	"golang.org/x/text/width"
)

// excerptBytes is how much of a long line an excerpt shows on each side.
const excerptBytes = 72

// Excerpt shows the line on which span starts, under the given number, and
// underlines the span. It is empty if the span is not in the text.
func Excerpt(text string, span Span, line int) string {
	if span.Start < 0 || span.Start > span.End || span.End > len(text) {
		return ""
	}
	before := text[runeStart(text, max(0, span.Start-excerptBytes)):span.Start]
	if i := strings.LastIndexAny(before, "\r\n"); i >= 0 {
		before = before[i+1:]
	} else if len(before) < span.Start {
		before = "…" + before
	}
	rest := text[span.Start:runeStart(text, min(len(text), span.Start+excerptBytes))]
	more := ""
	if i := strings.IndexAny(rest, "\r\n"); i >= 0 {
		rest = rest[:i]
	} else if span.Start+len(rest) < len(text) {
		more = "…"
	}
	before = visible(strings.TrimPrefix(before, BOM))
	marked := visible(rest[:min(len(rest), span.End-span.Start)])
	gutter := fmt.Sprintf("%4d", line)
	return fmt.Sprintf("%s | %s%s%s\n%*s | %*s%s", gutter, before, visible(rest), more,
		len(gutter), "", cells(before), "", strings.Repeat("^", max(1, cells(marked))))
}

func visible(text string) string { return Printable(strings.ReplaceAll(text, "\t", "    ")) }

// cells returns how many columns of a terminal text takes.
func cells(text string) int {
	n := 0
	for _, r := range text {
		n++
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			n++
		}
	}
	return n
}
