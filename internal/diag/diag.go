// Package diag is the vocabulary in which every stage reports: places in a
// reply, paths in a value, and the closed lists of repairs and problems. A code never
// changes its name, and text of the reply enters a message only clipped and escaped.
package diag

import (
	"cmp"
	"fmt"
	"slices"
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

// A Repair records that the text at Span was not read as YAML or JSON says.
type Repair struct {
	Code RepairCode
	Span Span
}

// A Problem is one reason to refuse a reply.
type Problem struct {
	Code    ProblemCode
	Span    Span
	Path    Path
	Value   string // the offending value; if empty, the text at Span
	Message string
	Hint    string
	Related Span // another place that the message ends by naming, if not empty
	More    int  // further problems that were only counted
}

// Problemf returns a problem with a formatted message and its code's usual hint.
func Problemf(code ProblemCode, span Span, format string, args ...any) *Problem {
	return &Problem{Code: code, Span: span, Message: fmt.Sprintf(format, args...), Hint: code.Hint()}
}

// KeyMissing returns the problem that the mapping at span lacks a key.
func KeyMissing(span Span, key string) *Problem {
	return Problemf(MissingKey, span, "the key %s is missing", Quote(key))
}

// ValueNotAllowed returns the problem that the value at span, which subject names, is outside its enum.
func ValueNotAllowed(span Span, subject string) *Problem {
	return Problemf(NotAllowed, span, "%s is not an allowed value", subject)
}

// Beside gives p another place, which its message ends by naming, and returns p.
func (p *Problem) Beside(related Span) *Problem {
	p.Related = related
	return p
}

// WithHint gives p another hint, unless that is empty, and returns p.
func (p *Problem) WithHint(hint string) *Problem {
	p.Hint = cmp.Or(hint, p.Hint)
	return p
}

// In returns the problem as an error that gives its line and column in text. It
// serves files, such as schemas, that are refused for their first problem.
func (p *Problem) In(text string) error {
	source := Source{Text: text}
	line, column := source.Position(min(max(p.Span.Start, 0), len(text)))
	return fmt.Errorf("line %d, column %d: %s", line, column, p.Message)
}
