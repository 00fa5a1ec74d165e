package marker

import (
	"slices"
	"strings"
)

// A Pair is the two markers around a block. Open is empty where only the prompt writes it.
type Pair struct{ Open, Close string }

// A Vocabulary is the markers that one family of models writes.
type Vocabulary struct {
	// Opens are the tokens, or the names of tags, after which only a call can stand.
	Opens []string
	// Inner is the markup within a call. Outside one it is what is left of a broken call.
	Inner []string
	// Tokens are further chat tokens. Those of the form <|word|> need no listing.
	Tokens []string
	// Quotes are the tokens that open and close a string, in which nothing is escaped.
	Quotes []string
	// Turns start a turn of the conversation, so that the answer before them has ended.
	Turns []string
	// Reasoning is the blocks whose closer ends nothing else, and so counts with no opener.
	Reasoning []Pair
	// Asides are the blocks that are not the answer either, but whose closer has other uses.
	Asides []Pair
}

// A Set is the markers that a reply may hold. It never changes. A nil Set has only
// those that are known by their form.
type Set struct {
	all Vocabulary
}

// NewSet joins the vocabularies of several families.
func NewSet(vocabularies ...Vocabulary) *Set {
	s := new(Set)
	for _, v := range vocabularies {
		s.all.Opens = append(s.all.Opens, v.Opens...)
		s.all.Inner = append(s.all.Inner, v.Inner...)
		s.all.Tokens = append(s.all.Tokens, v.Tokens...)
		s.all.Quotes = append(s.all.Quotes, v.Quotes...)
		s.all.Turns = append(s.all.Turns, v.Turns...)
		s.all.Reasoning = append(s.all.Reasoning, v.Reasoning...)
		s.all.Asides = append(s.all.Asides, v.Asides...)
	}
	return s
}

// With returns a set that also has the vocabulary.
func (s *Set) With(v Vocabulary) *Set { return NewSet(s.vocabulary(), v) }

func (s *Set) vocabulary() Vocabulary {
	if s == nil {
		return Vocabulary{}
	}
	return s.all
}

// OpensCall reports whether only a call can follow the token, or the tag of that name.
func (s *Set) OpensCall(opener string) bool {
	return opener != "" && slices.Contains(s.vocabulary().Opens, opener)
}

// Inner returns the markup that stands within calls.
func (s *Set) Inner() []string { return s.vocabulary().Inner }

// QuoteAt returns the token for a quote that text starts with, or "".
func (s *Set) QuoteAt(text string) string {
	for _, quote := range s.vocabulary().Quotes {
		if strings.HasPrefix(text, quote) {
			return quote
		}
	}
	return ""
}

// TokenLength returns the length of the chat token that text starts with, or 0.
func (s *Set) TokenLength(text string) int {
	text = text[:min(len(text), maxTokenBytes)]
	v := s.vocabulary()
	for _, tokens := range [][]string{v.Tokens, invisible} {
		for _, token := range tokens {
			if strings.HasPrefix(text, token) {
				return len(token)
			}
		}
	}
	if strings.HasPrefix(text, "<|") || strings.HasPrefix(text, "<｜") {
		if end := strings.IndexAny(text, "> \n\""); end > len("<|") && text[end] == '>' {
			return end + 1
		}
	}
	return 0
}

// BlockOpener returns the length of the marker with which text opens reasoning or an
// aside, or 0, and the closer of that block.
func (s *Set) BlockOpener(text string) (length int, closer string) {
	v := s.vocabulary()
	for _, pair := range slices.Concat(v.Reasoning, v.Asides) {
		if pair.Open != "" && strings.HasPrefix(text, pair.Open) {
			return len(pair.Open), pair.Close
		}
	}
	if tag, ok := ScanTag(text); ok && tag.IsReasoning() && !tag.Closing {
		return tag.Length, "</" + text[1:tag.Length-len(tag.Rest)-len(">")] + ">"
	}
	return 0, ""
}

// ReasoningCloser returns the length of the marker with which text closes reasoning, or 0.
func (s *Set) ReasoningCloser(text string) int {
	for _, pair := range s.vocabulary().Reasoning {
		if strings.HasPrefix(text, pair.Close) {
			return len(pair.Close)
		}
	}
	if tag, ok := ScanTag(text); ok && tag.IsReasoning() && tag.Closing {
		return tag.Length
	}
	return 0
}
