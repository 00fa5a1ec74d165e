package diag

import (
	"fmt"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// BOM is the byte order mark, which is layout at the start of a text.
const BOM = "\ufeff"

// markEvery is the distance in bytes between the positions that a Source keeps.
const markEvery = 1024

// A Source is a reply, or the stretch of one that is still needed. Offsets count from
// the start of the whole reply. It is safe for concurrent use.
type Source struct {
	Text  string
	Start int // the offset of Text

	origin position // of Text
	once   sync.Once
	marks  []position // of each multiple of markEvery in Text, once one is needed
}

// A position is a line and a column in characters, both counted from 0.
type position struct{ line, column int }

// past returns the position after text, which starts at p.
func (p position) past(text string) position {
	if last := strings.LastIndexByte(text, '\n'); last >= 0 {
		p, text = position{line: p.line + strings.Count(text, "\n")}, text[last+1:]
	}
	p.column += utf8.RuneCountInString(text)
	return p
}

// At returns the text at span, and reports whether s has that.
func (s *Source) At(span Span) (text string, ok bool) {
	if s.Text == "" || !(Span{s.Start, s.Start + len(s.Text)}).Contains(span) {
		return "", false
	}
	return s.Text[span.Start-s.Start : span.End-s.Start], true
}

// Position returns the line and the column in characters, both counted from 1. Any
// number of calls cost one pass over the text, and a constant each.
func (s *Source) Position(offset int) (line, column int) {
	offset -= s.Start
	mark := offset / markEvery
	p := s.origin
	if mark > 0 {
		s.once.Do(s.setMarks)
		p = s.marks[mark]
	}
	p = p.past(s.sinceMark(mark, offset))
	return p.line + 1, p.column + 1
}

func (s *Source) setMarks() {
	s.marks = append(make([]position, 0, len(s.Text)/markEvery+1), s.origin)
	for i := range len(s.Text) / markEvery {
		s.marks = append(s.marks, s.marks[i].past(s.sinceMark(i, runeStart(s.Text, (i+1)*markEvery))))
	}
}

// sinceMark returns the visible text from a mark up to an index in Text.
func (s *Source) sinceMark(mark, end int) string {
	text := s.Text[runeStart(s.Text, mark*markEvery):end]
	if mark == 0 && s.Start == 0 {
		return strings.TrimPrefix(text, BOM)
	}
	return text
}

// Copy returns the source of just the span, which shares no memory with s.
func (s *Source) Copy(span Span) *Source {
	text, _ := s.At(span)
	line, column := s.Position(span.Start)
	return &Source{Text: strings.Clone(text), Start: span.Start, origin: position{line - 1, column - 1}}
}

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
