package locate

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/lex"
)

// A lookahead describes what follows a line.
type lookahead struct {
	lineEnd   int    // the end of that line
	text      string // from the first line that is not empty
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
		line := lex.FirstLine(lex.Near(next))
		_, fenced := marker.ScanFence(text)
		s.ahead = lookahead{
			lineEnd:   s.lineEnd,
			text:      text,
			keyIsNext: strings.HasPrefix(next[lex.NameLength(next):], ":") || syntax.TightKey(line) != "",
			isFence:   fenced,
			isList:    strings.HasPrefix(lex.TrimLeadingSpaces(text), "-"),
		}
	}
	return &s.ahead
}
