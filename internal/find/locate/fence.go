package locate

import (
	"slices"
	"strings"
	"unicode"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/lex"
)

// dataLabels are those of fences that hold data, and no program.
var dataLabels = strings.Fields("yaml yml json jsonc json5 jsonl text txt plaintext markdown md xml")

// A fence is an open code fence.
type fence struct {
	span   diag.Span
	isCode bool // its label names a programming language
}

func (f fence) isOpen() bool { return f.span.End > 0 }

// skipFence moves past a fence, and works out whether it opens or closes.
func (s *scanner) skipFence() bool {
	f, ok := scanFence(s.line())
	if !ok || s.isTalkedAbout(f) {
		return false
	}
	wordInLine := !s.startsLine && !slices.Contains(dataLabels, f.Label)
	if s.fence.isOpen() && (wordInLine || startsWords(s.line()[f.Length:])) { // a closer, with prose after it
		f.Label, f.Length = "", len(f.Marker)
	}
	opener := fence{span: diag.SpanAt(s.pos, f.Length)}
	switch {
	case f.Label != "":
		opener.isCode = !slices.Contains(dataLabels, f.Label)
		s.fence = opener
	case s.fence.isOpen():
		s.fence = fence{}
	case s.closesPrompted(f):
		s.last().enclosed, s.last().first = true, true
	case !s.followsMarker(diag.Fence): // a doubled closer opens nothing
		s.fence = opener
	}
	s.section++
	s.markBreak(diag.Fence, f.Length, s.opener)
	return true
}

// closesPrompted reports whether f follows data whose opening fence was in the prompt. If the
// reply has no further fence, comments may stand between, and the data may be a plain list.
func (s *scanner) closesPrompted(f marker.Fence) bool {
	if len(s.Candidates) == 0 || s.last().section != s.section {
		return false
	}
	last := s.last()
	if last.Span.End == s.previous && s.follows(s.previous, lex.Spaces) && isSubstantial(last.Root) {
		return true
	}
	isData := isSubstantial(last.Root) || len(s.Candidates) == 1 && s.startsWithList()
	return isData && s.isAdjacent(last.Span.End, s.pos) && s.reader.Index(s.text[s.lineEnd:], f.Marker) < 0
}

// scanFence is marker.ScanFence, but tells a label from the first word of other text.
func scanFence(line string) (marker.Fence, bool) {
	f, ok := marker.ScanFence(line)
	if !ok {
		return f, false
	}
	rest := strings.TrimLeftFunc(line[f.Length:], unicode.IsSpace)
	switch known := slices.Contains(dataLabels, f.Label); {
	case !known && rest != "" && !lex.StartsWithAny(rest, "{["):
		f.Label, f.Length = "", len(f.Marker)
	case known && strings.Contains(rest[:min(len(rest), len("filename="))], "="):
		f.Length = len(line) // attributes, such as title="plan.yaml"
	}
	return f, true
}

// isTalkedAbout reports whether the fence f at pos is a word of a sentence, and so opens nothing.
func (s *scanner) isTalkedAbout(f marker.Fence) bool {
	if s.startsLine || s.fence.isOpen() || s.follows(s.previous, " \t") {
		return false
	}
	leadsIn := prose.EndsInColon(lex.NearEnd(s.line())) && s.below().isFence
	if s.fenceTalkEnd != s.lineEnd && !leadsIn && !startsWords(s.line()[f.Length:]) {
		return false
	}
	s.fenceTalkEnd = s.lineEnd
	return true
}

// startsWords reports whether text, which follows a fence on its line, is neither empty nor data.
func startsWords(text string) bool {
	text = strings.TrimSpace(lex.Near(text))
	key, keyed := syntax.StartsBlock(text)
	isKey := keyed && (key == "" || lex.IsName(key))
	isCall := strings.HasPrefix(text[lex.DottedLength(text):], "(")
	return text != "" && !lex.StartsWithAny(text, `{["'<`) && !isKey && !isCall
}

// InProgram reports whether c shares a fence for a programming language with other code.
func (s *Survey) InProgram(c *Candidate) bool {
	if !c.inCodeFence {
		return false
	}
	text := s.reader.Text
	before := strings.TrimRight(lex.NearEnd(text[:c.Span.Start]), lex.Spaces)
	after := strings.TrimLeft(lex.Near(text[c.Span.End:]), separators)
	_, opens := marker.ScanFence(before[strings.LastIndexAny(before, lex.Spaces)+1:])
	_, closes := marker.ScanFence(after)
	return !opens || after != "" && !closes
}
