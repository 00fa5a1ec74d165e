package shape

import (
	"unicode"
	"unicode/utf8"
)

// Fold removes the differences that do not tell two names apart: case, and spaces,
// underscores and hyphens between words. A hyphen at either end is a sign, and
// anything between two digits keeps them apart.
func Fold(name string) string { return string(appendFolded(make([]byte, 0, 32), name)) }

func appendFolded(b []byte, name string) []byte {
	var previous rune
	apart := false
	for i, r := range name {
		if 'a' <= r && r <= 'z' { // as most are
			b, previous, apart = append(b, byte(r)), r, false
			continue
		}
		if r == '_' || r == ' ' || r == '-' && i > 0 && i < len(name)-1 {
			apart = true
			continue
		}
		if apart && unicode.IsDigit(previous) && unicode.IsDigit(r) {
			b = append(b, '_')
		}
		b = utf8.AppendRune(b, unicode.ToLower(r))
		previous, apart = r, false
	}
	return b
}
