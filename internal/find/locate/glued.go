package locate

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// gluedMarker returns where the block ends if a closer or a token sticks to the
// end of its last line, and otherwise 0.
func (s *scanner) gluedMarker(result syntax.Result) int {
	at := result.End
	if result.Problem != nil {
		at = max(s.pos, result.Problem.Span.Start)
	}
	start, end := at-len(lex.LastLine(s.text[s.pos:at])), at+len(lex.FirstLine(s.text[at:]))
	line := s.text[start:min(end+1, len(s.text))]
	if !lex.EndsWithAny(strings.TrimSpace(line), ">]`") {
		return 0
	}
	if result.Problem == nil && end < len(s.text) && !s.endsInCloser(line) && isBlockText(s.text, result.Root.Last()) {
		return 0 // its content is exact, and the model went on to end the line
	}
	kept := s.reader.Markers.TrimTokens(line)
	words := strings.TrimRight(kept, lex.Spaces)
	if s.html && s.envelope.name == "code" {
		words = strings.TrimSuffix(words, "</pre>")
	}
	closer := s.closerAtEnd(words, result)
	if closer != "" && !strings.HasPrefix(lex.TrimLeadingSpaces(s.text[end:]), closer) { // or else the true closer follows
		kept = strings.TrimSuffix(words, closer)
	}
	if len(kept) == len(line) || strings.TrimSpace(kept) == "" {
		return 0
	}
	return start + len(kept)
}

// endsInCloser reports whether the line ends in the closer of the open fence or envelope.
func (s *scanner) endsInCloser(line string) bool {
	line = strings.TrimRight(line, lex.Spaces)
	closesFence := s.fence.isOpen() && strings.HasSuffix(line, backticks)
	return closesFence || s.envelope.closer != "" && strings.HasSuffix(line, s.envelope.closer)
}

// isBlockText reports whether n is the text of a | or > block.
func isBlockText(text string, n *tree.Node) bool {
	return n.Kind == tree.String && n.Style == tree.Exact && lex.StartsWithAny(text[n.Span.Start:], "|>")
}

// closerAtEnd returns the fence or tag that ends a line, if it closes something
// around the data: that is open, or else the data itself has no opener for it.
func (s *scanner) closerAtEnd(line string, result syntax.Result) string {
	data := s.text[s.pos:max(s.pos, result.End)]
	last := result.Root.Last()
	plain := last.Style == tree.Plain
	if before, ok := strings.CutSuffix(line, backticks); ok {
		unpaired := plain && !strings.HasSuffix(before, " ") && strings.Count(data, backticks) == 1
		if s.fence.isOpen() || unpaired {
			return backticks
		}
	}
	closer := line[max(0, strings.LastIndexByte(line, '<')):]
	tag, _ := marker.ScanTag(closer)
	if !tag.Closing || tag.Length != len(closer) {
		return ""
	}
	isMarkup := last.Text == closer || strings.Count(last.Text, "</") > 1 && last.Kind == tree.String
	unpaired := plain && tag.IsEnvelope() && !isMarkup && !strings.Contains(data, "<"+tag.Name)
	if closer == s.envelope.closer || unpaired {
		return closer
	}
	return ""
}
