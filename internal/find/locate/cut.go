package locate

import (
	"strings"
	"unicode"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// isCutOff reports whether c is brackets that the text ends in. They may have been
// the answer, whatever stands before them.
func (c *Candidate) isCutOff() bool {
	return c.Problem != nil && c.Problem.Code == diag.Unfinished && c.Root.Style == tree.Flow && c.Leads && !c.Code
}

// noData says why a reply has no answer: it was cut off first, or it gives none.
func (s *Survey) noData() *diag.Problem {
	text, mayBeCut := s.reader.Text, !s.reader.Finished()
	problem := diag.Problemf(diag.NoData, diag.Span{}, "the reply has no data")
	if stretches := s.Prose(nil); len(stretches) > 0 {
		problem.Span, problem.Message = stretches[0], "the reply has only prose, and no data"
	}
	if mayBeCut && s.open.End > 0 && !strings.Contains(strings.TrimLeft(text[s.open.End:], "\r\n"), "\n") {
		problem = diag.Problemf(diag.Unfinished, s.open, "the reply ends before the data that this opens")
	}
	if mayBeCut && problem.Span.End > 0 && isCutTag(text[problem.Span.Start:]) {
		problem = diag.Problemf(diag.Unfinished, problem.Span, "the reply ends inside this tag")
	}
	return &problem
}

// isCutTag reports whether rest, which runs to the end of the text, is half of a tag.
func isCutTag(rest string) bool {
	return strings.HasPrefix(rest, "<") && !strings.ContainsAny(rest, ">\n")
}

// checkEnd refuses an answer that looks whole, though the text shows it was cut.
func (s *Survey) checkEnd(answer *Candidate) *diag.Problem {
	if s.reader.Finished() {
		return nil
	}
	if s.endsMidLine(answer) {
		return diag.Problemf(diag.Unfinished, answer.Root.Last().EntrySpan(),
			"the reply ends in the middle of this line, and what opened the data is not closed").Ref()
	}
	if s.endsInWord(answer) || s.endsInOpener(answer) || s.endsInTag(answer) {
		end := len(s.reader.Text)
		return diag.Problemf(diag.Unfinished, diag.Span{Start: end - 1, End: end},
			"the reply ends where more data was about to start").Ref()
	}
	return nil
}

// endsMidLine reports whether the text ends in an unquoted value of the answer,
// within a fence or an envelope that is still open.
func (s *Survey) endsMidLine(answer *Candidate) bool {
	text := s.reader.Text
	inOpen := s.open.End > 0 && s.open.Start < answer.Span.Start
	if !inOpen || answer.Native || answer.Spot.End < len(text) {
		return false
	}
	last := answer.Root.Last()
	return last.IsScalar() && !isQuoted(text, last) && !strings.Contains(text[last.Span.End:], "\n")
}

// endsInWord reports whether just one word, which may be half of a key or of a
// tool's name, follows the answer within an open fence or envelope.
func (s *Survey) endsInWord(answer *Candidate) bool {
	return s.open.End > 0 && lex.IsName(strings.TrimLeft(s.reader.Text[answer.Span.End:], separators))
}

// endsInOpener reports whether a tag or a labelled fence opens right after the answer
// and never closes. Bare backticks there are a closer.
func (s *Survey) endsInOpener(answer *Candidate) bool {
	surelyOpens := s.open.End-s.open.Start > len(backticks)
	return surelyOpens && !prose.IsStatement(strings.TrimSpace(s.reader.Text[s.open.End:])) && s.open.Start >= answer.Span.End && s.isAdjacent(answer.Span.End, s.open.Start)
}

// endsInTag reports whether the text ends in half of an opening tag, right after the answer.
func (s *Survey) endsInTag(answer *Candidate) bool {
	rest := strings.TrimSpace(s.reader.Text[answer.Span.End:])
	word := rest[strings.LastIndexAny(rest, "> \n")+1:]
	if !strings.HasPrefix(word, "<") || strings.HasPrefix(word, "</") {
		return false
	}
	return s.isAdjacent(answer.Span.End, len(strings.TrimRightFunc(s.reader.Text, unicode.IsSpace))-len(word))
}

func isQuoted(text string, n *tree.Node) bool {
	return n.Style == tree.Exact && n.Span.End > n.Span.Start && lex.StartsWithAny(text[n.Span.Start:], `"'`)
}
