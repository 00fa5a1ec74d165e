package locate

// This file has every check of how a reply ends, outside its values. A value that the
// text ends in is the problem of whoever reads it.

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// IsUnfinished reports whether the text ends within c.
func (c *Candidate) IsUnfinished() bool { return c.Problem != nil && c.Problem.Code == diag.Unfinished }

// checkCutOff refuses brackets that the text ends in. They may have been the answer,
// whatever stands before them.
func (s *Survey) checkCutOff() *diag.Problem {
	for i := range s.Candidates {
		if c := &s.Candidates[i]; c.IsUnfinished() && c.Root.Style == tree.Flow && c.StandsAlone() {
			return c.Problem
		}
	}
	return nil
}

// checkBrace refuses a text that ends within the braces around block YAML.
func (s *Survey) checkBrace() *diag.Problem {
	if s.textOf(s.open) != "{" || s.reader.Finished() {
		return nil
	}
	return diag.Problemf(diag.Unfinished, s.open, "the data ends before this { is closed")
}

// checkComma refuses a text that ends in a comma after the closer of some data.
func (s *scanner) checkComma(closer diag.Span) *diag.Problem {
	rest, comma := strings.CutPrefix(strings.TrimLeft(s.text[closer.End:], lex.Spaces+"}]"), ",")
	if !comma || lex.TrimLeadingSpaces(rest) != "" || s.reader.Finished() {
		return nil
	}
	return diag.Problemf(diag.Unfinished, closer, "the data ends after a comma")
}

// refuseOpenBlock deals with a block whose opener of that length stands at pos, and that never closes.
func (s *scanner) refuseOpenBlock(length int) {
	opener := diag.SpanAt(s.pos, length)
	s.mark(diag.Reasoning, len(s.text)-s.pos)
	switch {
	case !s.reader.Finished():
		s.problem = diag.Problemf(diag.Unfinished, opener, "the reply ends inside this reasoning block")
	case len(s.Candidates) == 0:
		s.problem = diag.Problemf(diag.Unclosed, opener, "this reasoning block is never closed, so nothing in it is the answer").
			WithHint("close the reasoning, and then give the answer")
	}
}

// noData says why a reply has no answer: it was cut off first, or it gives none.
func (s *Survey) noData() *diag.Problem {
	stretches, mayBeCut := s.Prose(nil), !s.reader.Finished()
	switch {
	case mayBeCut && len(stretches) > 0 && s.endsInTag(0):
		return diag.Problemf(diag.Unfinished, stretches[0], "the reply ends inside this tag")
	case mayBeCut && s.open.End > 0 && !strings.Contains(strings.TrimLeft(s.reader.Text[s.open.End:], "\r\n"), "\n"):
		return diag.Problemf(diag.Unfinished, s.open, "the reply ends before the data that this opens")
	case len(stretches) > 0:
		return diag.Problemf(diag.NoData, stretches[0], "the reply has only prose, and no data")
	}
	return diag.Problemf(diag.NoData, diag.Span{}, "the reply has no data")
}

// CheckEnd refuses a last answer that looks whole, though the text shows it was cut.
func (s *Survey) CheckEnd(answer *Candidate) *diag.Problem {
	if s.reader.Finished() {
		return nil
	}
	end := diag.SpanAt(len(s.reader.Text)-1, 1)
	if s.calls != nil && (s.endsInCall(answer.Span.End) || s.endsBeforeValue(answer)) {
		return diag.Problemf(diag.Unfinished, end, "the reply ends in the middle of a call")
	}
	if s.endsMidLine(answer) {
		return diag.Problemf(diag.Unfinished, answer.Root.Last().EntrySpan(),
			"the reply ends in the middle of this line, and what opened the data is not closed")
	}
	if s.endsInWord(answer) || s.endsInOpener(answer) || s.endsInTag(answer.Span.End) {
		return diag.Problemf(diag.Unfinished, end, "the reply ends where more data was about to start")
	}
	return nil
}

// CheckAttempt refuses an attempt at a call as unfinished, if the text shows that it was cut.
func (s *Survey) CheckAttempt(attempt diag.Span) *diag.Problem {
	if s.reader.Finished() || !s.endsInCall(0) {
		return nil
	}
	return diag.Problemf(diag.Unfinished, attempt, "the reply ends inside the call that starts here")
}

// CheckTalk refuses talk that may end in the first bytes of a call's markup.
func (s *Survey) CheckTalk(talk []diag.Span) *diag.Problem {
	text := s.reader.Text
	if len(talk) == 0 || talk[len(talk)-1].End < len(text) || s.reader.Finished() {
		return nil
	}
	if word := text[strings.LastIndexAny(text, " \t\n>]")+1:]; strings.ContainsAny(word, "<[") || s.endsInMarker(word) {
		return diag.Problemf(diag.Unfinished, diag.SpanAt(len(text)-1, 1), "the reply ends inside what may be a tag or a token")
	}
	return nil
}

// CheckEmpty refuses arguments that have no text, unless the provider says that none was to come.
func CheckEmpty(reader *syntax.Reader) *diag.Problem {
	if reader.Ending == syntax.Normal {
		return nil
	}
	const message = "the arguments are empty, and no finish reason says that the call is complete"
	return diag.Problemf(diag.Unfinished, diag.Nowhere, message)
}

