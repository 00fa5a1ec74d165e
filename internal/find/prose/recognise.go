package prose

import (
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
	return diag.Span{End: len(text)}, isSentence && (all.known[best]-all.alien[best])*oneIn <= all.words
}

// A tally counts the words of a text, and those that each language knows.
type tally struct {
	words   int
	known   [len(languages)]int
	alien   [len(languages)]int // the words with a letter that it lacks
	strange bool                // a word has a letter of no known alphabet
}

// add counts the words of a sentence, but not its names, identifiers, quotations and code.
func (t *tally) add(sentence string) {
	first, quoted := true, 0
	for start, end := range words(sentence) {
		if start >= quoted && start > 0 && lex.IsOneOf(sentence[start-1], "\"`") {
			quoted = start + strings.IndexByte(sentence[start:], sentence[start-1]) + 1
		}
		switch word, rest := sentence[start:end], sentence[end:]; {
		case start < quoted, lex.HasAnyPrefix(rest, "=", " ="):
		case strings.HasPrefix(rest, "("):
			_, after, _ := strings.Cut(rest, ")")
			quoted = len(sentence) - len(after)
		case isOrdinary(word, first):
			t.count(owners(sentence[start:]), lackLetters(word))
		}
		first = false
	}
}

// count adds a word that some languages know, and that others lack a letter of.
func (t *tally) count(knowing, lacking languageSet) {
	t.words++
	t.strange = t.strange || lacking == allLanguages
	for i := range languages {
		t.known[i] += int(knowing >> i & 1)
		t.alien[i] += int(lacking >> i & 1)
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

const allLanguages languageSet = 1<<len(languages) - 1

// lackLetters returns the languages that lack a letter of word, unless that is as short as a symbol.
func lackLetters(word string) (set languageSet) {
	const longestSymbol = 2
	if n := utf8.RuneCountInString(word); n <= longestSymbol || n == len(word) {
		return 0
	}
	for i, l := range languages {
		if strings.ContainsFunc(word, l.lacks) {
			set |= 1 << i
		}
	}
	return set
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
