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
		rest = strings.TrimPrefix(rest, " ")
		resembles = lex.StartsWithAny(rest, "({") && startsArgument(lex.TrimLeadingBlanks(rest[1:]), rest[0] == '{' || start[len(name)] != ' ')
	}
	return strings.TrimRight(name, ":."), resembles
}

// startsArgument reports whether text starts with a name and an equals sign. If loose
// is set, a string, a brace or a name and a colon will do, though remarks in parentheses start so too.
func startsArgument(text string, loose bool) bool {
	name := lex.NameLength(text)
	return startsAssignment(text) || loose && (lex.StartsWithAny(text, `"'{`) || name > 0 && strings.HasPrefix(text[name:], ":"))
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
		for i := 1; i < len(text); i++ {
			next := strings.IndexByte(text[i:], '(')
			if i += next; next < 0 || text[i-1] < utf8.RuneSelf && lex.IsWordByte(text[i-1]) && startsAssignment(text[i+1:]) && !yield(i) {
				return
			}
		}
	}
}
