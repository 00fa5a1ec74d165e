package locate

import (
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
	if doubtful && s.isProse(&c) { // the data may stand within one of its lines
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

// headsBlock reports whether line has a key that is no title. It must stand above a further key
// or else, with at most the header of a | block, above a list or an indented line.
func (s *scanner) headsBlock(key, line string) bool {
	below := s.below()
	aboveKey := lex.StartsKey(below.line) && !prose.IsLabel(key)
	nested := below.isList || lex.StartsWithAny(below.text, " \t")
	return !prose.IsTitle(key) && (aboveKey || nested && strings.Trim(line[len(key):], ":： \t|>+-") == "")
}

// namesBrackets reports whether line is untyped data under a key, as in label:{, and no label.
func (s *scanner) namesBrackets(key, line string) bool {
	return lex.StartsWithAny(line[len(key)+len(":"):], "{[") && !s.want.HasKeys() && !prose.MayLeadIn(key) && !prose.IsLabel(key)
}

// isProse settles a block that starts as prose and names no wanted key.
func (s *scanner) isProse(c *Candidate) bool {
	switch {
	case c.Problem != nil && nests(c.Root):
		return false
	case s.want.HasKeys():
		return true
	case c.enclosed, isSubstantial(c.Root), c.Root.Kind == tree.List:
		return false
	}
	// It is unsound, or goes on from other prose or from data.
	return c.Problem != nil || !s.follows(s.previous, lex.Spaces) || len(s.Candidates) > 0 && s.last().Span.End == s.previous
}

// namesWantedKey reports whether a line of the block n starts with a wanted key.
func (s *scanner) namesWantedKey(n *tree.Node) bool {
	return n.Style != tree.Flow && slices.ContainsFunc(n.Kids, func(kid *tree.Node) bool {
		return s.want.Knows(kid.Key) || s.namesWantedKey(kid)
	})
}

// A lookahead describes what follows a line.
type lookahead struct {
	lineEnd   int    // the end of that line
	text      string // from the first line that is not empty
	line      string // the start of that line alone
	keyIsNext bool   // the very next line starts with a key that is one word
	isFence   bool
	isList    bool
}

// below looks past the current line. It does so once for each line, because a block
// may be tried after every marker of a line, and what follows may be long.
func (s *scanner) below() *lookahead {
	if s.ahead.lineEnd != s.lineEnd {
		next := s.text[min(s.lineEnd+1, len(s.text)):]
		text := strings.TrimLeft(next, "\r\n")
		_, fenced := marker.ScanFence(text)
		s.ahead = lookahead{
			lineEnd:   s.lineEnd,
			text:      text,
			line:      lex.FirstLine(lex.Near(text)),
			keyIsNext: strings.HasPrefix(next[lex.NameLength(next):], ":") || syntax.TightKey(lex.FirstLine(lex.Near(next))) != "",
			isFence:   fenced,
			isList:    strings.HasPrefix(lex.TrimLeadingSpaces(text), "-"),
		}
	}
	return &s.ahead
}
