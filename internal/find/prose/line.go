package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/lex"
)

// maxKey bounds the work spent on deciding what a key is.
const maxKey = 512

// IsSentence reports whether the text before a colon is prose, as in
// "Here is the plan:", rather than a key.
func IsSentence(key string) bool {
	const clauseWords, sentenceWords = 4, 9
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

// IsNothing reports whether text is a word such as none, for a list with no items.
func IsNothing(text string) bool { return is(text, nothing) }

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
	const clauseWords = 4
	long := len(strings.Fields(words)) >= clauseWords
	return has(words, pointer|talk|assent) || long && has(words, clause) || apart && (long || holds(words, label))
}

// SpansColon reports whether the words before and after a colon are one sentence.
func SpansColon(before, after string) bool {
	const clauseWords, sentenceWords = 4, 7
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

// StartsSentence reports whether text starts as written prose does, and unlike a
// line of code: WHERE expired, print(x) and Foo.bar() do not.
func StartsSentence(text string) bool {
	text = strings.TrimLeft(text, "*_(> ")
	word, _, spaced := strings.Cut(text, " ")
	first, size := utf8.DecodeRuneInString(word)
	if first > unicode.MaxASCII && !unicode.IsLower(first) {
		return true // a capital, an emoji, or a script that has no case
	}
	rest := strings.TrimRight(word[size:], ",.:!?*_")
	punctuated := len(rest) < len(word)-size
	unlikeWord := func(r rune) bool { return !unicode.IsLower(r) && !strings.ContainsRune("'’-", r) }
	return unicode.IsUpper(first) && (spaced || punctuated) && !strings.ContainsFunc(rest, unlikeWord)
}

// ContinuesSentence reports whether text goes on from what stands before it on its line,
// as from the subject of a sentence, or asks about that.
func ContinuesSentence(text string) bool {
	rest := strings.TrimPrefix(strings.TrimLeft(text, "`*"), ",")
	r, _ := utf8.DecodeRuneInString(strings.TrimPrefix(rest, " "))
	return r == '?' || r == '？' || unicode.IsLower(r) && strings.HasPrefix(rest, " ")
}

// FinalAnswer finds a line of text with a heading such as Final Answer, unless the outcome
// of a call comes first.
func FinalAnswer(text string) (diag.Span, bool) {
	start := 0
	for line := range strings.Lines(text) {
		if heading := HeadingOf(line); heading != line && (IsLabel(heading) || isHeading(heading, outcome)) {
			return diag.Span{Start: start, End: start + len(heading)}, IsLabel(heading)
		}
		start += len(line)
	}
	return diag.Span{}, false
}

// IsStatement reports whether text is several words and a full stop.
func IsStatement(text string) bool {
	return strings.HasSuffix(text, ".") && strings.Contains(text, " ") || strings.HasSuffix(text, "。")
}

// IsPhrase reports whether text is more words than a value usually is.
func IsPhrase(text string) bool {
	const fewest, unspacedBytes = 3, 24
	return strings.Count(text, " ") >= fewest-1 || IsStatement(text) || startsUnspaced(text) && len(text) >= unspacedBytes
}

// StartsRemark reports whether rest, which follows a value, is empty or leaves that value
// as it is, as in 4 (of 5) and unlike in 4.5 or 4 -> 3.
func StartsRemark(rest string) bool {
	rest = strings.TrimLeft(rest, "\"'*`%")
	return rest == "" || rest == "." || lex.HasAnyPrefix(rest, " (", " - ", " – ", " — ", ". ", ", ", "/", " out of ", " because ", "（", "，", "。")
}

// BareAnswer returns where a short answer starts and ends in text, without markup, a
// full stop, and a heading that is a label or the given name.
func BareAnswer(text, name string) (start, end int) {
	const around = "*_` \t\r\n"
	rest := text
	if heading := HeadingOf(text); heading != text && (IsScalarLabel(heading) || name != "" && strings.EqualFold(strings.Trim(heading, markup), name)) {
		rest = strings.TrimLeft(text[len(heading):], ":：")
	}
	rest = strings.TrimLeft(rest, around)
	word := strings.TrimRight(rest, around)
	word = strings.TrimRight(strings.TrimSuffix(strings.TrimSuffix(word, "."), "。"), around)
	if word == "" {
		return 0, len(text)
	}
	return len(text) - len(rest), len(text) - len(rest) + len(word)
}

// Introduces reports whether line is a lead-in to the data: it ends in a colon, and points
// at the data or else, if nothing follows that, is a plain heading or agrees to give it.
func Introduces(line string, nothingFollows bool) bool {
	if !EndsInColon(line) || strings.Contains(line, "\n") {
		return false
	}
	return holds(line, pointer) && !holds(line, doubt) || nothingFollows && (has(line, assent) || !strings.ContainsAny(line, ".,，。"))
}

// ReadsAsProse reports whether line is prose above the block: it ends as a sentence
// does, is a heading, or has a capital that the block's first key lacks.
func ReadsAsProse(line, block string) bool {
	if EndsInStop(line) || endsInAny(line, ")）") || strings.HasPrefix(line, "**") || IsSentence(line) || IsRule(line) {
		return !lex.IsQuote(line[0]) || strings.Count(line, line[:1]) > 1 // or else the block is within the quotes
	}
	return !StartsUpper(block) && StartsUpper(strings.TrimLeft(line, "[(")) && strings.Contains(line, " ")
}

// IsRule reports whether line is one sign repeated, which sets text apart as === and """ do.
func IsRule(line string) bool {
	return lex.StartsWithAny(line, "-=*_`\"") && strings.Trim(line, line[:1]+" \t") == "" && (line[0] == '`' || strings.Count(line, line[:1]) > 2)
}

// StartsListMarker reports whether text starts as an item of a Markdown list does.
func StartsListMarker(text string) bool {
	return lex.HasAnyPrefix(text, "- ", "* ", "• ", "– ") || StartsNumbered(text)
}

// StartsNumbered reports whether text starts as "1. " or "12) " does.
func StartsNumbered(text string) bool {
	const mostDigits = 2
	n := lex.CountDigits(text)
	return 0 < n && n <= mostDigits && lex.HasAnyPrefix(text[n:], ". ", ") ")
}

// StartsBlockQuote reports whether line is quoted as in Markdown.
func StartsBlockQuote(line string) bool {
	return lex.HasAnyPrefix(strings.TrimLeft(line, " "), "> ", ">> ", "><", ">`")
}

// HasEllipsis reports whether text has the dots that stand for something left out.
func HasEllipsis(text string) bool {
	return strings.Contains(text, "...") || strings.Contains(text, "…")
}

// StartsExplanation reports whether text starts with a heading such as Reasoning, or with numbered steps.
func StartsExplanation(text string) bool {
	heading, _, _ := strings.Cut(text, ":")
	return IsCommentary(heading) || strings.HasPrefix(text, "1. ")
}

// BareWord returns a word without the quotes, markup and stops around it.
func BareWord(text string) string { return strings.Trim(text, lex.Spaces+".!*_`\"'“”‘’") }
