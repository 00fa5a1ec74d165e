package native

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/lex"
)

// ResemblesCall returns the name that a line starts with, after any brackets and quotes.
// It reports whether arguments follow that, or the line reads as the rest of a list of calls.
func ResemblesCall(line string) (name string, resembles bool) {
	start := strings.TrimLeft(line, "[({<'\"*`, ")
	rest := strings.TrimLeftFunc(start, func(r rune) bool {
		return r < utf8.RuneSelf && (lex.IsNameByte(byte(r)) || r == '.' || r == ':')
	})
	name = start[:len(start)-len(rest)]
	switch {
	case lex.StartsWithAny(line, "[,") && hasKeyword(line):
		resembles = true
	case name == "", strings.HasSuffix(name, ":"):
	case lex.HasAnyPrefix(rest, `": `, "': "):
		resembles = line[0] != '{' && strings.HasSuffix(rest, "}")
	case lex.HasAnyPrefix(rest, `", {`, "', {"):
		resembles = true
	default:
		resembles = resemblesArguments(rest)
	}
	return strings.TrimRight(name, ":."), resembles
}

// resemblesArguments reports whether rest, which follows a name, opens a bracket with an
// argument in it. After a space only a keyword counts in parentheses, which also hold remarks.
func resemblesArguments(rest string) bool {
	rest, spaced := strings.CutPrefix(rest, " ")
	if !lex.StartsWithAny(rest, "({") {
		return false
	}
	inside := lex.TrimLeadingBlanks(rest[1:])
	mayBeRemark := spaced && rest[0] == '('
	return StartsKeyword(inside) || !mayBeRemark && (lex.StartsWithAny(inside, `"'{`) || lex.StartsKey(inside))
}

// HasArguments reports whether text has brackets or a keyword, other than in a link.
func HasArguments(text string) bool {
	return hasKeyword(text) || strings.ContainsAny(text, "[{") && !strings.Contains(text, "](")
}

// hasKeyword reports whether line holds name=value, other than in an address.
func hasKeyword(line string) bool {
	for i := 1; i+1 < len(line); i++ {
		if line[i] == '=' && lex.IsWordByte(line[i-1]) && (lex.IsWordByte(line[i+1]) || lex.IsOneOf(line[i+1], `"'{[`)) {
			return !strings.Contains(line[:i], "](")
		}
	}
	return false
}

// KeywordCalls yields the offset of each parenthesis in text that stands between a name and a keyword.
func KeywordCalls(text string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 0; ; i++ {
			next := strings.IndexByte(text[i:], '(')
			if next < 0 {
				return
			}
			i += next
			followsName := i > 0 && text[i-1] < utf8.RuneSelf && lex.IsWordByte(text[i-1])
			if followsName && StartsKeyword(text[i+1:]) && !yield(i) {
				return
			}
		}
	}
}
