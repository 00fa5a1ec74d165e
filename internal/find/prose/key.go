package prose

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/lex"
)

// maxKey bounds the work spent on deciding what a key is.
const maxKey = 512

// clauseWords is the fewest words that are likelier a clause than a key.
const clauseWords = 4

// IsSentence reports whether the text before a colon is prose, as in
// "Here is the plan:", rather than a key.
func IsSentence(key string) bool {
	const sentenceWords = 9
	key = strings.TrimLeft(key[:min(len(key), maxKey)], "¡¿")
	count := len(strings.Fields(key))
	switch {
	case startsUnspaced(key):
		return holds(key, pointer|talk|assent) || strings.ContainsAny(key, "，。、！") || count >= sentenceWords
	case !StartsUpper(key):
		return count >= clauseWords && (has(key, pointer|talk|assent) || turnsToTalk(key))
	case count == 1:
		return is(key, assent)
	case count >= sentenceWords, has(key, pointer|talk|assent):
		return true
	}
	return count >= clauseWords && (has(key, clause) || strings.Contains(key, ", ") || strings.Contains(key, ". "))
}

// turnsToTalk reports whether key is a clause that leads into talk, as "based on that,
// here it is" does and the code "for k, i in pairs" does not.
func turnsToTalk(key string) bool {
	lead, rest, _ := strings.Cut(key, ", ")
	return has(lead, clause) && strings.Count(lead, " ") > 1 && has(rest, pointer|talk)
}

// IsCommentary reports whether key is a heading under which a model explains
// itself, such as Reasoning or Important note.
func IsCommentary(key string) bool { return isHeading(key, reasoning|remark) }

// IsRemark reports whether key is a heading such as note, which data often has as a key too.
func IsRemark(key string) bool { return has(key, remark) }

// IsReasoning reports whether key is a heading under which a model gives its reasons.
func IsReasoning(key string) bool { return isHeading(key, reasoning) }

// IsQuestion reports whether key is a heading under which a model makes up a further request.
func IsQuestion(key string) bool { return is(key, question) }

// isHeading reports whether the first or the last word of key has one of the roles.
func isHeading(key string, wanted role) bool {
	key = strings.Trim(key, markup)
	if n := lookUp(key, wanted).length; n > 0 && strings.HasPrefix(key[n:], " ") {
		return true
	}
	last := key[strings.LastIndexByte(key, ' ')+1:]
	for i := 0; len(last) <= maxKey && startsUnspaced(last[i:]); i += len("字") {
		if is(last[i:], wanted) {
			return true
		}
	}
	return is(last, wanted)
}

var keySeparators = strings.NewReplacer("_", " ", "-", " ")

// IsLabel reports whether key says nothing about the data under it, as result, Final
// Answer and json_output do, and unlike draft or error.
func IsLabel(key string) bool {
	if len(key) > maxKey {
		return false
	}
	rest := strings.Trim(keySeparators.Replace(key), markup)
	for n := lookUp(rest, label).length; n > 0; n = lookUp(rest, label).length {
		if rest = strings.TrimLeft(rest[n:], " "); rest == "" {
			return true
		}
	}
	return false
}

// IsScalarLabel reports whether key says nothing about a lone value under it, as label and result do.
func IsScalarLabel(key string) bool { return IsLabel(key) || is(strings.Trim(key, markup), verdict) }

// IsTitle reports whether key may be a heading of prose: it has a capital or no case at
// all, several words, or markup.
func IsTitle(key string) bool {
	return lex.StartsWithAny(key, "(*>") || StartsUpper(key) || strings.Contains(key, " ") || startsUnspaced(key)
}

// MayLeadIn reports whether key is written as a lead-in may be, and so unlike most keys.
func MayLeadIn(key string) bool {
	return StartsUpper(strings.TrimLeft(key, "¡¿")) || startsUnspaced(key) || IsSentence(key)
}

// IsCasualLeadIn reports whether several words in lower case lead into data, as "i fixed it"
// does. If an empty line sets them apart from it, less will do.
func IsCasualLeadIn(words string, apart bool) bool {
	long := len(strings.Fields(words)) >= clauseWords
	return has(words, pointer|talk|assent) || long && has(words, clause) || apart && (long || holds(words, label))
}

// SpansColon reports whether the words before and after a colon are one sentence.
func SpansColon(before, after string) bool {
	const sentenceWords = 7
	count := len(strings.Fields(before))
	first, _ := utf8.DecodeRuneInString(after)
	return unicode.IsLower(first) && (count >= clauseWords && IsStatement(after) || count >= sentenceWords && IsPhrase(after))
}

// HeadingOf returns the words of a line such as **Reasoning:** up to the colon.
func HeadingOf(text string) string {
	if i := strings.IndexAny(text, ":："); i >= 0 {
		return text[:i]
	}
	return text
}

// IsKeyLike reports whether words are spelt as a key is that stands beside the other key.
func IsKeyLike(words, other string) bool {
	sameCase := !StartsUpper(words) || StartsUpper(other)
	sameSpacing := !strings.Contains(words, " ") || strings.Contains(other, " ")
	return sameCase && sameSpacing || strings.Contains(words, "_")
}

var codeWord = regexp.MustCompile(`^[[:graph:]]*([0-9]|[_./@-][[:alpha:]]|[a-z][A-Z])[[:alnum:]]*$`)

// IsCodeWord reports whether text is one word that no sentence would have: Step-1, hall_2, a.txt, WebSearch.
func IsCodeWord(text string) bool { return codeWord.MatchString(text) }
