package prose

import (
	"regexp"
	"slices"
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

// IsTerse reports whether the words around a colon are too few to be surely text. They are then a short
// value, a key and a short value, as in "Ann, home city: New York" and "red size: large", and unlike "Ship to: Bern".
func IsTerse(before, after string) bool {
	end := strings.LastIndexAny(before, ",;|")
	separated := end >= 0
	if !separated {
		end = max(0, strings.LastIndexByte(before, ' '))
	}
	value, key := lex.TrimBlanks(before[:end]), lex.TrimLeadingBlanks(before[end+1:])
	word := strings.TrimLeft(value, "[/.$")
	isLong := IsPhrase(value) || IsPhrase(key) || IsPhrase(after) || EndsInStop(after)
	isRemark := strings.Contains(key, "(") || !StartsUpper(key) && StartsUpper(key[strings.LastIndexByte(key, ' ')+1:]) // then Note:
	if isLong || isRemark || after == "" || wordLength(word) == 0 && !startsUnspaced(word) {
		return false
	}
	first := lex.FirstWord(value)
	isWording := len(first) > 1 && is(first, common|clause|talk|doubt) || is(key, clause|pointer|reasoning|remark)
	return separated || !isWording && !StartsUpper(key) && !strings.Contains(after, " ")
}

// IsProgramConstant reports whether text is a word of programs for which JSON has no value.
func IsProgramConstant(text string) bool {
	return slices.Contains([]string{"NaN", "Infinity", "-Infinity", "undefined", "Undefined", "Nil", "Inf"}, text)
}

// IsStandIn reports whether a writer of JSON left text unquoted because it is no text.
func IsStandIn(text string) bool { return standIn.MatchString(text) }

var standIn = regexp.MustCompile(`^(` + strings.Join([]string{
	`(?i:str|string|int|integer|float|number|bool|boolean)( (between|from) \d.*)?`, // a type, perhaps with its range
	`<[^<>]*>`, `\$\pL\w*`, `[\w.]+\(.*\)`, `\w+ \+ \w+`, // a placeholder or an expression
	`\w+ ?\| ?\w.*`,                 // alternatives
	`\d+/\d+`, `[０-９．]+`, `−[\d.]+`, // a number that JSON cannot read
}, "|") + `)$`)

// IsVariable reports whether text is spelt as user_input and userInput are, and as no word is.
func IsVariable(text string) bool { return variable.MatchString(text) }

var variable = regexp.MustCompile(`^([A-Za-z]+(_[A-Za-z]+)+|[a-z]{2,}([A-Z][a-z]+)+)$`)
