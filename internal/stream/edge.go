package stream

import (
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/lex"
)

// readable returns the text without a last character, escape, tag or fence of which only
// a part has arrived, and which the reader would take for something else.
func readable(text string) string {
	for i := max(0, len(text)-utf8.UTFMax); i < len(text); i++ {
		if !utf8.FullRuneInString(text[i:]) {
			text = text[:i]
		}
	}
	from := max(0, len(text)-longestOpener)
	end := text[from:]
	return text[:from+min(halfEscape(end), halfTag(end), halfFence(end))]
}

// halfEscape returns where text ends in a \u escape that lacks digits or the second half
// of its pair, or else its length.
func halfEscape(text string) int {
	const length = len(`\u0000`)
	end := len(text)
	if i := strings.LastIndexByte(text, '\\'); i >= 0 && end-i < length && (i == end-1 || text[i+1] == 'u') {
		end = len(strings.TrimRight(text[:i], `\`))
	}
	if last := strings.ToLower(text[max(0, end-length):end]); lex.HasAnyPrefix(last, `\ud8`, `\ud9`, `\uda`, `\udb`) {
		end = max(0, end-length)
	}
	return end
}

// halfTag returns where text ends in what may be the start of a tag or token, or else its length.
func halfTag(text string) int {
	if i := strings.LastIndexByte(text, '<'); i >= 0 && !strings.ContainsAny(text[i:], "> \n\"',)}]") {
		return i
	}
	return len(text)
}

// halfFence returns where text ends in a line that is the start of a fence, or else its length.
func halfFence(text string) int {
	line := text[strings.LastIndexByte(text, '\n')+1:]
	if line == "`" || line == "``" {
		return len(text) - len(line)
	}
	return len(text)
}
