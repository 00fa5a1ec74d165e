package locate

import (
	"cmp"

	"github.com/agentdecode/agentdecode/internal/diag"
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
	for _, repeat := range answers[1:] {
		log.Repair(diag.RepeatedAnswer, repeat.Span)
	}
	log.Repairs = append(log.Repairs, answers[0].Repairs...)
	s.logAround(answers, log)
	return answers[0].Root
}

// ChooseNone is Choose for a reply that may do without an answer, and has none: it
// logs all that stands in the text, or else why that cannot be taken for prose.
func (s *Survey) ChooseNone(log *diag.Log) {
	if problem := cmp.Or(s.problem, s.brokenEnd()); problem != nil {
		s.Refuse(nil, problem, log)
	} else {
		s.logAround(nil, log)
	}
}

// logAround logs all that stands outside the answers.
func (s *Survey) logAround(answers []Candidate, log *diag.Log) {
	s.noteTalk(answers)
	s.walk(Spans(answers), func(code diag.RepairCode, span diag.Span) {
		if code != layout {
			log.Repair(code, span)
		}
	})
}

// Refuse logs the problem, or else the one that ended the scan, and returns what could be read of the answers, or nil.
func (s *Survey) Refuse(answers []Candidate, problem *diag.Problem, log *diag.Log) *tree.Node {
	s.noteTalk(answers)
	log.Refuse(cmp.Or(s.problem, problem))
	if len(answers) == 0 {
		return nil
	}
	return answers[0].Root
}

// objection returns the reason why the answers do not make one answer, or nil. A cut
// comes before what is odd in other ways, which it may explain.
func (s *Survey) objection(answers []Candidate, same Same) *diag.Problem {
	if s.problem != nil {
		return s.problem
	}
	for i := range answers {
		if answers[i].Problem != nil {
			return cmp.Or(s.checkBrace(), answers[i].Problem)
		}
	}
	if len(answers) == 0 {
		return cmp.Or(s.checkBrace(), s.checkCutOff(), s.noData())
	}
	last := &answers[len(answers)-1]
	if problem := cmp.Or(s.CheckEnd(last), s.checkBrace(), s.checkCutOff()); problem != nil {
		return problem
	}
	if same == nil {
		same = tree.Equal
	}
	for _, other := range answers[1:] {
		if !same(answers[0].Root, other.Root) {
			return diag.Problemf(diag.TwoAnswers, other.Span, "this answer differs from the one").Beside(answers[0].Span)
		}
	}
	return cmp.Or(s.checkEllipsis(), s.checkEscaped(last), s.checkContained(last), s.checkNeighbours(answers))
}
