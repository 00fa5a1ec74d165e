package lex

import "strings"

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
