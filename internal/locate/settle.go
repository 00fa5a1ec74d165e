package locate

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/syntax"
)

// Choose returns the root of the answers, which must all be sound and the same,
// and logs all that stands around the first. Otherwise it logs why not, and
// returns what it could read, or nil.
func (s *Survey) Choose(answers []Candidate, log *diag.Log) *syntax.Node {
	var root *syntax.Node
	if len(answers) > 0 {
		root = answers[0].Root
	}
	if problem := s.objection(answers); problem != nil {
		log.Refuse(*problem)
		return root
	}
	spans := make([]diag.Span, len(answers))
	for i, answer := range answers {
		if spans[i] = answer.Span; i > 0 {
			log.Repair(diag.RepeatedAnswer, answer.Span)
		}
	}
	log.Repairs = append(log.Repairs, answers[0].Repairs...)
	s.walk(spans, func(code diag.RepairCode, span diag.Span) {
		if code != "" {
			log.Repair(code, span)
		}
	})
	return root
}

// objection returns the reason why the answers do not make one answer, or nil.
func (s *Survey) objection(answers []Candidate) *diag.Problem {
	if s.problem != nil {
		return s.problem
	}
	for i := range answers {
		if answers[i].Problem != nil {
			return answers[i].Problem
		}
	}
	for i := range s.Candidates {
		if c := &s.Candidates[i]; c.Problem != nil && c.Root.Style == syntax.Flow && !c.Code && c.Leads && c.Problem.Code == diag.Unfinished {
			return c.Problem
		}
	}
	if len(answers) == 0 {
		return s.noData()
	}
	for _, other := range answers[1:] {
		if !syntax.Equal(answers[0].Root, other.Root) {
			return diag.Problemf(diag.TwoAnswers, other.Span, "this answer differs from the one").Beside(answers[0].Span).Ref()
		}
	}
	if s.dots.End > 0 && !s.Candidates[len(s.Candidates)-1].endsDocument(s.dots) {
		return diag.Problemf(diag.Ellipsis, s.dots, "... stands for data that was left out").Ref()
	}
	if problem := s.checkEnd(&answers[len(answers)-1]); problem != nil {
		return problem
	}
	return s.checkNeighbours(answers)
}

// endsDocument reports whether dots are YAML's end marker after c, the last candidate.
func (c *Candidate) endsDocument(dots diag.Span) bool {
	return c.Span.Start < dots.Start && c.Root.Style != syntax.Flow && !c.Native
}

func (s *Survey) noData() *diag.Problem {
	problem := diag.Problemf(diag.NoData, diag.Span{}, "the reply has no data")
	if prose := s.Prose(nil); len(prose) > 0 {
		problem.Span, problem.Message = prose[0], "the reply has only prose, and no data"
	}
	if s.open.End > 0 && !s.reader.Finished && !strings.Contains(strings.TrimLeft(s.reader.Text[s.open.End:], "\r\n"), "\n") {
		problem = diag.Problemf(diag.Unfinished, s.open, "the reply ends before the data that this opens")
	}
	if text := s.reader.Text; !s.reader.Finished && problem.Span.End > 0 && text[problem.Span.Start] == '<' && !strings.ContainsAny(text[problem.Span.Start:], ">\n") {
		problem = diag.Problemf(diag.Unfinished, problem.Span, "the reply ends inside this tag")
	}
	return &problem
}

// checkEnd refuses an answer that looks whole, though the text shows it was cut.
func (s *Survey) checkEnd(answer *Candidate) *diag.Problem {
	text := s.reader.Text
	last := answer.Root.Last()
	rest := strings.TrimSpace(text[answer.Span.End:])
	rest = rest[strings.LastIndexAny(rest, "> \n")+1:]
	switch {
	case s.reader.Finished:
		return nil
	case s.open.End > 0 && s.open.Start < answer.Span.Start && !answer.Native && last.IsScalar() &&
		!strings.Contains(text[last.Span.End:], "\n") && answer.Spot.End == len(text) && !isQuoted(text, last):
		return diag.Problemf(diag.Unfinished, last.EntrySpan(), "the reply ends in the middle of this line, and what opened the data is not closed").Ref()
	case s.open.End > 0 && syntax.IsName(strings.TrimLeft(text[answer.Span.End:], " \t\r\n;,")),
		s.open.Start >= answer.Span.End && s.open.End-s.open.Start > len("```") && s.isAdjacent(answer.Span.End, s.open.Start),
		strings.HasPrefix(rest, "<") && !strings.HasPrefix(rest, "</") && s.isAdjacent(answer.Span.End, len(strings.TrimSpace(text))-len(rest)):
		return diag.Problemf(diag.Unfinished, diag.Span{Start: len(text) - 1, End: len(text)}, "the reply ends where more data was about to start").Ref()
	}
	return nil
}

