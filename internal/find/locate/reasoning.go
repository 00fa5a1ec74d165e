package locate

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
)

// skipFirstReasoning moves past reasoning that the reply starts in: the prompt opened
// it, or plain words do.
func (s *scanner) skipFirstReasoning() {
	s.skipSpace()
	rest := s.text[s.pos:]
	length, closers := s.reader.Markers.SpelledOpener(rest)
	switch opener, _ := s.reader.Markers.BlockOpener(rest); {
	case length > 0 && opensSpelled(rest, length):
		startsThought := prose.StartsUpper(rest) || prose.StartsUpper(rest[length:])
		s.skipBlock(length, closers, startsThought && !s.reader.Finished())
	case opener > 0 || !s.reader.InReasoning:
	default:
		if closer, ok := s.findLoneCloser(s.pos, len(s.text)); ok {
			s.restart(closer.End)
		} else {
			s.refuseOpenBlock(0)
		}
	}
}

// opensSpelled reports whether the words at the start of text open reasoning. One that
// lost its tokens sticks to the reasoning, and so is no key or word of a sentence.
func opensSpelled(text string, length int) bool {
	rest := text[length:]
	return !lex.IsLetter(text[length-1]) ||
		!lex.StartsWithAny(rest, " \t_-") && !strings.HasPrefix(rest[lex.NameLength(rest):], ":")
}

// skipReasoning moves past a block of reasoning that opens at pos, or deals with a
// closer there that has no opener.
func (s *scanner) skipReasoning() bool {
	rest := s.text[s.pos:]
	if length := s.reader.Markers.ReasoningCloser(rest); length > 0 {
		s.closeReasoning(diag.SpanAt(s.pos, length))
		return true
	}
	length, closers := s.reader.Markers.BlockOpener(rest)
	if length == 0 || !s.startsLine && !s.follows(s.previous, " \t") {
		return false
	}
	s.skipBlock(length, closers, true)
	return true
}

// skipBlock moves past the block whose opener of that length stands at pos. Without
// a closer it is refused if it surely is a block, and is otherwise left as prose.
func (s *scanner) skipBlock(length int, closers []string, sure bool) {
	closer, ok := s.findCloser(s.pos+length, closers)
	if !ok {
		if sure {
			s.refuseOpenBlock(length)
		}
		return
	}
	if s.reader.Markers.OpensCall(s.textOf(closer)) {
		closer.End = closer.Start
	}
	s.reasoned = s.reasoned || s.reader.Markers.ReasoningCloser(s.textOf(closer)) > 0
	s.markBreak(diag.Reasoning, closer.End-s.pos, "")
}

// findCloser finds the earliest of the closers from start on that is not within a string of a draft.
func (s *scanner) findCloser(start int, closers []string) (diag.Span, bool) {
	var line draftLine
	for pos := start; ; {
		closer := diag.Span{Start: len(s.text)}
		for _, text := range closers {
			if i := s.reader.Index(s.text[pos:min(len(s.text), closer.Start+len(text))], text); i >= 0 {
				closer = diag.SpanAt(pos+i, len(text))
			}
		}
		if closer.End == 0 {
			return diag.Span{}, false
		}
		if line.read(s.text[pos:closer.Start]); line.quote == 0 {
			return closer, true
		}
		pos = closer.End
	}
}

// A draftLine follows the strings of a draft through the last line of some reasoning.
type draftLine struct {
	bracket  bool // one has opened on the line
	previous byte // the last that is not blank, outside strings
	quote    byte // of the open string
}

func (d *draftLine) read(text string) {
	if i := strings.LastIndexByte(text, '\n'); i >= 0 {
		*d, text = draftLine{}, text[i+1:]
	}
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case d.quote != 0 && c == '\\':
			i++
		case d.quote != 0 && c != d.quote, lex.IsBlank(c):
		case d.quote == 0 && lex.IsQuote(c) && d.bracket && lex.IsOneOf(d.previous, beforeValue):
			d.quote = c
		default:
			d.quote, d.previous, d.bracket = 0, c, d.bracket || lex.IsOneOf(c, "{[(")
		}
	}
}

// findLoneCloser finds the first reasoning closer from start to end whose opener is not there too.
func (s *scanner) findLoneCloser(start, end int) (diag.Span, bool) {
	s.reader.Spend(end - start)
	open := 0
	for i := start; i < end; i++ {
		rest := s.text[i:]
		if rest[0] != '<' && !s.reader.Markers.Starts(rest) {
			continue
		}
		switch length := s.reader.Markers.ReasoningCloser(rest); {
		case length > 0 && open == 0:
			return diag.SpanAt(i, length), true
		case length > 0:
			open--
		case s.reader.Markers.OpensReasoning(rest):
			open++
		}
	}
	return diag.Span{}, false
}

// closeReasoning deals with a closer that has no opener. That was in the prompt, and all
// before the closer is reasoning, unless some was closed before or a value may hold the closer.
func (s *scanner) closeReasoning(closer diag.Span) {
	if s.openValue.End == 0 && s.reader.Markers.OpensCall(s.envelope.name) && len(s.Candidates) > 0 && s.last().enclosed {
		s.openValue = s.envelope.span // a call that is still open
	}
	switch {
	case s.openValue.End > 0:
		s.problem = diag.Problemf(diag.AmbiguousText, closer, "this may end reasoning, or be text within the data").
			Beside(s.openValue).WithHint("close every quote, bracket and tag, and put text of several lines in quotes")
	case s.reasoned:
		s.pos, s.strayCloser = closer.Start, closer
		s.markBreak(diag.Envelope, closer.End-closer.Start, "")
		s.section++
	default:
		s.restart(closer.End)
	}
}

// restart forgets all that was found before end, which is reasoning.
func (s *scanner) restart(end int) {
	s.Candidates, s.markers, s.quoted = s.Candidates[:0], s.markers[:0], nil
	s.fence, s.envelope, s.ellipsis, s.proseEnd = fence{}, envelope{}, diag.Span{}, 0
	s.pos, s.reasoned = 0, true
	s.markBreak(diag.Reasoning, end, "")
}

// restartWithin looks for the end of reasoning in prose that only happens to start as data does.
func (s *scanner) restartWithin(c *Candidate) bool {
	if c.enclosed {
		return false
	}
	closer, ok := s.findLoneCloser(c.Span.Start, c.Span.End)
	if !ok || belongsToValue(s.text[c.Span.Start:closer.Start], s.text[closer.End:], c.Problem == nil) {
		return false
	}
	if s.reasoned && s.openValue.End == 0 {
		s.openValue = c.Span
	}
	s.closeReasoning(closer)
	return true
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
	return lex.StartsWithAny(lex.LastLine(before), " \t")
}
