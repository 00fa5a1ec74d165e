package locate

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/lex"
)

// A fence is an open code fence.
type fence struct {
	span    diag.Span
	foreign bool // its label names a programming language
}

func (f fence) isOpen() bool { return f.span.End > 0 }

// An envelope is an open tag or brace around the data.
type envelope struct {
	span   diag.Span
	name   string
	closer string
	sure   bool // it is not just markup in prose
}

// skipTag moves past a tag that opens or closes an envelope.
func (s *scanner) skipTag() bool {
	line := s.line()
	tag, ok := marker.ScanTag(line)
	if !ok {
		tag, ok = scanOpenTag(line)
	}
	if !ok || !s.isAroundData(tag) {
		return false
	}
	span := diag.Span{Start: s.pos, End: s.pos + tag.Length}
	s.mark(diag.Envelope, tag.Length)
	s.startsLine, s.Opener, s.envelope = true, "", envelope{}
	if !tag.Closing {
		s.Opener = tag.Name
		sure := tag.IsEnvelope() || s.line() == ""
		s.envelope = envelope{span: span, name: tag.Name, closer: closerOf(line[:tag.Length]), sure: sure}
	}
	return true
}

// closerOf returns the closing tag for an opening one, with the name spelled alike.
func closerOf(opener string) string {
	name := opener[len("<"):]
	if end := strings.IndexAny(name, " >"); end >= 0 {
		name = name[:end]
	}
	return "</" + strings.TrimSuffix(name, ":") + ">"
}

// isAroundData reports whether the tag at pos is an envelope. One of the model's own
// invention, such as <review>, must start a line and stand before what may be data.
func (s *scanner) isAroundData(tag marker.Tag) bool {
	switch {
	case tag.IsEnvelope():
		return true
	case tag.Closing:
		return tag.Name == s.envelope.name
	case !s.startsLine, strings.HasPrefix(tag.Rest, "="):
		return false
	}
	rest := strings.TrimLeft(s.line()[tag.Length:], " \t")
	_, block := syntax.StartsBlock(rest[:min(len(rest), nearBytes)])
	return rest == "" || block || lex.StartsWithAny(rest, "{[")
}

// scanOpenTag finds an envelope's opening tag that has lost its >, as in <answer [1].
func scanOpenTag(line string) (marker.Tag, bool) {
	n := lex.NameLength(line[1:])
	tag := marker.Tag{Name: line[1 : 1+n], Length: 1 + n}
	rest := strings.TrimLeft(line[tag.Length:min(len(line), tag.Length+len(":  ["))], ": ")
	if strings.HasPrefix(line[tag.Length:], ":") {
		tag.Length++
	}
	return tag, line[0] == '<' && tag.IsEnvelope() && (rest == "" || lex.StartsWithAny(rest, "{["))
}

// skipFence moves past a fence, and works out whether it opens or closes.
func (s *scanner) skipFence() bool {
	f, ok := scanFence(s.line())
	if !ok {
		return false
	}
	afterData := len(s.Candidates) > 0 && s.last().Span.End == s.previous && s.follows(s.previous, spaces)
	opener := fence{span: diag.Span{Start: s.pos, End: s.pos + f.Length}}
	switch {
	case f.Label != "":
		opener.foreign = !slices.Contains(dataLabels, f.Label)
		s.fence = opener
	case s.fence.isOpen():
		s.fence = fence{}
	case afterData && (isSubstantial(s.last().Root) || s.followsMarker(diag.Fence)): // its opener was in the prompt
		s.last().enclosed, s.last().opens = true, true
	case !s.followsMarker(diag.Fence): // a doubled closer opens nothing
		s.fence = opener
	}
	s.section++
	s.mark(diag.Fence, f.Length)
	s.startsLine = true
	return true
}

// scanFence is syntax.ScanFence, but tells a label from the first word of other text.
func scanFence(line string) (marker.Fence, bool) {
	f, ok := marker.ScanFence(line)
	if !ok {
		return f, false
	}
	rest := strings.TrimSpace(line[f.Length:])
	switch known := slices.Contains(dataLabels, f.Label); {
	case !known && rest != "" && !lex.StartsWithAny(rest, "{["):
		f.Label, f.Length = "", len(f.Marker)
	case known && strings.Contains(rest[:min(len(rest), len("filename="))], "="):
		f.Length = len(line) // attributes, such as title="plan.yaml"
	}
	return f, true
}

// skipBrace moves past the braces that a model put around block YAML.
func (s *scanner) skipBrace() bool {
	switch line := s.line(); {
	case line[0] == '}' && s.envelope.closer == "}":
		s.envelope = envelope{}
	case line[0] == '{' && s.startsLine && strings.TrimLeft(line[1:], " \t") == "" && holdsBlock(s.text[s.lineEnd:]):
		s.envelope = envelope{span: diag.Span{Start: s.pos, End: s.pos + 1}, closer: "}", sure: true}
	default:
		return false
	}
	s.mark(diag.ExtraBracket, 1)
	return true
}

// holdsBlock reports whether the lines after a lone brace are block YAML: they
// start with a bare key, nest by indentation, and are not divided by commas.
func holdsBlock(text string) bool {
	nests, first := false, true
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		if _, ok := syntax.StartsBlock(line); first && (!ok || lex.NameLength(line) == 0) {
			return false
		}
		switch last := line[len(line)-1]; {
		case line[0] == '}':
			return nests
		case last == ',' || last == '{' || last == '[':
			return false
		case last == ':' && len(line) > 1 || last == '|' || strings.HasPrefix(line, "- "):
			nests = true
		}
		first = false
	}
	return nests
}