func isQuoted(text string, n *syntax.Node) bool {
	return n.Style == syntax.Exact && n.Span.End > n.Span.Start && strings.IndexByte(`"'`, text[n.Span.Start]) >= 0
}

// checkNeighbours refuses to set aside what may be a part of the answer: a line
// right above it that is not prose, or keys that follow it outside any fence.
func (s *Survey) checkNeighbours(answers []Candidate) *diag.Problem {
	answer := &answers[0]
	if span, ok := s.strayLineAbove(answer); ok {
		return diag.Problemf(diag.UnexpectedText, span, "%s is neither a key nor a list item", diag.Quote(s.reader.Text[span.Start:span.End])).Ref()
	}
	for i := range s.Candidates {
		c := &s.Candidates[i]
		_, within := slices.BinarySearchFunc(answers, c.Span.Start, func(a Candidate, start int) int {
			return min(max(a.Span.Start-start, 0), 1) - min(max(start-a.Span.End+1, 0), 1)
		})
		sameFence := c.fence == answer.fence
		if !within && c.Span.Start > answer.Span.Start && c.Root.Style != syntax.Flow && (!c.enclosed || sameFence) && !c.Code && !c.Native && !isTalk(c) {
			return diag.Problemf(diag.TwoAnswers, c.Span, "this may be more of the data").Beside(answer.Span).Ref()
		}
	}
	return nil
}

// strayLineAbove returns the line just above a block, if that does not end as prose does.
func (s *Survey) strayLineAbove(answer *Candidate) (diag.Span, bool) {
	if answer.Root.Style != syntax.Block || answer.Span.Start == 0 {
		return diag.Span{}, false
	}
	text := s.reader.Text
	prose := s.Prose([]diag.Span{answer.Span})
	after, _ := slices.BinarySearchFunc(prose, answer.Span.Start, func(p diag.Span, start int) int { return p.Start - start })
	if after == 0 {
		return diag.Span{}, false
	}
	span := prose[after-1]
	span.Start += strings.LastIndexByte(text[span.Start:span.End], '\n') + 1
	line, gap := strings.TrimRight(text[span.Start:span.End], "*_"), text[span.End:answer.Span.Start]
	ends := strings.HasSuffix(line, "：") || line != "" && strings.IndexByte(".:!?)", line[len(line)-1]) >= 0
	capital := syntax.StartsUpper(strings.TrimLeft(line, "[(")) && strings.Contains(line, " ") && !syntax.StartsUpper(text[answer.Span.Start:])
	return span, !ends && !capital && !syntax.IsSentence(line) && !strings.HasPrefix(line, "**") && strings.TrimSpace(gap) == "" && strings.Count(gap, "\n") < 2
}

// Adjacent reports whether only spaces, ; or , and tags or tokens stand between two
// candidates, and no fence.
func (s *Survey) Adjacent(a, b *Candidate) bool {
	return a.fence == b.fence && s.isAdjacent(a.Span.End, b.Span.Start)
}

// Between returns the repairs for the markers between two adjacent candidates.
func (s *Survey) Between(a, b *Candidate) []diag.Repair {
	markers := s.markers[s.markerFrom(a.Span.End):s.markerFrom(b.Span.Start)]
	return slices.DeleteFunc(slices.Clone(markers), func(m diag.Repair) bool { return m.Code == "" })
}

// markerFrom returns the index of the first marker that starts at pos or later.
func (s *Survey) markerFrom(pos int) int {
	i, _ := slices.BinarySearchFunc(s.markers, pos, func(m diag.Repair, pos int) int { return m.Span.Start - pos })
	return i
}

func (s *Survey) isAdjacent(start, end int) bool {
	for i := s.markerFrom(start); start < end; i++ {
		next := diag.Span{Start: end, End: end}
		if i < len(s.markers) && s.markers[i].Span.Start < end {
			next = s.markers[i].Span
		}
		if strings.Trim(s.reader.Text[start:next.Start], " \t\r\n;,") != "" {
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
				visit(diag.Prose, diag.Span{Start: start, End: start + len(words)})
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
	advance(diag.Span{Start: len(text), End: len(text)})
}
