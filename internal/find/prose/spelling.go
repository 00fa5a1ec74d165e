package prose

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/lex"
)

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
