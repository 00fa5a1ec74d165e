package prose

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/lex"
)

const (
	nearBytes = 512 // bounds the sentence before or after a call
	nearWords = 48  // bounds, in bytes, the words that show the language of another
)

// Doubt returns the first sign in text that a call nearby may not be meant: a question,
// a negation or refusal, an offer, or a word for an example or a placeholder.
func Doubt(text string) (diag.Span, bool) { return firstSign(text, 0, doubt|offer|hedge|disown|sample) }

// DoubtBefore is Doubt for only the clause with which text leads into a call, by a colon
// or with no stop. In "It did not work, so let me retry:" that clause starts at the comma.
func DoubtBefore(text string) (diag.Span, bool) {
	text = strings.TrimRight(text, " \t\r\n")
	if EndsInStop(text) && !EndsInColon(text) {
		return diag.Span{}, false
	}
	start := max(0, len(text)-nearBytes)
	for end := start; end < len(text); end += sentenceEnd(text[end:]) {
		start = end
	}
	if sign, ok := firstSign(text, start, offer); ok {
		return sign, true
	}
	for i, r := range text[start:] {
		if after := start + i + utf8.RuneLen(r); strings.ContainsRune(",;–—，；、", r) && has(lex.TrimLeadingBlanks(text[after:]), resolve) {
			return firstSign(text, after, doubt)
		}
	}
	start = len(text) - len(strings.TrimLeft(text[start:], markup))
	if length := lookUp(text[start:], condition).length; length > 0 {
		return diag.Span{Start: start, End: start + length}, true
	}
	return firstSign(text, start, doubt)
}

// DoubtAfter is Doubt for only the first sentence of text, unless that gives the reasons
// for a call or its outcome.
func DoubtAfter(text string) (diag.Span, bool) {
	start := len(text) - len(strings.TrimLeft(text, markup+"\r\n.,;"))
	first := text[start:min(len(text), start+nearBytes)]
	first = first[:sentenceEnd(first)]
	if isHeading(strings.Trim(HeadingOf(first), "\"' \r\n"), reasoning|outcome) {
		return diag.Span{}, false
	}
	return firstSign(text[:start+len(first)], start, doubt|offer|disown)
}

// IsPlaceholder reports whether value is dots, or only names its key, as <city> and
// YOUR_CITY_NAME do for city.
func IsPlaceholder(key, value string) bool {
	if len(value) > nearWords || len(key) > nearWords {
		return false
	}
	named := withoutFillers(value)
	return value == "..." || named != "" && strings.EqualFold(named, withoutFillers(key))
}

// withoutFillers joins the words of a name, other than such as your and here.
func withoutFillers(name string) string {
	parts := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune("<>[]{}_- ", r) })
	return strings.Join(slices.DeleteFunc(parts, func(word string) bool { return is(word, filler) }), "")
}

// firstSign finds from start on a question mark, or an entry that has one of the roles.
func firstSign(text string, start int, wanted role) (diag.Span, bool) {
	for ; start < len(text); start += sentenceEnd(text[start:]) {
		sentence := text[start : start+sentenceEnd(text[start:])]
		if sign, ok := signIn(sentence, wanted); ok {
			return diag.Span{Start: start + sign.Start, End: start + sign.End}, true
		}
	}
	return diag.Span{}, false
}

func signIn(sentence string, wanted role) (diag.Span, bool) {
	if heading := HeadingOf(sentence); is(strings.Trim(heading, markup+"\r\n"), wanted&sample) {
		return diag.Span{End: len(strings.TrimRight(heading, "\r\n"))}, true
	}
	wanted &^= sample // which is a sign only as a whole heading
	excused := 0
	for start := range words(sentence) {
		switch m := lookUp(sentence[start:], wanted|harmless); {
		case m.length == 0, start < excused:
		case m.roles&harmless == 0, m.roles&wanted != 0 && !isHarmless(m, sentence, start):
			return diag.Span{Start: start, End: start + m.length}, true
		default:
			excused = start + m.length
		}
	}
	asks := strings.TrimRight(sentence, `*_"')`)
	return diag.Span{End: len(sentence)}, endsInAny(asks, "?？")
}

// isHarmless reports whether a word that is a sign of doubt in some languages is none
// in the only one that fits the text around it best, as "no" is none in Portuguese.
func isHarmless(word match, sentence string, at int) bool {
	var t tally
	t.add(sentence[max(0, at-nearWords):min(len(sentence), at+nearWords)])
	best, only := t.best()
	return only && word.doubters&(1<<best) == 0
}

// IsAnswered reports whether the question that text starts with has an answer under a heading,
// and that has no sign of doubt. With one, the model may be asking about its own call.
func IsAnswered(text string) bool {
	heading, answered := FinalAnswer(text)
	_, doubted := Doubt(lex.FirstLine(lex.TrimLeadingSpaces(strings.TrimLeft(text[heading.End:], ":："))))
	return answered && !doubted
}

// Amends reports whether text starts as a sentence that changes the answer above it, such as "Oops, make that 2."
func Amends(text string) bool { return has(strings.TrimLeft(text, markup+"(¡"), amend) }
