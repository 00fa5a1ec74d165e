package prose

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/lex"
)

// IsHashText reports whether text, which starts with a # after other text and one space, is more
// of that text, as #42, #general, # 42 and # of are.
func IsHashText(text string) bool {
	rest := strings.TrimPrefix(text, "#")
	if after, spaced := strings.CutPrefix(rest, " "); spaced {
		return lex.CountDigits(after) > 0 || strings.HasPrefix(after, "of ")
	}
	return rest != "" && rest[0] != '#' && rest[0] != '\t'
}

// MayBeKey reports whether the words before a colon, on a line that may be wrapped text, are quoted or few enough for a key.
func MayBeKey(words string) bool {
	return lex.IsQuote(words[0]) || strings.Count(words, " ")+1 < clauseWords && !strings.ContainsAny(words, `,;"'`)
}
