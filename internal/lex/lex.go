// Package lex classifies the bytes and names of a text, for every stage that looks at one.
package lex

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// IsBlank reports whether c is a space or a tab.
func IsBlank(c byte) bool { return c == ' ' || c == '\t' }

// IsQuote reports whether c is a straight quote.
func IsQuote(c byte) bool { return c == '"' || c == '\'' }

// IsDigit reports whether c is an ASCII digit.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

// IsUpper reports whether c is an ASCII capital.
func IsUpper(c byte) bool { return 'A' <= c && c <= 'Z' }

// IsLower reports whether c is an ASCII letter in lower case.
func IsLower(c byte) bool { return 'a' <= c && c <= 'z' }

// IsLetter reports whether c is an ASCII letter.
func IsLetter(c byte) bool { return IsUpper(c) || IsLower(c) }

// IsOpener reports whether c opens a list or a mapping.
func IsOpener(c byte) bool { return c == '[' || c == '{' }

// IsOneOf reports whether set holds c.
func IsOneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }

// IsWordByte reports whether c can be part of a word, in any script.
func IsWordByte(c byte) bool { return nameBytes[c] && c != '-' }

// IsNameByte reports whether c can be part of a word, or is a hyphen.
func IsNameByte(c byte) bool { return nameBytes[c] }

// nameBytes marks the bytes of words, and the hyphen. Every key is scanned with it.
var nameBytes = func() (table [256]bool) {
	for i := range table {
		c := byte(i)
		table[i] = IsLetter(c) || IsDigit(c) || c == '_' || c == '-' || c >= utf8.RuneSelf
	}
	return table
}()

// IsName reports whether text is one word of the kind that programs use as a key.
func IsName(text string) bool { return text != "" && NameLength(text) == len(text) }

// maxNameBytes is the longest name, and the longest key that YAML allows. All bytes outside ASCII
// can be part of a name, so without it each of a row of full-width marks would start a scan of them all.
const maxNameBytes = 1024

// NameLength returns the length of the name that text starts with, or 0.
func NameLength(text string) int {
	if text == "" || !IsLetter(text[0]) && text[0] != '_' {
		return 0
	}
	for i := range min(len(text), maxNameBytes+1) {
		if !nameBytes[text[i]] {
			return i
		}
	}
	if len(text) > maxNameBytes {
		return 0
	}
	return len(text)
}

// StartsKey reports whether text starts with a name and a colon.
func StartsKey(text string) bool {
	n := NameLength(text)
	return n > 0 && strings.HasPrefix(text[n:], ":")
}

// DottedLength is NameLength for the name of a function, which may have dots, and
// underscores that are escaped as for Markdown. It looks no further than NearBytes.
func DottedLength(text string) int {
	text = Near(text)
	length := NameLength(text)
	for length > 0 && HasAnyPrefix(text[length:], ".", `\_`) {
		more := NameLength(text[length+1:])
		if more == 0 {
			break
		}
		length += 1 + more
	}
	return length
}

// HasAnyPrefix reports whether text starts with one of the prefixes.
func HasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// TrimLeadingBlanks removes the spaces and tabs at the start of text.
func TrimLeadingBlanks(text string) string {
	for text != "" && IsBlank(text[0]) {
		text = text[1:]
	}
	return text
}

// TrimBlanks removes the spaces and tabs at the end of text.
func TrimBlanks(text string) string {
	for text != "" && IsBlank(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return text
}

// FirstWord returns text up to its first space.
func FirstWord(text string) string {
	word, _, _ := strings.Cut(text, " ")
	return word
}

// CountDigits returns how many digits text starts with.
func CountDigits(text string) int {
	n := 0
	for n < len(text) && IsDigit(text[n]) {
		n++
	}
	return n
}

// LengthBefore returns how much of text stands before the first of the chars, which is all of it if there is none.
func LengthBefore(text, chars string) int {
	if i := strings.IndexAny(text, chars); i >= 0 {
		return i
	}
	return len(text)
}

// NextByte returns the offset of the first c in text from offset from on, or else the length of text.
func NextByte(text string, from int, c byte) int {
	i := strings.IndexByte(text[from:], c)
	if i < 0 {
		return len(text)
	}
	return from + i
}

// StartsWithAny reports whether the first byte of text is one of the ASCII chars.
func StartsWithAny(text, chars string) bool {
	return text != "" && strings.IndexByte(chars, text[0]) >= 0
}

// EndsWithAny reports whether the last byte of text is one of the ASCII chars.
func EndsWithAny(text, chars string) bool {
	return text != "" && strings.IndexByte(chars, text[len(text)-1]) >= 0
}

// ReadsAsPath reports whether the short escape of r, written after text, would look like C:\temp.
func ReadsAsPath(text string, r rune) bool {
	return (r == '\n' || r == '\t' || r == '\r') && EndsInDrive(text)
}

// EndsInDrive reports whether text ends in a lone letter and a colon, as C: does.
func EndsInDrive(text string) bool {
	word, ok := strings.CutSuffix(text, ":")
	n := len(word)
	return ok && n > 0 && IsLetter(word[n-1]) && (n == 1 || !IsWordByte(word[n-2]))
}

// StringLength returns the length of the closed string in quotes that text starts with, or 0.
func StringLength(text string) int {
	for i := 1; i < len(text) && IsQuote(text[0]); i++ {
		switch text[i] {
		case '\\':
			i++
		case text[0]:
			return i + 1
		}
	}
	return 0
}

// Spaces are the bytes of white space.
const Spaces = " \t\r\n"

// NearBytes bounds how much context is looked at to judge a place, which keeps the cost linear.
const NearBytes = 256

// Near returns the first NearBytes of text.
func Near(text string) string { return text[:min(len(text), NearBytes)] }

// NearEnd returns the last NearBytes of text.
func NearEnd(text string) string { return text[max(0, len(text)-NearBytes):] }

// FirstLine returns text up to its first line feed.
func FirstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

// LastLine returns what follows the last line feed of text, or else all of it.
func LastLine(text string) string { return text[strings.LastIndexByte(text, '\n')+1:] }

// TrimLeadingSpaces removes the white space at the start of text.
func TrimLeadingSpaces(text string) string {
	for text != "" && (IsBlank(text[0]) || text[0] == '\n' || text[0] == '\r') {
		text = text[1:]
	}
	return text
}

// Narrow returns the ASCII punctuation that a full-width character stands for, and
// any other character as it is.
func Narrow(r rune) rune {
	const toASCII = '！' - '!'
	switch r {
	case '：', '，', '＝', '｛', '｝', '［', '］', '（', '）':
		return r - toASCII
	case '、':
		return ','
	}
	return r
}

// FirstNarrow returns the first character of text as Narrow does, and its size in text.
func FirstNarrow(text string) (r rune, size int) {
	if text != "" && text[0] < utf8.RuneSelf {
		return rune(text[0]), 1
	}
	r, size = utf8.DecodeRuneInString(text)
	return Narrow(r), size
}
