package locate

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/native"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/shape"
)

// A Candidate is a piece of a reply that reads as data, or starts to.
type Candidate struct {
	syntax.Result
	native.Spot
	Span    diag.Span
	Native  bool // it has calls in a family's own syntax
	Code    bool // it is a part of a program or an expression
	IsProse bool // it is lines of prose with colons; later candidates may lie within it

	startsLine, endsLine bool
	enclosed             bool // it stands within a fence or an envelope
	first                bool // it is the first thing within that
	inCodeFence          bool // that is a fence for a programming language
	section              int  // how many fences and headers of turns stand before it
}

// StandsAlone reports whether c starts where an answer may, and is no part of a sentence or a program.
func (c *Candidate) StandsAlone() bool { return c.Leads && !c.Code }

// A Survey is what one pass over a reply finds.
type Survey struct {
	Candidates []Candidate

	reader  *syntax.Reader
	want    *shape.Shape
	calls   *native.Reader // nil unless calls are wanted
	markers []diag.Repair  // in order; some are only layout
	problem *diag.Problem  // with the reply as a whole

	opener      string        // the opening tag's name or the token that was passed last, with nothing after it
	open        diag.Span     // the fence or envelope that the text ends in
	openValue   diag.Span     // a candidate whose last value may reach to the end of the text
	openProblem *diag.Problem // of that candidate, if it is broken
	strayCloser diag.Span     // the last closer of reasoning that closes nothing
	ellipsis    diag.Span     // a ... right after data, which may end a YAML document
	html        bool          // a <pre> tag has opened
}

func (s *Survey) textOf(span diag.Span) string { return span.In(s.reader.Text) }

// holdsOnly reports whether a gap is short, and has nothing but the given characters.
func (s *Survey) holdsOnly(gap diag.Span, chars string) bool {
	return gap.Start <= gap.End && gap.End-gap.Start <= lex.NearBytes && strings.Trim(s.textOf(gap), chars) == ""
}

// Adjacent reports whether only spaces, ; or , and tags or tokens stand between two
// candidates, and no fence or header of a turn.
func (s *Survey) Adjacent(a, b *Candidate) bool {
	return a.section == b.section && s.isAdjacent(a.Span.End, b.Span.Start)
}

// Touch reports whether only spaces, ; or , and markers stand between two spans.
func (s *Survey) Touch(a, b diag.Span) bool { return s.isAdjacent(a.End, b.Start) }

// Spans returns the places of the candidates.
func Spans(candidates []Candidate) []diag.Span {
	spans := make([]diag.Span, len(candidates))
	for i := range candidates {
		spans[i] = candidates[i].Span
	}
	return spans
}

// Between returns the repairs for the markers between two adjacent candidates.
func (s *Survey) Between(a, b *Candidate) []diag.Repair {
	markers := s.markers[s.markerFrom(a.Span.End):s.markerFrom(b.Span.Start)]
	return slices.DeleteFunc(slices.Clone(markers), func(m diag.Repair) bool { return m.Code == layout })
}

// Markup yields the places of the tags and tokens that stand outside the data.
func (s *Survey) Markup(yield func(diag.Span) bool) {
	for _, m := range s.markers {
		if (m.Code == diag.Token || m.Code == diag.Envelope) && !yield(m.Span) {
			return
		}
	}
}

// markerFrom returns the index of the first marker that starts at pos or later.
func (s *Survey) markerFrom(pos int) int {
	i, _ := slices.BinarySearchFunc(s.markers, pos, func(m diag.Repair, pos int) int { return m.Span.Start - pos })
	return i
}

// isAdjacent reports whether only separators and markers stand from start to end.
func (s *Survey) isAdjacent(start, end int) bool {
	for i := s.markerFrom(start); start < end; i++ {
		next := diag.SpanAt(end, 0)
		if i < len(s.markers) && s.markers[i].Span.Start < end {
			next = s.markers[i].Span
		}
		if strings.Trim(s.reader.Text[start:next.Start], separators) != "" {
			return false
		}
		start = next.End
	}
	return true
}

// Prose returns the stretches of text that are neither markers nor within data.
func (s *Survey) Prose(data []diag.Span) (spans []diag.Span) {
	s.walk(data, func(code diag.RepairCode, span diag.Span) {
		if code == diag.Prose {
			spans = append(spans, span)
		}
	})
	return spans
}

// walk visits in order everything outside the spans of data: each marker, and
// as prose whatever else is not white space.
func (s *Survey) walk(data []diag.Span, visit func(diag.RepairCode, diag.Span)) {
	text, pos := s.reader.Text, 0
	advance := func(span diag.Span) {
		if pos < span.Start {
			gap := text[pos:span.Start]
			if words := strings.TrimSpace(gap); words != "" {
				start := pos + strings.Index(gap, words)
				visit(diag.Prose, diag.SpanAt(start, len(words)))
			} else if lex.TrimLeadingSpaces(gap) != "" { // a space that YAML does not know
				visit(diag.TabIndent, diag.Span{Start: pos, End: span.Start})
			}
		}
		pos = max(pos, span.End)
	}
	for _, marker := range s.markers {
		for ; len(data) > 0 && data[0].Start <= marker.Span.Start; data = data[1:] {
			advance(data[0])
		}
		if marker.Span.Start >= pos {
			advance(marker.Span)
			visit(marker.Code, marker.Span)
		}
	}
	for _, span := range data {
		advance(span)
	}
	advance(diag.SpanAt(len(text), 0))
}

func (s *Survey) last() *Candidate { return &s.Candidates[len(s.Candidates)-1] }
