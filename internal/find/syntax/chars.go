package syntax

import (
	"slices"
	"strings"
	"unicode/utf8"
)

func isBlank(c byte) bool  { return c == ' ' || c == '\t' }
func isQuote(c byte) bool  { return c == '"' || c == '\'' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isUpper(c byte) bool  { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool  { return 'a' <= c && c <= 'z' }
func isLetter(c byte) bool { return isUpper(c) || isLower(c) }

func isOpener(c byte) bool { return c == '[' || c == '{' }

func isOneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }

// isWordByte reports whether c can be part of a word, in any script.
func isWordByte(c byte) bool { return nameBytes[c] && c != '-' }

// nameBytes marks the bytes of words, and the hyphen. Every key is scanned with it.
var nameBytes = func() (table [256]bool) {
	for i := range table {
		c := byte(i)
		table[i] = isLetter(c) || isDigit(c) || c == '_' || c == '-' || c >= utf8.RuneSelf
	}
	return table
}()

// IsName reports whether text is one word of the kind that programs use as a key.
func IsName(text string) bool { return text != "" && NameLength(text) == len(text) }

// NameLength returns the length of the name that text starts with, or 0.
func NameLength(text string) int {
	if text == "" || !isLetter(text[0]) && text[0] != '_' {
		return 0
	}
	for i := range len(text) {
		if !nameBytes[text[i]] {
			return i
		}
	}
	return len(text)
}

// hasAnyPrefix reports whether text starts with one of the prefixes.
func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

func trimLeadingBlanks(text string) string {
	for text != "" && isBlank(text[0]) {
		text = text[1:]
	}
	return text
}

// trimBlanks removes the spaces and tabs at the end of text.
func trimBlanks(text string) string {
	for text != "" && isBlank(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return text
}

func firstWord(text string) string {
	word, _, _ := strings.Cut(text, " ")
	return word
}

func countDigits(text string) int {
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}
