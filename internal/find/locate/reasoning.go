package locate

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
)

// skipReasoning moves past a reasoning block that opens at pos. If one closes
// there instead, its opener was in the prompt, and all before it is reasoning.
func (s *scanner) skipReasoning() bool {
	rest := s.text[s.pos:]
	if length := s.reader.Markers.ReasoningCloser(rest); length > 0 {
		s.restart(s.pos + length)
		return true
	}
	opener, closer := s.reader.Markers.BlockOpener(rest)
	if opener == 0 || !s.startsLine && !s.follows(s.previous, " \t") {
		return false
	}
	if i := strings.Index(rest[opener:], closer); i >= 0 {
		s.mark(diag.Reasoning, opener+i+len(closer))
	} else {
		s.unfinishedReasoning(opener)
	}
	s.startsLine, s.Opener = true, ""
	return true
}

// unfinishedReasoning deals with a block that opens at pos and never closes.
func (s *scanner) unfinishedReasoning(openerLength int) {
	if s.reader.Finished() {
		s.mark(diag.Reasoning, len(s.text)-s.pos)
		return
	}
	opener := diag.Span{Start: s.pos, End: s.pos + openerLength}
	s.refuse(diag.Problemf(diag.Unfinished, opener, "the reply ends inside this reasoning block"))
}

// indexReasoningCloser returns where the first reasoning closer in text starts, or -1.
func (s *scanner) indexReasoningCloser(text string) int {
	for i := range len(text) {
		if c := text[i]; (c == '<' || c == '[' || c == "◁"[0]) && s.reader.Markers.ReasoningCloser(text[i:]) > 0 {
			return i
		}
	}
	return -1
}

// restart forgets all that was found before end, which is reasoning.
func (s *scanner) restart(end int) {
	s.Candidates, s.markers = s.Candidates[:0], s.markers[:0]
	s.fence, s.envelope, s.dots, s.proseEnd = fence{}, envelope{}, diag.Span{}, 0
	s.pos = 0
	s.mark(diag.Reasoning, end)
	s.startsLine, s.Opener = true, ""
}

// restartWithin looks for the end of reasoning in a candidate that is not sound
// data, such as a draft.
func (s *scanner) restartWithin(c *Candidate) bool {
	for pos := c.Span.Start; pos < c.Span.End; {
		i := s.indexReasoningCloser(s.text[pos:c.Span.End])
		if i < 0 {
			break
		}
		start := pos + i
		pos = start + s.reader.Markers.ReasoningCloser(s.text[start:])
		if !belongsToValue(s.text[c.Span.Start:start], s.text[pos:], c.Problem == nil) {
			s.restart(pos)
			return true
		}
	}
	return false
}

// belongsToValue reports whether the closer between before and after is within a
// line, is a word of a sound value, or ends a line that is indented.
func belongsToValue(before, after string, sound bool) bool {
	if strings.HasSuffix(before, "\n") {
		return false
	}
	withinLine := !lex.StartsWithAny(strings.TrimLeft(after, " "), "\r\n")
	if withinLine || sound && lex.EndsWithAny(before, " \t") {
		return true
	}
	return lex.StartsWithAny(before[strings.LastIndexByte(before, '\n')+1:], " \t")
}

// skipBareReasoning moves past the reasoning of gpt-oss when its tokens were
// stripped: analysis…assistantfinal, or …assistantcommentary before a call.
func (s *scanner) skipBareReasoning() {
	rest, opened := strings.CutPrefix(s.text[s.pos:], "analysis")
	if !opened || strings.HasPrefix(rest[lex.NameLength(rest):], ":") {
		return
	}
	for _, closer := range []string{"assistantcommentary", "assistantfinal"} {
		if i := strings.Index(s.text, closer); i >= 0 {
			s.restart(i + len(closer))
			return
		}
	}
	if prose.StartsUpper(rest) {
		s.unfinishedReasoning(len("analysis"))
	}
}
