package locate

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
)

// skipTurn moves past the header of a turn. If that is another speaker's and follows
// something that the model said, the rest of the text is made up and goes with it.
func (s *scanner) skipTurn() bool {
	line := s.line()
	if (line[0] == '#' || lex.IsLetter(line[0])) && !s.startsLine {
		return false
	}
	if length := s.reader.Markers.ReplyLength(line); length > 0 {
		s.markBreak(diag.Token, length, "")
		s.section++
		return true
	}
	return s.startsOtherTurn(line) && s.skipRest()
}

// skipExchange moves past the questions and answers that a model makes up, if the reply
// starts with its calls and has nothing else before them.
func (s *scanner) skipExchange() bool {
	if s.calls == nil || len(s.Candidates) != 1 || !prose.IsQuestion(prose.HeadingOf(lex.Near(s.line()))) {
		return false
	}
	call := s.last()
	alone := s.follows(call.Span.End, separators+"`") && s.isAdjacent(0, call.Span.Start)
	return alone && s.followsAnswer() && prose.IsAnswered(s.text[s.pos:]) && s.skipRest()
}

// skipRest moves past the rest of the text as made up, unless a closer in it may yet show pos to be within reasoning.
func (s *scanner) skipRest() bool {
	if !s.reasoned {
		if _, closed := s.findLoneCloser(s.pos, len(s.text)); closed {
			return false
		}
	}
	s.mark(diag.LaterTurn, len(strings.TrimRight(s.text[s.pos:], lex.Spaces)))
	s.fence, s.envelope, s.opener = fence{}, envelope{}, ""
	return true
}

// startsOtherTurn reports whether line starts with the header of a turn that the model has made
// up, after something that it said. One that may also be a key, as User: may, or a tag around a
// quotation, must follow an answer.
func (s *scanner) startsOtherTurn(line string) bool {
	if s.reader.Markers.TurnLength(line) == 0 || !s.reader.Spend(s.pos) || s.isAdjacent(0, s.pos) {
		return false
	}
	_, isTag := marker.ScanTag(line)
	opener, _ := s.reader.Markers.BlockOpener(line)
	hasOtherUse := lex.IsLetter(line[0]) || isTag && opener > 0
	return !hasOtherUse || s.followsAnswer()
}

// followsAnswer reports whether pos is outside the data, and after some on lines of its own.
func (s *scanner) followsAnswer() bool {
	return !s.fence.isOpen() && len(s.Candidates) > 0 && (s.last().Native || rankOf(s.last()) >= ownLines)
}
