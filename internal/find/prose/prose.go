// Package prose makes every judgement about human language.
package prose

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/lex"
)

// The words by which a model talking about its answer is told from the answer.
var (
	commentaryWords = strings.Fields(`reasoning rationale explanation explanations justification
		thought thoughts thinking analysis note notes comment comments commentary remark remarks
		assumptions disclaimer why`)
	talkWords = strings.Fields(`Here Here's Here’s Below Sure Okay Certainly Alright I I'm I'll I've I’m I’ll I’ve
		Let Let's Please`)
	clauseWords = strings.Fields(`The This These That To As So Now My Our We You Your It If In For Based Given Since Note`)
)

// maxProseKey bounds the work spent on deciding what a key is.
const maxProseKey = 512

// IsSentence reports whether the text before a colon is prose, as in
// "Here is the plan:", rather than a key.
func IsSentence(key string) bool {
	if !strings.Contains(key, " ") {
		return slices.Contains([]string{"Sure", "Okay", "Certainly"}, key)
	}
	words := strings.Fields(key[:min(len(key), maxProseKey)])
	if len(words) == 0 || !StartsUpper(words[0]) {
		return false
	}
	first := strings.TrimRight(words[0], ",.!")
	const clauseLength, sentenceLength = 4, 9 // in words
	switch {
	case slices.Contains(talkWords, first), len(words) >= sentenceLength:
		return true
	case len(words) < clauseLength:
		return false
	}
	return slices.Contains(clauseWords, first) || strings.Contains(key, ", ") || strings.Contains(key, ". ")
}

// IsCommentary reports whether key is a heading under which a model explains
// itself, such as Reasoning or Important note.
func IsCommentary(key string) bool {
	key = strings.Trim(key, "*_ ")
	first, last := lex.FirstWord(key), key[strings.LastIndexByte(key, ' ')+1:]
	is := func(a, word string) bool { return len(a) == len(word) && strings.EqualFold(a, word) }
	return slices.ContainsFunc(commentaryWords, func(word string) bool { return is(first, word) || is(last, word) })
}

// HeadingOf returns the words of a line such as **Reasoning:** up to the colon.
func HeadingOf(text string) string {
	heading, _, _ := strings.Cut(text, ":")
	return heading
}

// StartsUpper reports whether text starts with a capital, as prose does and keys seldom do.
func StartsUpper(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return unicode.IsUpper(r)
}

// StartsSentence reports whether text starts as written prose does, and unlike a
// line of code: WHERE expired, print(x) and Foo.bar() do not.
func StartsSentence(text string) bool {
	text = strings.TrimLeft(text, "*_(> ")
	word, _, spaced := strings.Cut(text, " ")
	first, size := utf8.DecodeRuneInString(word)
	if first > unicode.MaxASCII && !unicode.IsLower(first) {
		return true // a capital, an emoji, or a script that has no case
	}
	rest := strings.TrimRight(word[size:], ",.:!?*_")
	punctuated := len(rest) < len(word)-size
	unlikeWord := func(r rune) bool { return !unicode.IsLower(r) && !strings.ContainsRune("'’-", r) }
	return unicode.IsUpper(first) && (spaced || punctuated) && !strings.ContainsFunc(rest, unlikeWord)
}

// StartsListMarker reports whether text starts as an item of a Markdown list does.
func StartsListMarker(text string) bool {
	return lex.HasAnyPrefix(text, "- ", "* ", "• ", "– ") || StartsNumbered(text)
}

// StartsNumbered reports whether text starts as "1. " or "12) " does.
func StartsNumbered(text string) bool {
	const mostDigits = 2
	n := lex.CountDigits(text)
	return 0 < n && n <= mostDigits && lex.HasAnyPrefix(text[n:], ". ", ") ")
}
