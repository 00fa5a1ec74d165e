package locate

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// checkNeighbours refuses to set aside what may be a part of the answer: a line
// right above it that is not prose, broken data that leads into it, or keys that
// follow it outside any fence.
func (s *Survey) checkNeighbours(answers []Candidate) *diag.Problem {
	answer, last := &answers[0], &answers[len(answers)-1]
	if span, ok := s.strayLineAbove(answer); ok {
		return diag.Problemf(diag.UnexpectedText, span, "%s is neither a key nor a list item", diag.Quote(s.textOf(span)))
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
			return diag.Problemf(diag.TwoAnswers, c.Span, "this may be more of the data").Beside(answer.Span)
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
	apart := c.enclosed && c.section != answer.section
	if c.Span.Start <= answer.Span.Start || apart || c.Code || c.Native || c.IsProse {
		return false
	}
	moreItems := c.enclosed && c.Root.Kind == tree.List && answer.Root.Kind == tree.List
	return c.Root.Style != tree.Flow && (moreItems || !startsAsProse(c.Root))
}

// isInRow reports whether c is brackets right beside the first or the last answer: on the same
// line, or after a comma or a word such as "or", or else broken and of the same kind. Only a
// citation such as [1] may follow an answer.
func (s *Survey) isInRow(c, first, last *Candidate) bool {
	gap, beside := diag.Span{Start: c.Span.End, End: first.Span.Start}, first
	if c.Span.Start > first.Span.Start {
		gap, beside = diag.Span{Start: last.Span.End, End: c.Span.Start}, last
	}
	if c.Root.Style != tree.Flow || gap.Start > gap.End || gap.End-gap.Start > lex.NearBytes {
		return false
	}
	between := strings.Trim(s.textOf(gap), " \t+")
	words := strings.Trim(between, lex.Spaces+",")
	alike := beside.Root.Style == tree.Flow && s.reader.Text[c.Span.Start] == s.reader.Text[beside.Span.Start] && !isBracketedWords(c.Root)
	if broken := c.Problem != nil || c.Root.Kind != beside.Root.Kind; broken && alike && words == "" {
		return true
	}
	joined := between == "" || words == "" && strings.Contains(between, ",") || prose.IsChoice(words)
	return joined && (alike && !isSubstantial(beside.Root) || isSubstantial(c.Root))
}

// strayLineAbove returns the line just above a block, if that does not read as prose.
func (s *Survey) strayLineAbove(answer *Candidate) (diag.Span, bool) {
	if answer.Root.Style != tree.Block || answer.Span.Start == 0 {
		return diag.Span{}, false
	}
	around := s.Prose([]diag.Span{answer.Span})
	after, _ := diag.Search(around, answer.Span.Start)
	if after == 0 {
		return diag.Span{}, false
	}
	line := around[after-1]
	line.Start = line.End - len(lex.LastLine(s.textOf(line)))
	gap := s.reader.Text[line.End:answer.Span.Start]
	touches := strings.TrimSpace(gap) == "" && strings.Count(gap, "\n") <= 1
	return line, touches && !prose.ReadsAsProse(s.textOf(line), s.reader.Text[answer.Span.Start:])
}
