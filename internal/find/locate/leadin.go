package locate

import (
	"path"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/lex"
)

// isLeadIn reports whether a line that looks like a key only introduces the data.
func (s *scanner) isLeadIn(key, line string) bool {
	value, plain := strings.CutPrefix(line, key)
	value = strings.TrimLeft(value, ":： \t")
	empty := value == ""
	if !plain || !prose.MayLeadIn(key) && !s.namesFence(key) && !s.isCasualTalk(key, value) {
		return false
	}
	switch _, fenced := marker.ScanFence(value); {
	case s.want.Knows(key):
		return s.isLabel(key, empty)
	case fenced, !empty && s.isCasualTalk(key, value):
		return true
	case prose.IsSentence(key):
		return empty || !s.fence.isOpen() && !s.isAboveTitledKey()
	}
	// A heading such as Output: stands above brackets, a marker or a key in lower case.
	return empty && (lex.StartsWithAny(s.below().text, "{[`<") || prose.StartsLower(s.below().text))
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
	_, keyed := syntax.StartsBlock(strings.TrimSpace(below.line))
	return !keyed && !lex.StartsWithAny(below.line, " \t#") && prose.SpansColon(key, value)
}

// namesFence reports whether key stands above an opening fence and is none of the data: it is
// several words, the name of a file, or not among those wanted.
func (s *scanner) namesFence(key string) bool {
	isFile := slices.Contains(dataLabels, strings.TrimPrefix(path.Ext(key), "."))
	return (isFile || strings.Contains(key, " ") || s.want.Closed()) && s.isAboveFence() && !s.want.Knows(key)
}

// isAboveFence reports whether the next line that is not empty opens a fence.
func (s *scanner) isAboveFence() bool { return !s.fence.isOpen() && s.below().isFence }

// isLabel reports whether a capitalised spelling of a wanted key only labels the
// data: Review: above a fence, or the words Tool call unless a list follows.
func (s *scanner) isLabel(key string, empty bool) bool {
	if empty && s.isAboveFence() {
		return true
	}
	opensList := empty && s.below().isList
	return s.calls != nil && strings.Contains(key, " ") && !opensList
}

// isAboveTitledKey reports whether the next line of untyped data has a capitalised key and
// its value, which a sentence with a colon above it may be a sibling of.
func (s *scanner) isAboveTitledKey() bool {
	line := s.below().line
	key, _ := syntax.StartsBlock(strings.TrimSuffix(line, "\r"))
	return !s.want.HasKeys() && prose.StartsUpper(key) && !strings.HasSuffix(strings.TrimSpace(line), ":")
}
