package locate

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/lex"
)

// layout is the code of a marker that YAML allows, and that is therefore no repair.
const layout diag.RepairCode = ""

// mark records a marker of the given length at pos, and moves past it.
func (s *scanner) mark(code diag.RepairCode, length int) {
	span := diag.SpanAt(s.pos, length)
	if s.followsMarker(code) {
		s.markers[len(s.markers)-1].Span.End = span.End
	} else {
		s.markers = append(s.markers, diag.Repair{Code: code, Span: span})
	}
	s.pos, s.previous = span.End, span.End
}

// followsMarker reports whether a marker with this code stands just before pos.
func (s *scanner) followsMarker(code diag.RepairCode) bool {
	n := len(s.markers)
	return n > 0 && s.markers[n-1].Code == code && s.follows(s.markers[n-1].Span.End, lex.Spaces)
}

// skipMarker moves past a marker at pos, and reports whether there is one.
func (s *scanner) skipMarker() bool {
	line := s.line()
	if (line[0] == '<' || s.reader.Markers.Starts(line)) && (s.skipTurn() || s.skipReasoning() || s.skipToken()) {
		return true
	}
	switch line[0] {
	case '<':
		return s.skipTag()
	case '`', '~', '\'':
		return s.skipFence()
	case '#':
		return s.skipComment()
	case '-', '.':
		return s.startsLine && s.skipDocumentMarker(line)
	case '+':
		return s.skipJoin()
	case '{', '}':
		return s.skipBrace()
	default:
		return s.startsLine && (s.skipPreamble(line) || s.skipExchange())
	}
}

// skipJoin moves past the + between two lists of calls in JSON.
func (s *scanner) skipJoin() bool {
	if s.calls == nil || len(s.Candidates) == 0 {
		return false
	}
	last := s.last()
	followsList := last.StandsAlone() && s.follows(last.Span.End, " \t") && startsListOfObjects(s.textOf(last.Span))
	if !followsList || !startsListOfObjects(s.text[s.pos+len("+"):]) {
		return false
	}
	s.mark(diag.NativeCall, len("+"))
	return true
}

// startsListOfObjects reports whether text starts with [ and {, apart from white space.
func startsListOfObjects(text string) bool {
	items, isList := strings.CutPrefix(lex.TrimLeadingSpaces(text), "[")
	return isList && strings.HasPrefix(lex.TrimLeadingSpaces(items), "{")
}

// skipDocumentMarker moves past the --- or ... of YAML. It notes dots right after
// data, which may instead stand for more of it.
func (s *scanner) skipDocumentMarker(line string) bool {
	if !marker.IsDocumentMarker(line) || s.reader.StartsFull(line) {
		return false
	}
	if line[0] == '.' && len(s.Candidates) > 0 && s.isAdjacent(max(s.last().Span.End, s.pos-lex.NearBytes), s.pos) {
		s.ellipsis = diag.SpanAt(s.pos, len("..."))
	}
	s.mark(layout, len("---"))
	return true
}

// skipPreamble moves past words that only prepare for the data: the label of a lost
// fence, or Python's imports.
func (s *scanner) skipPreamble(line string) bool {
	switch word := line[:lex.NameLength(line)]; {
	case (word == "yaml" || word == "yml" || word == "json") && lex.TrimLeadingBlanks(line[len(word):]) == "":
		s.mark(diag.Fence, len(word))
	case s.fence.isCode && (word == "import" || word == "from") && !strings.ContainsAny(line, "(;:"): // with no room for a call
		s.mark(diag.Prose, len(line))
	default:
		return false
	}
	return true
}

// skipComment moves past a # comment on a line of its own, or after data or a marker.
func (s *scanner) skipComment() bool {
	trails := s.pos > s.previous && s.follows(s.previous, " \t")
	if !s.startsLine && !trails || s.isHeadingWithData() {
		return false
	}
	length := len(s.line())
	if closer, ok := s.findLoneCloser(s.pos, s.pos+length); ok {
		length = closer.Start - s.pos
	}
	s.mark(layout, length)
	return true
}

// isHeadingWithData reports whether the line at pos is a Markdown heading with a fence or an object in it.
func (s *scanner) isHeadingWithData() bool {
	line := s.line()
	s.reader.Spend(len(line))
	isHeading := s.startsLine && !s.fence.isOpen() && strings.HasPrefix(line, "##")
	return isHeading && (strings.Contains(line, backticks) || strings.Contains(line, `{"`))
}

// skipToken moves past a chat token, with the role or channel that it introduces.
func (s *scanner) skipToken() bool {
	line := s.line()
	length := s.reader.Markers.TokenLength(line)
	if length == 0 {
		return false
	}
	token := line[:length]
	if token[0] == '<' {
		length += s.reader.Markers.RoleLength(line[length:])
	}
	s.mark(diag.Token, length)
	if !strings.HasPrefix(token, diag.BOM) && token != "\u200b" { // which are invisible
		s.startsLine, s.opener = true, token
	}
	return true
}

// skipBrace moves past the braces that a model put around block YAML.
func (s *scanner) skipBrace() bool {
	switch line := s.line(); {
	case line[0] == '}' && s.envelope.closer == "}":
		s.envelope = envelope{}
	case line[0] == '{' && s.startsLine && lex.TrimLeadingBlanks(line[1:]) == "" && s.holdsBlock(s.text[s.lineEnd:]):
		s.envelope = envelope{span: diag.SpanAt(s.pos, 1), closer: "}", sure: true}
	default:
		return false
	}
	s.mark(diag.ExtraBracket, 1)
	return true
}

// holdsBlock reports whether the lines after a lone brace are block YAML: they
// start with a bare key, nest by indentation, and are not divided by commas.
func (s *scanner) holdsBlock(text string) bool {
	nests, first := false, true
	for line := range strings.Lines(text) {
		s.reader.Spend(len(line))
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

// markBreak is mark for a marker after which data may start, as on a line of its own.
// opener is that marker, if it may announce a call.
func (s *scanner) markBreak(code diag.RepairCode, length int, opener string) {
	s.mark(code, length)
	s.startsLine, s.opener = true, opener
}
