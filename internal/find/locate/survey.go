package locate

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/native"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/shape"
)

// A Candidate is a piece of a reply that reads as data, or starts to.
type Candidate struct {
	syntax.Result
	native.Spot
	Span    diag.Span
	Native  bool // it is in the syntax of a model family
	Code    bool // it is a part of a program or an expression
	IsProse bool // it is lines of prose with colons; later candidates may lie within it

	startsLine, endsLine bool
	setting              setting
	section              int // how many fences and headers of turns stand before it
}

// StandsAlone reports whether c starts where an answer may, and is no part of a sentence or a program.
func (c *Candidate) StandsAlone() bool { return c.Leads && !c.Code }

// A setting is what stands around a candidate.
type setting uint8

const (
	enclosed setting = 1 << iota // a fence or an envelope
	foreign                      // a fence for a programming language
	opening                      // it is the first thing within that
)

func (c *Candidate) is(s setting) bool { return c.setting&s != 0 }

// A Survey is what one pass over a reply finds.
type Survey struct {
	Candidates []Candidate

	reader  *syntax.Reader
	want    *shape.Shape
	calls   *native.Reader // nil unless calls are wanted
	opener  string         // the opening tag's name or the token that was passed last, with nothing after it
	markers []diag.Repair  // in order; some are only layout
	problem *diag.Problem  // with the reply as a whole
	holder  diag.Span      // a candidate whose last value may reach to the end of the text
	unended *diag.Problem  // its problem, if it is broken
	stray   diag.Span      // the last reasoning closer that closes nothing
	html    bool           // a <pre> tag has opened
	dots    diag.Span      // a ... right after data, which may end a YAML document
	open    diag.Span      // the fence or envelope that the text ends in, if any
}

func (s *Survey) textOf(span diag.Span) string { return s.reader.Text[span.Start:span.End] }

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
