package locate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A Same reports whether two trees are one answer.
type Same func(first, other *tree.Node) bool

// Choose returns the root of the answers, which must all be sound and the same,
// and logs all that stands around the first. Otherwise it does as Refuse. same may be nil.
func (s *Survey) Choose(answers []Candidate, same Same, log *diag.Log) *tree.Node {
	if problem := s.objection(answers, same); problem != nil {
		return s.Refuse(answers, problem, log)
	}
	s.noteTalk(answers)
	for _, repeat := range answers[1:] {
		log.Repair(diag.RepeatedAnswer, repeat.Span)
	}
	log.Repairs = append(log.Repairs, answers[0].Repairs...)
	s.logAround(Spans(answers), log)
	return answers[0].Root
}

// Refuse logs the problem, and returns what could be read of the answers, or nil.
func (s *Survey) Refuse(answers []Candidate, problem *diag.Problem, log *diag.Log) *tree.Node {
	s.noteTalk(answers)
	log.Refuse(*problem)
	if len(answers) == 0 {
		return nil
	}
	return answers[0].Root
}

// logAround logs all that stands outside the spans of data.
func (s *Survey) logAround(data []diag.Span, log *diag.Log) {
	s.walk(data, func(code diag.RepairCode, span diag.Span) {
		if code != layout {
			log.Repair(code, span)
		}
	})
}

// objection returns the reason why the answers do not make one answer, or nil. A cut
// comes before what is odd in other ways, which it may explain.
func (s *Survey) objection(answers []Candidate, same Same) *diag.Problem {
	if s.problem != nil {
		return s.problem
	}
	for i := range answers {
		if answers[i].Problem != nil {
			return answers[i].Problem
		}
	}
	if len(answers) == 0 {
		return cmp.Or(s.checkCutOff(), s.noData())
	}
	last := &answers[len(answers)-1]
	if problem := cmp.Or(s.CheckEnd(last), s.checkCutOff()); problem != nil {
		return problem
	}
	if problem := checkSame(answers, same); problem != nil {
		return problem
	}
	return cmp.Or(s.checkEllipsis(), s.checkEscaped(last), s.checkContained(last), s.checkNeighbours(answers))
}

// checkSame refuses an answer that differs from the first.
func checkSame(answers []Candidate, same Same) *diag.Problem {
	if same == nil {
		same = tree.Equal
	}
	for _, other := range answers[1:] {
		if !same(answers[0].Root, other.Root) {
			return diag.Problemf(diag.TwoAnswers, other.Span, "this answer differs from the one").Beside(answers[0].Span).Ref()
		}
	}
	return nil
}

// checkNeighbours refuses to set aside what may be a part of the answer: a line
// right above it that is not prose, broken data that leads into it, or keys that
// follow it outside any fence.
func (s *Survey) checkNeighbours(answers []Candidate) *diag.Problem {
	answer, last := &answers[0], &answers[len(answers)-1]
	if span, ok := s.strayLineAbove(answer); ok {
		return diag.Problemf(diag.UnexpectedText, span, "%s is neither a key nor a list item", diag.Quote(s.textOf(span))).Ref()
	}
	for i := range s.Candidates {
		c := &s.Candidates[i]
		for len(answers) > 0 && answers[0].Span.End <= c.Span.Start {
			answers = answers[1:] // both lists are in the order of the text
		}
		withinAnswer := len(answers) > 0 && answers[0].Span.Start <= c.Span.Start
		if s.mayBegin(c, answer) {
			return c.Problem
		}
		if !withinAnswer && (c.mayContinue(answer) || s.isInRow(c, answer, last)) {
			return diag.Problemf(diag.TwoAnswers, c.Span, "this may be more of the data").Beside(answer.Span).Ref()
		}
	}
	return nil
}

// mayBegin reports whether c is a broken block of which the answer may be only the
// rest: it is not prose, or the answer is indented under it.
func (s *Survey) mayBegin(c, answer *Candidate) bool {
	if c.Problem == nil || c.Span.Start >= answer.Span.Start || c.section != answer.section || c.Root.Style != tree.Block {
		return false
	}
	indented := answer.Root.Style == tree.Block && lex.EndsWithAny(s.reader.Text[:answer.Span.Start], " \t")
	return indented || !startsAsProse(c.Root)
}

// mayContinue reports whether c is block data after the answer that no fence of its
// own sets apart.
func (c *Candidate) mayContinue(answer *Candidate) bool {
	apart := c.is(enclosed) && c.section != answer.section
	if c.Span.Start <= answer.Span.Start || apart || c.Code || c.Native || c.IsProse {
		return false
	}
	return c.Root.Style != tree.Flow && !startsAsProse(c.Root)
}

// isInRow reports whether c is brackets on the same line as the first or the last
// answer, with at most a comma between. Only a citation such as [1] may follow one.
func (s *Survey) isInRow(c, first, last *Candidate) bool {
	gap, beside := diag.Span{Start: c.Span.End, End: first.Span.Start}, first
	if c.Span.Start > first.Span.Start {
		gap, beside = diag.Span{Start: last.Span.End, End: c.Span.Start}, last
	}
	if c.Root.Style != tree.Flow || gap.End < gap.Start || gap.End-gap.Start > lex.NearBytes || strings.Trim(s.textOf(gap), " \t,+") != "" {
		return false
	}
	return isSubstantial(c.Root) || c.Root.Kind == beside.Root.Kind && !isRemark(c.Root) && !isSubstantial(beside.Root)
}

// strayLineAbove returns the line just above a block, if that does not read as prose.
func (s *Survey) strayLineAbove(answer *Candidate) (diag.Span, bool) {
	if answer.Root.Style != tree.Block || answer.Span.Start == 0 {
		return diag.Span{}, false
	}
	around := s.Prose([]diag.Span{answer.Span})
	after, _ := slices.BinarySearchFunc(around, answer.Span.Start, func(p diag.Span, start int) int { return p.Start - start })
	if after == 0 {
		return diag.Span{}, false
	}
	line := around[after-1]
	line.Start += strings.LastIndexByte(s.textOf(line), '\n') + 1
	gap := s.reader.Text[line.End:answer.Span.Start]
	touches := strings.TrimSpace(gap) == "" && strings.Count(gap, "\n") <= 1
	return line, touches && !prose.ReadsAsProse(s.textOf(line), s.reader.Text[answer.Span.Start:])
}
