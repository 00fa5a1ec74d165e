package locate

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// undecidedBytes is how much of a mapping may come before it shows itself to be an answer.
const undecidedBytes = 192

// noteTalk notes in the reader's draft, if it has one, what the model says beside the
// answers. It stops before data that is being written and may yet become one.
func (s *Survey) noteTalk(answers []Candidate) {
	draft := s.reader.Draft
	if draft == nil {
		return
	}
	data, end := make([]diag.Span, len(answers), len(answers)+1), len(s.reader.Text)
	for i := range answers {
		data[i] = answers[i].Span
		if s.mayGrow(&answers[i]) {
			end = min(end, answers[i].Span.Start)
		}
	}
	if c := s.undecided(); c != nil && (len(data) == 0 || data[len(data)-1].End <= c.Span.Start) {
		data, end = append(data, c.Span), min(end, c.Span.Start)
	}
	draft.Open = diag.Span{Start: end, End: len(s.reader.Text)}
	draft.Prose = slices.DeleteFunc(s.Talk(data), func(span diag.Span) bool { return span.Start >= end })
}

// mayGrow reports whether what follows the answer c may yet prove to be a part of it: c is
// broken, or is block YAML that neither a fence nor a blank line and a sentence have ended.
func (s *Survey) mayGrow(c *Candidate) bool {
	if c.Problem != nil || c.Root.Style != tree.Block || s.reader.Finished() {
		return c.Problem != nil
	}
	rest := s.reader.Text[c.Span.End:]
	_, below, apart := strings.Cut(rest, "\n\n")
	return !strings.Contains(rest, backticks) && (!apart || !prose.StartsSentence(strings.TrimSpace(below)))
}

// undecided returns the first candidate that is an attempt at an answer, or else the last one, if
// more text could make that an answer.
func (s *Survey) undecided() *Candidate {
	if i := slices.IndexFunc(s.Candidates, s.isAttempt); i >= 0 {
		return &s.Candidates[i]
	}
	if len(s.Candidates) == 0 || s.reader.Finished() {
		return nil
	}
	c := s.last()
	first := c.Root
	if first.Kind == tree.List && len(first.Kids) > 0 {
		first = first.Kids[0]
	}
	rest := strings.TrimSpace(s.reader.Text[c.Span.End:])
	open := rest == "" || !strings.ContainsAny(rest, lex.Spaces) && (c.Problem != nil || c.Root.Style == tree.Block)
	if open && !c.IsProse && (c.Native || first.Kind == tree.Map && c.Span.End-c.Span.Start < undecidedBytes) {
		return c
	}
	return nil
}

// isAttempt reports whether c is a broken call, or starts with a wanted key and could not
// be read at all, as YAML with tags or anchors cannot until it is whole.
func (s *Survey) isAttempt(c Candidate) bool {
	if c.Problem == nil || c.Native {
		return c.Problem != nil && !s.InProgram(&c)
	}
	key, _, _ := strings.Cut(s.textOf(c.Span), ":")
	return len(c.Root.Kids) == 0 && s.want.Knows(key)
}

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
