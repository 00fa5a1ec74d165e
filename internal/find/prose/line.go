package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/lex"
)

// IsNothing reports whether text is a word such as none, for a list with no items.
func IsNothing(text string) bool { return is(text, nothing) }

// IsChoice reports whether text is a word such as "or" or "and", which stands between two values.
func IsChoice(text string) bool { return is(text, choice) }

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

// GoesOnAfterWord reports whether the sentence goes on after the first word of text, or ends there.
func GoesOnAfterWord(text string) bool {
	text = lex.TrimLeadingBlanks(text)
	rest := text[lex.NameLength(text):]
	return ContinuesSentence(rest) || rest == "." || lex.HasAnyPrefix(rest, ". ", ", ")
}

// OpensQuotation reports whether text ends in a quote that starts a word.
func OpensQuotation(text string) bool {
	return strings.HasSuffix(text, ` "`) || strings.HasSuffix(text, " '")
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
	return rest == "" || rest == "." || lex.HasAnyPrefix(rest, " (", " - ", " – ", " — ", ". ", ", ", "/", "（", "，", "。") ||
		rest[0] == ' ' && has(rest[1:], qualifier)
}

// BareAnswer returns where a short answer starts and ends in text, without markup, a
// full stop, and a heading that is a label or the given name.
func BareAnswer(text, name string) (start, end int) {
	const around = "*_` \t\r\n"
	rest := text
	heading := HeadingOf(text)
	isName := name != "" && strings.EqualFold(strings.Trim(heading, markup), name)
	if heading != text && (isName || IsScalarLabel(heading)) {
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
	points := holds(line, pointer) && !holds(line, doubt)
	return points || nothingFollows && (has(line, assent) || !strings.ContainsAny(line, ".,，。"))
}

// ReadsAsProse reports whether line is prose above the block: it ends as a sentence
// does, is a heading, or has a capital that the block's first key lacks.
func ReadsAsProse(line, block string) bool {
	if rest := strings.TrimLeft(line[len(HeadingOf(line)):], ":： "); StartsLower(rest) && lex.StartsKey(rest) && !EndsInStop(line) {
		return false // the first entry stands on the line of the lead-in
	}
	if EndsInStop(line) || endsInAny(line, ")）") || strings.HasPrefix(line, "**") || IsSentence(line) || IsRule(line) {
		return !lex.IsQuote(line[0]) || strings.Count(line, line[:1]) > 1 // or else the block is within the quotes
	}
	return !StartsUpper(block) && StartsUpper(strings.TrimLeft(line, "[(")) && strings.Contains(line, " ")
}

// IsRule reports whether line is one sign repeated, which sets text apart as === and """ do.
func IsRule(line string) bool {
	if !lex.StartsWithAny(line, "-=*_`\"") {
		return false
	}
	sign := line[:1]
	return strings.Trim(line, sign+" \t") == "" && (sign == "`" || strings.Count(line, sign) > 2)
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
	rest, marked := strings.CutPrefix(lex.TrimLeadingBlanks(line), ">")
	return marked && (lex.HasAnyPrefix(rest, " ", "> ", "<", "`") || MayBeHeading(rest))
}

// HasEllipsis reports whether text has the dots that stand for something left out.
func HasEllipsis(text string) bool {
	return strings.Contains(text, "...") || strings.Contains(text, "…")
}

// IsEllipsis reports whether text is no more than those dots.
func IsEllipsis(text string) bool { return text == "..." || text == "…" }

// StartsExplanation reports whether text starts with a heading such as Reasoning, or with numbered steps.
func StartsExplanation(text string) bool {
	heading, _, _ := strings.Cut(text, ":")
	return IsCommentary(heading) || strings.HasPrefix(text, "1. ")
}

// BareWord returns a word without the quotes, markup and stops around it.
func BareWord(text string) string { return strings.Trim(text, lex.Spaces+".!*_`\"'“”‘’") }
