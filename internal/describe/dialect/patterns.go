package dialect

import (
	"regexp"
	"strings"
)

var (
	escape      = regexp.MustCompile(`\\.`)
	class       = regexp.MustCompile(`\[[^\]]*\]`)
	largeRepeat = regexp.MustCompile(`\{[0-9,]*[0-9]{3}`)
)

// escapesOnly reports whether the pattern escapes only punctuation and the given letters.
func escapesOnly(pattern, letters string) bool {
	for _, found := range escape.FindAllString(pattern, -1) {
		if !strings.Contains(`\^$.|?*+()[]{}-/`+letters, found[1:]) {
			return false
		}
	}
	return true
}

// isGrammarPattern reports whether llama.cpp makes a sound grammar of the
// pattern. It must be anchored at both ends and nowhere else. A dot or a negated
// class would let the model write a bare quote, and so break the JSON.
func isGrammarPattern(pattern string) bool {
	inner, starts := strings.CutPrefix(escape.ReplaceAllString(pattern, "x"), "^")
	inner, ends := strings.CutSuffix(inner, "$")
	anchored := starts && ends
	negatesOrFlags := strings.Contains(inner, "[^") || strings.Contains(inner, "(?")
	loose := strings.ContainsAny(class.ReplaceAllString(inner, "x"), `^$."`)
	return anchored && !negatesOrFlags && !loose && escapesOnly(pattern, "")
}
