package prose

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A languageSet has a bit for each of the languages.
type languageSet uint32

// A trie holds entries letter by letter.
type trie struct {
	letters []rune
	next    []*trie
	entry   // that ends here, if any
}

// An entry is what the languages say of a word or phrase.
type entry struct {
	roles    role
	owners   languageSet // those that list it
	doubters languageSet // those that list it among their doubts
}

// anyEnding is the last letter of an entry that is the stem of several words.
const anyEnding = '*'

// lexicon has the entries of all languages. A reply without prose never builds it.
var lexicon = sync.OnceValue(func() *trie {
	root := new(trie)
	for i, l := range languages {
		for r, list := range l.words {
			for phrase := range strings.FieldsSeq(list) {
				end := root.grow(strings.ReplaceAll(phrase, "+", " "))
				end.roles, end.owners = end.roles|r, end.owners|1<<i
				if r == doubt {
					end.doubters |= 1 << i
				}
			}
		}
	}
	return root
})

// grow returns the node at which phrase ends, and adds what is missing on the way.
func (t *trie) grow(phrase string) *trie {
	for _, letter := range phrase {
		i, found := slices.BinarySearch(t.letters, letter)
		if !found {
			t.letters, t.next = slices.Insert(t.letters, i, letter), slices.Insert(t.next, i, new(trie))
		}
		t = t.next[i]
	}
	return t
}

func (t *trie) step(letter rune) *trie {
	if i, found := slices.BinarySearch(t.letters, letter); found {
		return t.next[i]
	}
	return nil
}

// A match is the longest entry that a text starts with.
type match struct {
	length int // in bytes; 0 for none
	entry
}

// lookUp finds the longest entry with one of the roles that text starts with, in any case.
func lookUp(text string, wanted role) (found match) {
	t := lexicon()
	for pos := 0; t != nil && pos < len(text); {
		letter, size := utf8.DecodeRuneInString(text[pos:])
		pos += size
		if t = t.step(fold(letter)); t == nil || letter == anyEnding {
			break
		}
		if t.roles&wanted != 0 && (isUnspaced(letter) || wordLength(text[pos:]) == 0 && !joinsWords(text[pos:])) {
			found = match{pos, t.entry}
		} else if len(t.letters) > 0 && t.letters[0] <= anyEnding {
			if stem := t.step(anyEnding); stem != nil && stem.roles&wanted != 0 {
				found = match{pos + wordLength(text[pos:]), stem.entry}
			}
		}
	}
	return found
}

// has reports whether text starts with an entry that has one of the roles.
func has(text string, wanted role) bool { return lookUp(text, wanted).length > 0 }

// is reports whether all of text is one entry that has one of the roles.
func is(text string, wanted role) bool { return text != "" && lookUp(text, wanted).length == len(text) }

// fold gives a letter the form that it has in entries.
func fold(letter rune) rune {
	if letter == '’' {
		return '\''
	}
	return unicode.ToLower(letter)
}
