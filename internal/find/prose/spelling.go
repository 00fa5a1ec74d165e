package prose

import (
	"regexp"
	"unicode"
	"unicode/utf8"
)

var properName = regexp.MustCompile(`^\p{Lu}\p{Ll}+([ -]\p{Lu}\p{Ll}*)*$`)

// IsProperName reports whether text is spelt as New York is, and as no variable is.
func IsProperName(text string) bool { return properName.MatchString(text) }

// MayBeHeading reports whether text starts with a capital, or in a script that has none.
func MayBeHeading(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.In(first, unicode.Upper, unicode.Lo)
}
