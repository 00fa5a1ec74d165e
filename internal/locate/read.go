package locate

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/syntax"
)

// readBlock reads the block YAML that starts at pos, and reports whether any does.
func (s *scanner) readBlock() bool {
	if !s.startsLine || s.pos < s.noBlocks {
		return false
	}
	const longestKey = 1024 // as in YAML
	line := s.line()
	line = line[:min(len(line), longestKey)]
	key, starts := syntax.StartsBlock(line)
	full := s.reader.StartsFull(line)
	if tight := syntax.TightKey(line); !starts && tight != "" {
		key, starts = tight, s.want.Knows(tight) || s.keyBelow()
	}
	if !full && (!starts || s.isLeadIn(key, line)) {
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
	talk := isTalk(&c) && !s.namesWantedKey(c.Root)
	switch {
	case c.Problem == nil && !talk:
	case s.restartWithin(&c):
		return true
	case talk && (s.want.HasKeys() || !c.enclosed && !isSubstantial(&c) && (c.Problem != nil || !s.follows(s.previous, " \t\r\n"))):
		// These lines are likely prose, and the data may stand within one of them.
		c.Talk, s.noBlocks = true, c.Span.End
		s.record(c)
		return false
	}
	s.accept(c)
	return true
}

// keyBelow reports whether the next line starts with a key that is one word.
func (s *scanner) keyBelow() bool {
	below := s.text[min(s.lineEnd+1, len(s.text)):]
	return strings.HasPrefix(below[syntax.NameLength(below):], ":")
}

// isLeadIn reports whether a line that looks like a key only introduces the data.
func (s *scanner) isLeadIn(key, line string) bool {
	if !syntax.StartsUpper(line) {
		return false
	}
	value := strings.TrimLeft(line[len(key):], ": \t")
	bare := value == ""
	if s.want.Knows(key) { // with calls, the words Tool call are a label unless a list follows
		below := strings.TrimLeft(s.text[s.lineEnd:], " \t\r\n")
		return s.native != nil && strings.Contains(key, " ") && !(bare && strings.HasPrefix(below, "-"))
	}
	if _, fenced := syntax.ScanFence(value); fenced {
		return true
	}
	if syntax.IsSentence(key) {
		return bare || !s.fence.isOpen()
	}
	below := strings.TrimLeft(s.text[s.lineEnd:], "\r\n")
	return bare && below != "" && (strings.IndexByte("{[`<", below[0]) >= 0 || 'a' <= below[0] && below[0] <= 'z')
}

// gluedMarker returns where the block ends if a closer or a token sticks to the
// end of its last line, and otherwise 0.
func (s *scanner) gluedMarker(result syntax.Result) int {
	at := result.End
	if result.Problem != nil {
		at = result.Problem.Span.Start
	}
	start, end := strings.LastIndexByte(s.text[s.pos:at], '\n')+1+s.pos, endOfLine(s.text, at)
	line := s.text[start:min(end+1, len(s.text))]
	if last := strings.TrimSpace(line); last == "" || strings.IndexByte(">]`", last[len(last)-1]) < 0 {
		return 0
	}
	kept := syntax.TrimTokens(line)
	words := strings.TrimRight(kept, " \t\r\n")
	if closer := s.closerAtEnd(words, result); closer != "" && !strings.HasPrefix(strings.TrimLeft(s.text[end:], " \t\r\n"), closer) {
		kept = strings.TrimSuffix(words, closer)
	}
	if len(kept) == len(line) || strings.TrimSpace(kept) == "" {
		return 0
	}
	return start + len(kept)
}

// closerAtEnd returns the fence or tag that ends a line, if it closes something
// around the data: that is open, or else the data itself has no opener for it.
func (s *scanner) closerAtEnd(line string, result syntax.Result) string {
	const fence = "```"
	data := s.text[s.pos:max(s.pos, result.End)]
	plain := result.Root.Last().Style == syntax.Plain
	if before, ok := strings.CutSuffix(line, fence); ok && (s.fence.isOpen() || plain && !strings.HasSuffix(before, " ") && strings.Count(data, fence) == 1) {
		return fence
	}
	closer := line[max(0, strings.LastIndexByte(line, '<')):]
	tag, _ := syntax.ScanTag(closer)
	if tag.Closing && tag.Length == len(closer) && (closer == s.envelope.closer || plain && tag.IsEnvelope() && !strings.Contains(data, "<"+tag.Name)) {
		return closer
	}
	return ""
}

// namesWantedKey reports whether a line of the block n starts with a wanted key.
func (s *scanner) namesWantedKey(n *syntax.Node) bool {
	return n.Style != syntax.Flow && slices.ContainsFunc(n.Kids, func(kid *syntax.Node) bool {
		return n.Kind == syntax.Map && s.want.Knows(kid.Key) || s.namesWantedKey(kid)
	})
}

// readFlow reads the brackets that open at pos, if they look like data.
func (s *scanner) readFlow() bool {
	if c := s.text[s.pos]; c != '{' && c != '[' || !s.startsLine && !startsData(s.text[s.pos:]) {
		return false
	}
	spot := s.spot()
	c := s.candidate(spot, s.reader.Flow(spot.Region))
	if c.Problem != nil && s.restartWithin(&c) {
		return true
	}
	if !startsData(s.text[s.pos:]) && !c.opens && (c.Problem != nil && c.Span.End < s.lineEnd || !s.endsLine(c.Span.End)) {
		s.pos, s.startsLine = max(s.pos+1, min(c.Span.End, s.lineEnd)), false // [Note] or {name} in prose
		return true
	}
	c.endsLine = s.endsLine(c.Span.End)
	s.accept(c)
	if c.Problem == nil {
		s.checkLeftovers(s.last())
	}
	return true
}

// startsData reports whether an opening bracket is followed by what data starts with.
func startsData(text string) bool {
	rest := strings.TrimLeft(text[1:], " \t\r\n")
	if rest == "" || strings.HasPrefix(text, "{}") || strings.HasPrefix(text, "[]") || strings.IndexByte(`"'{[`, rest[0]) >= 0 || strings.HasPrefix(rest, "“") || strings.HasPrefix(rest, "/") {
		return true
	}
	if text[0] == '[' {
		return strings.IndexByte("-0123456789", rest[0]) >= 0
	}
	n := syntax.NameLength(rest)
	return n > 0 && strings.HasPrefix(rest[n:], ":")
}

func (s *scanner) endsLine(pos int) bool {
	rest := strings.TrimLeft(s.text[pos:], " \t")
	return rest == "" || strings.IndexByte("\r\n#`<", rest[0]) >= 0
}

// checkLeftovers looks at what follows the closer of c. A spare closer alone is
// harmless. With more data around it, c was closed too early.
func (s *scanner) checkLeftovers(c *Candidate) {
	rest := strings.TrimLeft(s.text[s.pos:], " \t\r\n}]")
	spare := strings.TrimSpace(s.text[s.pos : len(s.text)-len(rest)])
	rest, comma := strings.CutPrefix(rest, ",")
	rest = strings.TrimLeft(rest, " \t\r\n")
	tail := rest
	if i := strings.IndexAny(rest, "{[<\n"); i >= 0 {
		tail = rest[:i]
	}
	_, keyed := syntax.StartsBlock(tail)
	sameLine := !strings.Contains(s.text[s.pos:len(s.text)-len(rest)], "\n")
	supplied := slices.ContainsFunc(c.Repairs, func(r diag.Repair) bool { return r.Code == diag.MissingCloser })
	at := diag.Span{Start: s.pos - 1, End: s.pos}
	switch {
	case comma && rest == "" && !s.reader.Finished:
		c.Problem = diag.Problemf(diag.Unfinished, at, "the data ends after a comma").Ref()
	case spare != "" && supplied, keyed && (comma || tail[0] == '"'), comma && strings.HasPrefix(tail, `"`),
		sameLine && strings.ContainsAny(tail, "}]") && strings.Contains(tail, `"`):
		c.Problem = diag.Problemf(diag.AmbiguousPlace, at, "the data is closed here, yet more of it follows").WithHint("balance the brackets and quotes").Ref()
	case spare != "" && s.envelope.closer != "}":
		s.skipSpace()
		s.mark(diag.ExtraBracket, len(spare))
	}
}