// endsInCall reports whether the text after the last call, which ends at from, shows that
// another was due. from is 0 if there is no call.
func (s *Survey) endsInCall(from int) bool {
	before, rest := s.reader.Text[:from], strings.TrimSpace(s.reader.Text[from:])
	switch {
	case from > 0 && (rest == "," || rest == ";" && !lex.EndsWithAny(before, ")]")): // a statement or a list may end in ;
		return true
	case s.reader.Markers.OpensCall(s.opener), s.endsInMarker(rest):
		return true
	case strings.HasSuffix(before, "]"): // a list shows its own end
		return false
	}
	return s.leavesBatchOpen()
}

// endsInMarker reports whether rest, which runs to the end of the text, ends within a tag
// or a marker, or after the head of a message.
func (s *Survey) endsInMarker(rest string) bool {
	if rest == "" {
		return false
	}
	last := rest[strings.LastIndexAny(rest, ">\n")+1:]
	if _, tag, _ := strings.Cut(last, "<"); tag != "" && (tag[0] == '|' || lex.IsWordByte(tag[0])) {
		return true
	}
	endsWithin := func(marker string) bool { return !lex.IsLetter(marker[0]) && endsInPartOf(rest, marker) }
	endsAfter := func(head string) bool {
		i := strings.LastIndex(rest, head)
		return i >= 0 && i+len(head) >= len(rest)-len(last) || endsWithin(head)
	}
	return slices.ContainsFunc(s.reader.Markers.Openers(), endsWithin) || slices.ContainsFunc(s.reader.Markers.Heads(), endsAfter)
}

// endsInPartOf reports whether text ends in the first two or more bytes of marker, and not in all of it.
func endsInPartOf(text, marker string) bool {
	for n := 2; n < len(marker); n++ {
		if marker[n-1] == text[len(text)-1] && strings.HasSuffix(text, marker[:n]) {
			return true
		}
	}
	return false
}

// leavesBatchOpen reports whether the tags and tokens around the calls open a batch, and do not close it.
func (s *Survey) leavesBatchOpen() bool {
	var joined strings.Builder
	for span := range s.Markup {
		joined.WriteString(s.textOf(span))
	}
	markup := joined.String()
	return markup != "" && slices.ContainsFunc(s.reader.Markers.Batches(), func(batch marker.Pair) bool {
		if batch.Close == "" {
			return leavesTagOpen(markup, batch.Open)
		}
		return strings.LastIndex(markup, batch.Open) > strings.LastIndex(markup, batch.Close)
	})
}

// leavesTagOpen reports whether the last tag of that name in text is an opening one.
func leavesTagOpen(text, name string) bool {
	for i := strings.LastIndexByte(text, '<'); i >= 0; i = strings.LastIndexByte(text[:i], '<') {
		if tag, _ := marker.ScanTag(text[i:]); tag.Name == name {
			return !tag.Closing
		}
	}
	return false
}

// endsBeforeValue reports whether the text ends after a key of a call, or in the first
// key of one. Other data may end in these ways.
func (s *Survey) endsBeforeValue(answer *Candidate) bool {
	text, last := s.reader.Text, answer.Root.Last()
	isListed := func(list *tree.Node) bool { return list.Kind == tree.List && slices.Contains(list.Kids, last) }
	if last.Style == tree.Plain && slices.ContainsFunc(answer.Root.Kids, isListed) {
		return last.Span.End == len(text)
	}
	unwritten := last.IsScalar() && last.Text == "" && !lex.EndsWithAny(text[:last.Span.End], `"'`)
	return !answer.Native && unwritten && last.Span.End >= len(lex.TrimBlanks(text))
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
	return surelyOpens && s.open.Start >= answer.Span.End && s.Touch(answer.Span, s.open) &&
		!prose.IsStatement(strings.TrimSpace(s.reader.Text[s.open.End:]))
}

// endsInTag reports whether all the prose from pos on is half of an opening tag, in which the text ends.
func (s *Survey) endsInTag(pos int) bool {
	text := s.reader.Text
	tag := pos + strings.LastIndexByte(text[pos:], '<')
	isHalf := tag >= pos && !strings.ContainsAny(text[tag:], ">\n") && !lex.StartsWithAny(text[tag+1:], "/ 0123456789")
	return isHalf && s.isAdjacent(pos, tag) && !s.isAdjacent(pos, len(text))
}

// brokenEnd returns the problem of a text that ends within data, or nil. After a normal
// ending a bracket with no mapping in it is prose, such as the interval [0, 1).
func (s *Survey) brokenEnd() *diag.Problem {
	if problem := s.objection(nil, nil); problem.Code != diag.NoData && !s.reader.Finished() {
		return problem
	}
	if len(s.Candidates) == 0 {
		return nil
	}
	c := s.last()
	isMap := func(n *tree.Node) bool { return n.Kind == tree.Map }
	isRecord := c.Root.Style == tree.Flow && c.StandsAlone() && (isMap(c.Root) || slices.ContainsFunc(c.Root.Kids, isMap))
	if isRecord && (c.IsUnfinished() || c.Problem != nil && c.Problem.Code == diag.Unclosed) {
		return c.Problem
	}
	return nil
}

// checkEllipsis refuses a ... after the data, unless it is YAML's end marker after the last block.
func (s *Survey) checkEllipsis() *diag.Problem {
	if s.ellipsis.End == 0 {
		return nil
	}
	if c := s.last(); c.Span.Start < s.ellipsis.Start && c.Root.Style != tree.Flow && !c.Native {
		return nil
	}
	return diag.Problemf(diag.Ellipsis, s.ellipsis, "... stands for data that was left out")
}
