package locate

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/syntax"
)

var (
	dataLabels = strings.Fields("yaml yml json jsonc json5 jsonl text txt plaintext markdown md xml")
	roleWords  = strings.Fields("assistant model final commentary json")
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

// mark records a marker of the given length at pos, and moves past it.
func (s *scanner) mark(code diag.RepairCode, length int) {
	span := diag.Span{Start: s.pos, End: s.pos + length}
	if n := len(s.markers); n > 0 && s.markers[n-1].Code == code && s.follows(s.markers[n-1].Span.End, " \t\r\n") {
		s.markers[n-1].Span.End = span.End
	} else {
		s.markers = append(s.markers, diag.Repair{Code: code, Span: span})
	}
	s.pos, s.previous = span.End, span.End
}

// skipMarker moves past a marker at pos, and reports whether there is one.
func (s *scanner) skipMarker() bool {
	switch line := s.line(); line[0] {
	case '<', '[', "◁"[0], diag.BOM[0]: // the third also starts a zero-width space
		return s.skipReasoning() || s.skipToken() || s.skipTag()
	case '`', '~', '\'':
		return s.skipFence()
	case '#':
		return s.skipComment()
	case '-', '.':
		if !s.startsLine || !syntax.IsDocumentMarker(line) || s.reader.StartsFull(line) {
			return false
		}
		if line[0] == '.' && len(s.Candidates) > 0 && s.isAdjacent(max(s.last().Span.End, s.pos-lookBehind), s.pos) {
			s.dots = diag.Span{Start: s.pos, End: s.pos + len("...")}
		}
		s.mark("", len("---"))
	case '{', '}':
		return s.skipBrace()
	default:
		return s.startsLine && s.skipPreamble(line)
	}
	return true
}

// skipPreamble moves past words that only prepare for the data: the label of a lost
// fence, the word with which Phi models open a list of calls, or Python's imports.
func (s *scanner) skipPreamble(line string) bool {
	switch word := line[:syntax.NameLength(line)]; {
	case (word == "yaml" || word == "yml" || word == "json") && strings.TrimLeft(line[len(word):], " \t") == "":
		s.mark(diag.Fence, len(word))
	case word == "functools" && strings.HasPrefix(line[len(word):], "["):
		s.mark(diag.Token, len(word))
	case s.fence.foreign && (word == "import" || word == "from") && !strings.ContainsAny(line, "(;:"):
		s.mark(diag.Prose, len(line))
	default:
		return false
	}
	return true
}

func (s *scanner) skipComment() bool {
	if !s.startsLine && !(s.pos > s.previous && s.follows(s.previous, " \t")) {
		return false
	}
	length := len(s.line())
	if i := indexReasoningCloser(s.line()); i >= 0 {
		length = i
	}
	s.mark("", length)
	return true
}

func (s *scanner) skipToken() bool {
	line := s.line()
	length := syntax.TokenLength(line)
	if length == 0 {
		return false
	}
	token := line[:length]
	if word := line[length : length+syntax.NameLength(line[length:])]; slices.Contains(roleWords, word) && token[0] == '<' &&
		!strings.HasPrefix(line[length+len(word):], ":") {
		length += len(word)
	}
	s.mark(diag.Token, length)
	if token[0] == '<' || token[0] == '[' {
		s.startsLine, s.Opener = true, token
	}
	return true
}

func (s *scanner) skipTag() bool {
	line := s.line()
	tag, ok := syntax.ScanTag(line)
	if !ok {
		tag, ok = scanOpenTag(line)
	}
	if !ok || !tag.IsEnvelope() && (tag.Closing && tag.Name != s.envelope.name || !tag.Closing && !s.opensData(tag)) {
		return false
	}
	span := diag.Span{Start: s.pos, End: s.pos + tag.Length}
	s.mark(diag.Envelope, tag.Length)
	s.startsLine, s.Opener, s.envelope = true, "", envelope{}
	if !tag.Closing {
		name := line[1:strings.IndexAny(line[:tag.Length]+">", " >")]
		s.Opener = tag.Name
		s.envelope = envelope{span, tag.Name, "</" + strings.TrimSuffix(name, ":") + ">", tag.IsEnvelope() || s.line() == ""}
	}
	return true
}

// opensData reports whether a tag of the model's own invention, such as <review>,
// starts a line and stands before what may be data.
func (s *scanner) opensData(tag syntax.Tag) bool {
	rest := strings.TrimLeft(s.line()[tag.Length:], " \t")
	_, block := syntax.StartsBlock(rest[:min(len(rest), lookBehind)])
	return s.startsLine && !strings.HasPrefix(tag.Rest, "=") && (rest == "" || block || rest[0] == '{' || rest[0] == '[')
}

// scanOpenTag finds an envelope's opening tag that has lost its >, as in <answer [1].
func scanOpenTag(line string) (syntax.Tag, bool) {
	n := syntax.NameLength(line[1:])
	tag := syntax.Tag{Name: line[1 : 1+n], Length: 1 + n}
	rest := strings.TrimLeft(line[tag.Length:min(len(line), tag.Length+len(":  ["))], ": ")
	if strings.HasPrefix(line[tag.Length:], ":") {
		tag.Length++
	}
	return tag, line[0] == '<' && tag.IsEnvelope() && (rest == "" || rest[0] == '[' || rest[0] == '{')
}

func (s *scanner) skipFence() bool {
	line := s.line()
	f, ok := syntax.ScanFence(line)
	if !ok {
		return false
	}
	rest := strings.TrimSpace(line[f.Length:])
	known := slices.Contains(dataLabels, f.Label)
	if !known && rest != "" && strings.IndexByte("{[", rest[0]) < 0 {
		f.Label, f.Length = "", len(f.Marker)
	} else if known && strings.Contains(rest[:min(len(rest), len("filename="))], "=") {
		f.Length = len(line) // attributes, such as title="plan.yaml"
	}
	afterData := len(s.Candidates) > 0 && s.last().Span.End == s.previous && s.follows(s.previous, " \t\r\n")
	afterFence := len(s.markers) > 0 && s.markers[len(s.markers)-1].Code == diag.Fence && s.follows(s.markers[len(s.markers)-1].Span.End, " \t\r\n")
	switch span := (diag.Span{Start: s.pos, End: s.pos + f.Length}); {
	case f.Label != "" || !s.fence.isOpen() && !afterFence && (!afterData || !isSubstantial(s.last())):
		s.fence = fence{span: span, foreign: f.Label != "" && !known}
	case !s.fence.isOpen() && afterData:
		s.last().enclosed, s.last().opens = true, true
	default:
		s.fence = fence{}
	}
	s.fences++
	s.mark(diag.Fence, f.Length)
	s.startsLine = true
	return true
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
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		if _, ok := syntax.StartsBlock(line); first && (!ok || syntax.NameLength(line) == 0) {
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
