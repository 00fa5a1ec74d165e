package marker

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/lex"
)

// OpensCall reports whether only a call can follow the token, or the tag of that name.
func (s *Set) OpensCall(opener string) bool {
	return opener != "" && slices.Contains(s.opens, opener)
}

// HasMarkup reports whether text holds the inner markup of any family's calls, other than
// in backticks. Markup that is a word must start the text.
func (s *Set) HasMarkup(text string) bool {
	for i := range len(text) {
		mayStart := i == 0 || s.interrupts[text[i]] && text[i-1] != '`'
		if mayStart && s.startsMarkup(text[i:]) {
			return true
		}
	}
	return false
}

// startsMarkup reports whether text starts with inner markup, or with a tag of such a
// name, which may have lost its end.
func (s *Set) startsMarkup(text string) bool {
	tag, whole := ScanTag(text)
	if !whole && text[0] == '<' {
		tag, _ = ScanTag(lex.FirstWord(lex.Near(text)) + ">")
	}
	return slices.ContainsFunc(s.inner, func(inner string) bool {
		return inner == tag.Name || inner[0] == text[0] && strings.HasPrefix(text, inner) && !lex.IsName(inner)
	})
}

// HasCallMarker reports whether text has a tag or token that stands around a call or within one.
func (s *Set) HasCallMarker(text string) bool {
	for i := range len(text) {
		rest := text[i:]
		if tag, _ := ScanTag(rest); s.OpensCall(tag.Name) || s.OpensCall(rest[:s.TokenLength(rest)]) {
			return true
		}
	}
	return s.HasMarkup(text)
}

// BreaksTurn reports whether text has a token with which a turn starts or ends.
func (s *Set) BreaksTurn(text string) bool {
	return slices.ContainsFunc(s.bounds, func(token string) bool { return strings.Contains(text, token) })
}

// Openers returns the tokens and the names of tags after which only a call can stand.
func (s *Set) Openers() []string { return s.opens }

// Heads returns the markers after which more of a reply is due.
func (s *Set) Heads() []string { return s.heads }

// Batches returns the markers that stand around all the calls of a reply.
func (s *Set) Batches() []Pair { return s.batches }
