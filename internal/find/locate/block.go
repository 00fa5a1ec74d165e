package locate

import (
	"path"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// readBlock reads the block YAML that starts at pos, and reports whether any does.
func (s *scanner) readBlock() bool {
	if !s.startsLine || s.pos < s.proseEnd {
		return false
	}
	starts, full := s.startsBlock()
	if !starts {
		return false
	}
	spot, read := s.spot(), s.reader.Block
	if full {
		read = s.reader.Full
	}
	result := read(spot.Region)
	if end := s.gluedMarker(result); end > s.pos {
		spot.End = end
		result = read(spot.Region)
	}
	c := s.candidate(spot, result)
	if c.Problem != nil {
		c.Span.End = max(c.Span.End, s.lineEnd)
	}
	doubtful := startsAsProse(c.Root) && !s.namesWantedKey(c.Root)
	if (doubtful || c.Problem != nil) && !s.mayHoldText(&c) && s.restartWithin(&c) {
		return true
	}
	if doubtful && s.isProse(&c) && (c.Problem == nil || !nests(c.Root)) { // the data may stand within one of its lines
		c.IsProse, s.proseEnd, s.quoted = true, c.Span.End, appendQuoted(s.quoted[:0], c.Root)
		s.record(c)
		return false
	}
	s.accept(c)
	return true
}

// startsBlock reports whether block YAML starts at pos, and whether that is of the
// kind that is left to yaml.v3.
func (s *scanner) startsBlock() (starts, full bool) {
	const longestKey = 1024 // as in YAML
	line := s.line()
	line = line[:min(len(line), longestKey)]
	if s.reader.StartsFull(line) {
		return true, true
	}
	key, starts := syntax.StartsBlock(line)
	if !starts {
		key = syntax.TightKey(line)
		starts = key != "" && (s.want.Knows(key) || s.below().keyIsNext || s.headsBlock(key, line) || s.namesBrackets(key, line))
	}
	return starts && !s.isLeadIn(key, line), false
}

// headsBlock reports whether line is only a key that is no title, above a list or an indented line.
func (s *scanner) headsBlock(key, line string) bool {
	nested := s.below().isList || lex.StartsWithAny(s.below().text, " \t")
	return nested && !prose.IsTitle(key) && strings.Trim(line[len(key):], ":： \t") == ""
}

// namesBrackets reports whether line is untyped data under a key, as in label:{, and no label.
func (s *scanner) namesBrackets(key, line string) bool {
	return lex.StartsWithAny(line[len(key)+len(":"):], "{[") && !s.want.HasKeys() && !prose.MayLeadIn(key) && !prose.IsLabel(key)
}

// isProse settles a block that starts as prose and names no wanted key.
func (s *scanner) isProse(c *Candidate) bool {
	switch {
	case s.want.HasKeys():
		return true
	case c.is(enclosed), isSubstantial(c.Root), c.Root.Kind == tree.List:
		return false
	}
	return c.Problem != nil || !s.follows(s.previous, lex.Spaces) // it is unsound, or goes on from other prose
}

// isLeadIn reports whether a line that looks like a key only introduces the data.
func (s *scanner) isLeadIn(key, line string) bool {
	value, plain := strings.CutPrefix(line, key)
	value = strings.TrimLeft(value, ":： \t")
	empty := value == ""
	if !plain || !prose.MayLeadIn(key) && !s.namesFence(key) && !s.isCasualTalk(key, value) {
		return false
	}
	if s.want.Knows(key) {
		return s.isLabel(key, empty)
	}
	if _, fenced := marker.ScanFence(value); fenced {
		return true
	}
	if !empty && s.isCasualTalk(key, value) {
		return true
	}
	if prose.IsSentence(key) {
		return empty || !s.fence.isOpen() && !s.startsTitledKey(s.below().text)
	}
	// A heading such as Output: stands above brackets, a marker or a key in lower case.
	return empty && lex.StartsWithAny(s.below().text, "{[`<abcdefghijklmnopqrstuvwxyz")
}

// isCasualTalk reports whether a line is talk that no capital or first word gives away: a
// lead-in above data in its own column, or a sentence with a colon and no key below it.
func (s *scanner) isCasualTalk(key, value string) bool {
	if !strings.Contains(key, " ") || s.want.Knows(key) {
		return false
	}
	below := s.below()
	if value == "" {
		apart := strings.Count(s.text[s.lineEnd:len(s.text)-len(below.text)], "\n") > 1
		return !s.fence.isOpen() && prose.IsCasualLeadIn(key, apart)
	}
	next := lex.FirstLine(lex.Near(below.text))
	_, keyed := syntax.StartsBlock(strings.TrimSpace(next))
	return !keyed && !lex.StartsWithAny(next, " \t#") && prose.SpansColon(key, value)
}

// namesFence reports whether key stands above an opening fence and is none of the data: it is
// several words, the name of a file, or not among those wanted.
func (s *scanner) namesFence(key string) bool {
	isFile := slices.Contains(dataLabels, strings.TrimPrefix(path.Ext(key), "."))
	return (isFile || strings.Contains(key, " ") || s.want.Closed()) && s.below().isFence && !s.fence.isOpen() && !s.want.Knows(key)
}

// isLabel reports whether a capitalised spelling of a wanted key only labels the
// data: Review: above a fence, or the words Tool call unless a list follows.
func (s *scanner) isLabel(key string, empty bool) bool {
	if empty && s.below().isFence && !s.fence.isOpen() {
		return true
	}
	opensList := empty && s.below().isList
	return s.calls != nil && strings.Contains(key, " ") && !opensList
}

// startsTitledKey reports whether untyped text starts with a capitalised key and its
// value, which a sentence with a colon above it may be a sibling of.
func (s *scanner) startsTitledKey(text string) bool {
	line := lex.FirstLine(lex.Near(text))
	key, _ := syntax.StartsBlock(strings.TrimSuffix(line, "\r"))
	return !s.want.HasKeys() && prose.StartsUpper(key) && !strings.HasSuffix(strings.TrimSpace(line), ":")
}

// gluedMarker returns where the block ends if a closer or a token sticks to the
// end of its last line, and otherwise 0.
func (s *scanner) gluedMarker(result syntax.Result) int {
	at := result.End
	if result.Problem != nil {
		at = max(s.pos, result.Problem.Span.Start)
	}
	start, end := s.pos+strings.LastIndexByte(s.text[s.pos:at], '\n')+1, endOfLine(s.text, at)
	line := s.text[start:min(end+1, len(s.text))]
	if !lex.EndsWithAny(strings.TrimSpace(line), ">]`") {
		return 0
	}
	if result.Problem == nil && end < len(s.text) && !s.opensAround(line) && isBlockText(s.text, result.Root.Last()) {
		return 0 // its content is exact, and the model went on to end the line
	}
	kept := s.reader.Markers.TrimTokens(line)
	words := strings.TrimRight(kept, lex.Spaces)
	closer := s.closerAtEnd(words, result)
	if closer != "" && !strings.HasPrefix(lex.TrimLeadingSpaces(s.text[end:]), closer) { // or else the true closer follows
		kept = strings.TrimSuffix(words, closer)
	}
	if len(kept) == len(line) || strings.TrimSpace(kept) == "" {
		return 0
	}
	return start + len(kept)
}

// opensAround reports whether the line ends in the closer of the open fence or envelope.
func (s *scanner) opensAround(line string) bool {
	line = strings.TrimRight(line, lex.Spaces)
	return s.fence.isOpen() && strings.HasSuffix(line, backticks) || s.envelope.closer != "" && strings.HasSuffix(line, s.envelope.closer)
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

// namesWantedKey reports whether a line of the block n starts with a wanted key.
func (s *scanner) namesWantedKey(n *tree.Node) bool {
	return n.Style != tree.Flow && slices.ContainsFunc(n.Kids, func(kid *tree.Node) bool {
		return n.Kind == tree.Map && s.want.Knows(kid.Key) || s.namesWantedKey(kid)
	})
}
