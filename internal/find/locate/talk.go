package locate

import (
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
	i, _ := diag.Search(data, span.Start)
	near := func(start, end int) bool { return end-start <= lex.NearBytes && s.isAdjacent(start, end) }
	return i > 0 && near(data[i-1].End, span.Start), i < len(data) && near(span.End, data[i].Start)
}
