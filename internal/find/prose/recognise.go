package prose

import (
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/lex"
)

// Foreign returns a part of text that is in none of the languages, so that any doubt
// in it would go unseen. Such text has letters or too few words that they know.
func Foreign(text string) (diag.Span, bool) {
	const longSentence, oneIn = 6, 4
	var all tally
	for start := 0; start < len(text); {
		end := start + sentenceEnd(text[start:])
		before := all
		all.add(text[start:end])
		if all.strange || all.words-before.words >= longSentence && all.known == before.known {
			return diag.Span{Start: start, End: end}, true
		}
		start = end
	}
	best, _ := all.best()
	isSentence := all.words > 2 || all.words == 2 && EndsInStop(text)
	return diag.Span{End: len(text)}, isSentence && all.known[best]*oneIn <= all.words
}

// A tally counts the words of a text, and those that each language knows.
type tally struct {
	words   int
	known   [len(languages)]int
	strange bool // a word has a letter of no known alphabet
}

// add counts the words of a sentence, but not its names, identifiers and quotations.
func (t *tally) add(sentence string) {
	first, quoted := true, 0
	for start, end := range words(sentence) {
		if start >= quoted && start > 0 && lex.IsOneOf(sentence[start-1], "\"`") {
			quoted = start + strings.IndexByte(sentence[start:], sentence[start-1]) + 1
		}
		if word := sentence[start:end]; start >= quoted && isOrdinary(word, first) {
			t.words++
			t.strange = t.strange || isStrange(word)
			for set := owners(sentence[start:]); set != 0; set &= set - 1 {
				t.known[bits.TrailingZeros32(uint32(set))]++
			}
		}
		first = false
	}
}

// best returns the language that knows most of the words, and whether no other knows as many.
func (t *tally) best() (index int, only bool) {
	index = slices.Index(t.known[:], slices.Max(t.known[:]))
	return index, !slices.Contains(t.known[index+1:], t.known[index])
}

// isOrdinary reports whether word has only letters, and no capital unless it starts a sentence.
func isOrdinary(word string, first bool) bool {
	for i, r := range word {
		if !unicode.IsLetter(r) && !unicode.IsMark(r) || unicode.IsUpper(r) && (i > 0 || !first) {
			return false
		}
	}
	return true
}

// isStrange reports whether word, which is longer than a symbol, has a letter that no language has.
func isStrange(word string) bool {
	const longestSymbol = 2
	return utf8.RuneCountInString(word) > longestSymbol && strings.ContainsFunc(word, func(r rune) bool {
		return r >= utf8.RuneSelf && !slices.ContainsFunc(languages[:], func(l *language) bool {
			return strings.ContainsRune(l.letters, unicode.ToLower(r))
		})
	})
}

// owners returns the languages that know the word at the start of text.
func owners(text string) languageSet {
	set := lookUp(text, anyRole).owners
	word := text[:wordLength(text)]
	first, _ := utf8.DecodeRuneInString(text)
	endsWord := func(ending string) bool { return strings.HasSuffix(word, ending) }
	for i, l := range languages {
		if unicode.In(first, l.scripts...) || slices.ContainsFunc(l.endings, endsWord) {
			set |= 1 << i
		}
	}
	return set
}
