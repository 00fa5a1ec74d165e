package diag

import (
	"slices"
	"sort"
	"strings"
)

// A Span is a half-open range of byte offsets in a reply.
type Span struct{ Start, End int }

// Nowhere is the span of something that has no place in any text.
var Nowhere = Span{Start: -1, End: -1}

// SpanAt returns the span of so many bytes from start on.
func SpanAt(start, length int) Span { return Span{start, start + length} }

// In returns the part of text that s covers.
func (s Span) In(text string) string { return text[s.Start:s.End] }

// Contains reports whether inner lies within s.
func (s Span) Contains(inner Span) bool {
	return s.Start <= inner.Start && inner.End <= s.End
}

// Shift returns s moved by so many bytes. The zero span and Nowhere stay as they are.
func (s Span) Shift(by int) Span {
	if s.End <= 0 {
		return s
	}
	return Span{s.Start + by, s.End + by}
}

// Search returns the index of the first of the ordered spans that starts at pos or
// later, and reports whether that starts at pos.
func Search(spans []Span, pos int) (int, bool) {
	return slices.BinarySearchFunc(spans, pos, func(s Span, pos int) int { return s.Start - pos })
}

// Omissions are the spans that were taken out of a text.
type Omissions struct {
	Spans []Span
	at    []int // where each was taken out of the text that is left
}

// Omit returns text without the spans, which are in order and apart.
func Omit(text string, spans []Span) (string, Omissions) {
	if len(spans) == 0 {
		return text, Omissions{}
	}
	at, omitted := make([]int, len(spans)), 0
	for i, span := range spans {
		at[i] = span.Start - omitted
		omitted += span.End - span.Start
	}
	var rest strings.Builder
	rest.Grow(len(text) - omitted)
	from := 0
	for _, span := range spans {
		rest.WriteString(text[from:span.Start])
		from = span.End
	}
	rest.WriteString(text[from:])
	return rest.String(), Omissions{spans, at}
}

// Restore returns the place in the whole text of a span of what is left. An omission at its
// edge is not in it. The zero span and Nowhere stay as they are.
func (o Omissions) Restore(s Span) Span {
	if s.End <= 0 {
		return s
	}
	start := o.original(s.Start)
	return Span{start, max(start, o.original(s.End-1)+1)}
}

// original returns the offset that a byte of what is left had in the whole text.
func (o Omissions) original(offset int) int {
	before := sort.SearchInts(o.at, offset+1)
	if before == 0 {
		return offset
	}
	return o.Spans[before-1].End + offset - o.at[before-1]
}
