package lex

import "unicode/utf8"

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
