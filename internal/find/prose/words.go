package prose

import (
	"iter"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/lex"
)

// isUnspaced reports whether r is of a script in which words run together, or take
// their particles without a space.
func isUnspaced(r rune) bool {
	const first = 'ぁ'
	return r >= first && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul) || r == 'ー'
}

// inWord reports whether r is a part of a word or an identifier, in a script with spaces.
func inWord(r rune) bool {
	if r < utf8.RuneSelf {
		return lex.IsWordByte(byte(r))
	}
	return !isUnspaced(r) && (unicode.IsLetter(r) || unicode.IsMark(r))
}

// wordLength returns how many bytes at the start of text are within a word.
func wordLength(text string) int {
	for i, r := range text {
		if !inWord(r) {
			return i
		}
	}
	return len(text)
}

// joinsWords reports whether rest makes a file name or an address of the word before it.
func joinsWords(rest string) bool {
	return len(rest) > 1 && lex.IsOneOf(rest[0], "./@") && lex.IsLower(rest[1])
}

// words yields where each word of text starts and ends. In a script without spaces,
// each letter counts as one.
func words(text string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for pos := 0; pos < len(text); {
			start := pos
			pos += wordLength(text[pos:])
			for pos > start && joinsWords(text[pos:]) {
				pos += 1 + wordLength(text[pos+1:])
			}
			if pos == start {
				r, size := utf8.DecodeRuneInString(text[pos:])
				if pos += size; !isUnspaced(r) {
					continue
				}
			}
			if !yield(start, pos) {
				return
			}
		}
	}
}

// holds reports whether an entry with one of the roles starts at any word of text.
func holds(text string, wanted role) bool {
	for start := range words(text) {
		if has(text[start:], wanted) {
			return true
		}
	}
	return false
}

// markup is what models put around words, for emphasis or as a heading.
const markup = "*_`#> \t"

// sentenceEnd returns the length of the first sentence of text, with its final stop
// or line break.
func sentenceEnd(text string) int {
	for i, r := range text {
		switch r {
		case '\n', '。', '！', '？':
			return i + utf8.RuneLen(r)
		case '.', '!', '?':
			if rest := strings.TrimLeft(text[i+1:], `*_"')`); rest == "" || rest[0] <= ' ' {
				return len(text) - len(rest)
			}
		}
	}
	return len(text)
}

// StartsUpper reports whether text starts with a capital, as prose does and keys seldom do.
func StartsUpper(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return unicode.IsUpper(r)
}

// StartsLower reports whether text starts with one of a to z, as most keys do.
func StartsLower(text string) bool { return text != "" && lex.IsLower(text[0]) }

func startsUnspaced(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return isUnspaced(r)
}

// EndsInColon reports whether text ends in a colon of either width, apart from markup.
func EndsInColon(text string) bool { return endsInAny(text, ":：") }

// EndsInStop reports whether text ends as a sentence does, or in a colon, apart from markup.
func EndsInStop(text string) bool { return endsInAny(text, ".!?:。！？：") }

// EndsSentence reports whether line ends in the stop of a sentence, and is not just the number of an item.
func EndsSentence(line string) bool {
	line = strings.TrimSpace(line)
	return EndsInStop(line) && !EndsInColon(line) && !StartsNumbered(line+" ")
}

func endsInAny(text, stops string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(lex.NearEnd(text), "*_` \t"))
	return strings.ContainsRune(stops, last)
}

var properName = regexp.MustCompile(`^\p{Lu}\p{Ll}+([ -]\p{Lu}\p{Ll}*)*$`)

// IsProperName reports whether text is spelt as New York is, and as no variable is.
func IsProperName(text string) bool { return properName.MatchString(text) }

// MayBeHeading reports whether text starts with a capital, or in a script that has none.
func MayBeHeading(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.In(first, unicode.Upper, unicode.Lo)
}

// MayBeIdentifier reports whether text is one word that starts as the names in a program do, with no capital.
func MayBeIdentifier(text string) bool {
	return lex.NameLength(text) > 0 && !StartsUpper(text) && !strings.ContainsAny(text, " \n")
}
