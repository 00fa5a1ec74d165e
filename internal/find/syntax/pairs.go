package syntax

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/lex"
)

// The quotes and brackets that pair up within a line of plain text.
const pairOpeners, pairClosers = "\"'`{([", "\"'`})]"

// A pairScan goes once over a line of plain text, from one pair of quotes or brackets to the next.
type pairScan struct {
	pos      int
	unclosed [len(pairOpeners)]bool // spares a second search for the same closer
}

// step moves past the character at pos, or past the pair that it opens, if that is one of the
// first so many kinds. A quote that follows a word opens none.
func (s *pairScan) step(text string, kinds int) {
	i := s.pos
	s.pos++
	pair := strings.IndexByte(pairOpeners[:kinds], text[i])
	if pair < 0 || s.unclosed[pair] || text[i] == pairClosers[pair] && i > 0 && lex.IsWordByte(text[i-1]) {
		return
	}
	length := strings.IndexByte(text[s.pos:], pairClosers[pair])
	s.unclosed[pair] = length < 0
	s.pos += length + 1
}

// encloses reports whether offset i is within a pair. Later calls must not ask about earlier offsets.
func (s *pairScan) encloses(text string, i int) bool {
	for s.pos < i {
		s.step(text, len(pairOpeners))
	}
	return s.pos > i && !isApostrophe(text, s.pos-1)
}
