package syntax

// Plain text with a colon may be several entries that have run together on one line.
// It then stands only where text is wanted.

import (
	"regexp"
	"strings"

	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// holdsEntries reports whether text may be a value with more keys after it, as in "oak, height: 10",
// "20 cm height: 10" and "oak\nheight: 10", or a key before more keys or brackets.
func holdsEntries(text string) bool {
	const separators = ",;，；"
	colon := findColon(text)
	if colon < 0 {
		return false
	}
	before, after := strings.TrimPrefix(text[:colon], "("), lex.TrimLeadingBlanks(text[colon+1:])
	rest := strings.TrimRightFunc(before, isNameRune)
	switch value := lex.TrimBlanks(rest); {
	case rest == before: // only a key in quotes ends in no name
		return strings.HasSuffix(before, "'") && isTerse(before, after)
	case value == "":
		return !prose.StartsUpper(before) && isNested(after)
	case strings.TrimRight(value, separators) != value, strings.HasSuffix(value, `\`):
		return true
	case tree.KindOf(lex.FirstWord(value)) == tree.Number && !isText(lex.FirstWord(after)): // unlike "3 reasons: cost and time"
		return true
	case !isText(value):
		return tree.KindOf(value) != tree.Number
	}
	return strings.HasSuffix(rest, "  ") && startsWord(rest) || isTerse(before, after)
}

// isTerse reports whether the words around a colon are too few to be surely text: a short value,
// a key and a short value, as in "Ann, home city: New York" and "red size: large".
func isTerse(before, after string) bool {
	end := strings.LastIndexAny(before, ",;|")
	separated := end >= 0
	if !separated {
		end = strings.LastIndexByte(before, ' ')
	}
	if end <= 0 {
		return false
	}
	value, key := lex.TrimBlanks(before[:end]), lex.TrimLeadingBlanks(before[end+1:])
	if colon := findColon(after); colon >= 0 { // a third key
		after = strings.TrimRight(strings.TrimRightFunc(after[:colon], isNameRune), " ,;|")
	}
	isLong := prose.IsPhrase(value) || prose.IsPhrase(key) || prose.IsPhrase(after) || prose.EndsInStop(after)
	isRemark := strings.Contains(key, "(") || !prose.StartsUpper(key) && prose.StartsUpper(key[strings.LastIndexByte(key, ' ')+1:])
	if after == "" || key == "" || isLong || isRemark || !startsWord(strings.TrimLeft(value, "[/.$")) {
		return false
	}
	return separated || !prose.IsWording(value, key) && !prose.StartsUpper(key) && !strings.Contains(after, " ")
}

// isNested reports whether text, which follows a key, is a value and another key, or ends in brackets as a value.
func isNested(text string) bool {
	colon := findColon(text) + 1
	last := lex.TrimLeadingBlanks(text[colon:])
	return strings.Contains(text[:colon], " ") || lex.StartsWithAny(last, "[{") && lex.EndsWithAny(last, "]}")
}

// After a number and a separator, a key shows even without a space after its colon.
var numberThenKey = regexp.MustCompile(`^[\d.]+ *[\pL%]{0,2}[,;|，；] *"?\pL[\pL_ -]*"?[:：]([^/]|$)`)

// startsNumberThenKey reports whether text starts as "20,height:10" and "20, full height: 10" do.
func startsNumberThenKey(text string) bool {
	return text != "" && lex.IsDigit(text[0]) && strings.ContainsAny(text, ":：") && numberThenKey.MatchString(text)
}
