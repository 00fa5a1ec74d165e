package locate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/lex"
)

// Talk returns the stretches of text that the model says to its reader: all but the data with
// what encloses it, and reasoning, envelopes and tokens. Unlike Prose, it keeps Markdown whole.
func (s *Survey) Talk(data []diag.Span) (spans []diag.Span) {
	joins, fenced := false, false
	s.walk(data, func(code diag.RepairCode, span diag.Span) {
		said := code == diag.Prose || s.isSaid(code, span, fenced, data)
		switch last := len(spans) - 1; {
		case said && joins && strings.TrimSpace(s.reader.Text[spans[last].End:span.Start]) == "":
			spans[last].End = span.End
		case said:
			spans = append(spans, span)
		}
		if joins = said; code == diag.Fence {
			fenced = fenced != (countFences(s.textOf(span))%2 == 1)
		}
	})
	return spans
}

// isSaid reports whether a marker is meant for the reader. Within a fence that is not
// around the data, it is a part of the code that is shown.
func (s *Survey) isSaid(code diag.RepairCode, span diag.Span, fenced bool, data []diag.Span) bool {
	follows, precedes := s.borders(span, data)
	switch {
	case code == layout:
		return s.textOf(span) != diag.BOM
	case code == diag.Fence && fenced:
		return !follows
	case code == diag.Fence: // after the data, one with no label is a closer that lost its opener
		return !precedes && (!follows || strings.Trim(s.textOf(span), "`~"+lex.Spaces) != "")
	case follows, precedes, code == diag.LaterTurn:
		return false
	case code == diag.Envelope && !fenced:
		tag, ok := marker.ScanTag(s.textOf(span))
		awaitsData := !tag.Closing && !s.reader.Finished() && lex.TrimLeadingSpaces(s.reader.Text[span.End:]) == ""
		return ok && !tag.IsEnvelope() && !tag.IsReasoning() && !awaitsData
	}
	return code == diag.ExtraBracket || fenced && span.End < len(s.reader.Text)
}

// countFences returns how many fences the text of a marker has.
func countFences(text string) (n int) {
	for word := range strings.FieldsSeq(text) {
		if _, ok := marker.ScanFence(word); ok {
			n++
		}
	}
	return n
}

// borders reports whether only separators and markers stand between a span and the data
// before it, and between it and the data after it.
func (s *Survey) borders(span diag.Span, data []diag.Span) (follows, precedes bool) {
	i, _ := slices.BinarySearchFunc(data, span.Start, func(d diag.Span, start int) int { return d.Start - start })
	near := func(start, end int) bool { return end-start <= lex.NearBytes && s.isAdjacent(start, end) }
	return i > 0 && near(data[i-1].End, span.Start), i < len(data) && near(span.End, data[i].Start)
}

// ChooseNone is Choose for a reply that may do without an answer, and has none: it
// logs all that stands in the text, or else why that cannot be taken for prose.
func (s *Survey) ChooseNone(log *diag.Log) {
	s.noteTalk(nil)
	if problem := cmp.Or(s.problem, s.brokenEnd()); problem != nil {
		log.Refuse(*problem)
		return
	}
	s.logAround(nil, log)
}

// InProgram reports whether c shares a fence for a programming language with other code.
func (s *Survey) InProgram(c *Candidate) bool {
	if !c.is(foreign) {
		return false
	}
	text := s.reader.Text
	before := strings.TrimRight(text[max(0, c.Span.Start-lex.NearBytes):c.Span.Start], lex.Spaces)
	after := strings.TrimLeft(text[c.Span.End:min(len(text), c.Span.End+lex.NearBytes)], separators)
	_, opens := marker.ScanFence(before[strings.LastIndexAny(before, lex.Spaces)+1:])
	_, closes := marker.ScanFence(after)
	return !opens || after != "" && !closes
}
