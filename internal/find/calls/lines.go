package calls

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/find/native"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
)

// A line is one line of the text around the answers.
type line struct {
	diag.Span        // without its line break
	first     int    // where it starts, after its indentation
	text      string // from there, as far as it is near, and with no space at the end
}

// lines yields the lines of a stretch that are not blank.
func (r *reading) lines(stretch diag.Span) iter.Seq[line] {
	return func(yield func(line) bool) {
		next := stretch.Start
		for whole := range strings.Lines(stretch.In(r.text)) {
			span, text := diag.SpanAt(next, len(strings.TrimRight(whole, "\r\n"))), lex.Near(strings.TrimSpace(whole))
			next += len(whole)
			if text != "" && !yield(line{span, span.Start + strings.Index(whole, text), text}) {
				return
			}
		}
	}
}

// resemblesCall reports whether a line starts with a call that could not be read, or
// with a sound one that more arguments or calls follow.
func (r *reading) resemblesCall(l line) bool {
	name, rest := cutName(l.text)
	if c := r.readAt(l.first + len(l.text) - len(rest) - len(name)); c != nil && c.Native && c.Problem == nil {
		after := r.text[min(c.Span.End, l.End):l.End]
		return !c.Code && lex.StartsWithAny(after, ",()") && (strings.HasSuffix(after, ")") || r.tools.lists(strings.Trim(after, ", ")))
	}
	switch {
	case lex.StartsWithAny(l.text, "[,") && hasKeyword(l.text): // the rest of a list of calls
		return true
	case !prose.IsStatement(l.text) && r.startsWithTool(l) && hasArguments(l.text):
		return true
	case name == "", strings.HasSuffix(name, ":"):
		return false
	case lex.HasAnyPrefix(rest, `": `, "': "): // an object with no opening brace
		return l.text[0] != '{' && strings.HasSuffix(rest, "}")
	}
	return lex.HasAnyPrefix(rest, `", {`, "', {") || opensArguments(rest)
}

// startsWithTool reports whether the first name on a line is that of a listed tool. The first
// word of a sentence must be spelt just so: Note or Search is otherwise only a word.
func (r *reading) startsWithTool(l line) bool {
	word, rest := cutName(l.text)
	name := strings.TrimRight(word, ":.")
	tool := r.tools.find("", name)
	return tool != nil && (tool.Name == name || !prose.StartsSentence(word+rest))
}

// cutName returns the name that text starts with, after any brackets and quotes, and what follows.
func cutName(text string) (name, rest string) {
	text = strings.TrimLeft(text, "[({<'\"*`, ")
	rest = strings.TrimLeftFunc(text, func(r rune) bool { return r < utf8.RuneSelf && (lex.IsNameByte(byte(r)) || r == '.' || r == ':') })
	return text[:len(text)-len(rest)], rest
}

// opensArguments reports whether rest, which follows a name, opens a bracket with an
// argument in it. After a space only a keyword counts in parentheses, which also hold remarks.
func opensArguments(rest string) bool {
	rest, spaced := strings.CutPrefix(rest, " ")
	if !lex.StartsWithAny(rest, "({") {
		return false
	}
	inside := lex.TrimLeadingBlanks(rest[1:])
	mayBeRemark := spaced && rest[0] == '('
	return native.StartsKeyword(inside) || !mayBeRemark && (lex.StartsWithAny(inside, `"'{`) || lex.StartsKey(inside))
}

// hasArguments reports whether text has brackets or a keyword, other than in a link.
func hasArguments(text string) bool {
	return hasKeyword(text) || strings.ContainsAny(text, "[{") && !strings.Contains(text, "](")
}

// hasKeyword reports whether line holds name=value, other than in an address.
func hasKeyword(line string) bool {
	for i := 1; i+1 < len(line); i++ {
		if line[i] == '=' && lex.IsWordByte(line[i-1]) && (lex.IsWordByte(line[i+1]) || lex.IsOneOf(line[i+1], `"'{[`)) {
			return !strings.Contains(line[:i], "](")
		}
	}
	return false
}

// hidesCall reports whether a line has a call with keywords that was not read, as within a word.
func (r *reading) hidesCall(l line) bool {
	pos := l.Start
	for before := range strings.SplitSeq(l.In(r.text), "(") {
		pos += len(before) + len("(")
		last, _ := utf8.DecodeLastRuneInString(before)
		followsName := last < utf8.RuneSelf && lex.IsWordByte(byte(last))
		if pos < l.End && followsName && native.StartsKeyword(r.text[pos:l.End]) && r.readAt(pos-1) == nil {
			return true
		}
	}
	return false
}

// findMarker returns the first tag or token outside the data that passes the test, or the zero span.
func (r *reading) findMarker(test func(text string) bool) diag.Span {
	for span := range r.survey.Markup {
		if test(span.In(r.text)) {
			return span
		}
	}
	return diag.Span{}
}

// readAt returns the data or the call that pos is within, which was then judged as a
// mention. It is nil in prose.
func (r *reading) readAt(pos int) *locate.Candidate {
	candidates := r.survey.Candidates
	i, _ := slices.BinarySearchFunc(candidates, pos+1, startsAt)
	if i == 0 || pos >= candidates[i-1].Span.End || candidates[i-1].IsProse {
		return nil
	}
	return &candidates[i-1]
}

// isSentence reports whether a line is written for a reader.
func (r *reading) isSentence(l line) bool {
	return prose.StartsSentence(l.text) || prose.IsStatement(l.text) || r.quotes.hold(l.End)
}

// touches reports whether a stretch follows an answer, and whether it precedes one, with only markers between.
func (r *reading) touches(stretch diag.Span) (follows, precedes bool) {
	i, _ := slices.BinarySearchFunc(r.answers, stretch.Start, startsAt)
	return i > 0 && r.survey.Touch(r.answers[i-1].Span, stretch), i < len(r.answers) && r.survey.Touch(stretch, r.answers[i].Span)
}

// startsAt compares the start of c with pos.
func startsAt(c locate.Candidate, pos int) int { return c.Span.Start - pos }

// holdsArguments reports whether a line has a keyword, braces or (), and is neither data that was read nor talk.
func (r *reading) holdsArguments(l line) bool {
	if !hasKeyword(l.text) && !strings.Contains(l.text, "{") && !strings.Contains(l.text, "()") {
		return false
	}
	isTalk := r.isSentence(l) || prose.EndsInStop(l.text) || lex.StartsKey(l.text) || prose.StartsListMarker(l.text)
	return !isTalk && r.readAt(l.first) == nil
}
