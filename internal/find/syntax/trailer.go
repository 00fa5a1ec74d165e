package syntax

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// startsTrailer reports whether l, an unindented line, starts prose that follows
// the data. Whatever may be the rest of the last value does not.
func (r *Reader) startsTrailer(l *line) bool {
	text, apart := l.text, l.blanks > 0
	switch {
	case apart && l.commented && !l.key.name && r.isUnderRemarks(l), r.closesRule(text):
		return true
	case l.kind == dashLine, l.key.name && !prose.IsTitle(l.key.text), r.expectsMore():
		return false
	case prose.StartsNumbered(text):
		return apart || !r.lastIsOpenText()
	case l.kind == keyLine:
		return r.isHeading(l) || apart && (r.hasProseKey(l) || r.labelsAnswer(l) || r.startsTurn(l))
	case apart && scanWideKey(text).found():
		return r.isRemark(scanWideKey(text).text)
	case apart && (r.lastIsOpenText() || r.awaitsValue()):
		return prose.StartsSentence(text) || lex.IsOpener(text[0])
	case apart:
		return !l.hasTightKey() && !r.mayBeCutKey(l)
	case r.last.Style == tree.Flow, r.lastIsQuoted():
		return prose.StartsSentence(text)
	}
	return strings.HasPrefix(text, "**") && prose.IsCommentary(prose.HeadingOf(text))
}

// standsOut reports whether l starts with a capital, unlike the first key of the data.
func (r *Reader) standsOut(l *line) bool { return r.levels[0].lowerCase && prose.StartsUpper(l.text) }

// isUnderRemarks reports whether the first comment between the last value and l is a heading
// such as ### Explanation, and l is no item of the data.
func (r *Reader) isUnderRemarks(l *line) bool {
	heading := lex.FirstLine(strings.TrimSpace(r.src[min(r.last.Span.End, l.start):l.start]))
	isRemarks := strings.HasPrefix(heading, "##") && prose.IsCommentary(strings.TrimRight(heading, ":\r"))
	return isRemarks && !r.linesUp(l, tree.List) && !r.expectsMore()
}

// closesRule reports whether text is a line such as ===, and the same stands above the data.
func (r *Reader) closesRule(text string) bool {
	return prose.IsRule(text) && strings.HasSuffix(r.above(), lex.TrimBlanks(text))
}

// above returns the text before the region, up to its last character that is no white space.
func (r *Reader) above() string { return strings.TrimRight(r.src[:r.Start], lex.Spaces) }

// isRemark reports whether the word before a full-width colon heads prose: it is a word
// for commentary, or in another script than the data's first key.
func (r *Reader) isRemark(word string) bool {
	return prose.IsCommentary(word) || prose.MayBeHeading(word) && !prose.MayBeHeading(r.src[r.Start:])
}

// labelsAnswer reports whether l, after keys in lower case, is a title such as Corrected YAML:
// above a code block or the first key again. After a lead-in, Changes made: above bullets is one too.
func (r *Reader) labelsAnswer(l *line) bool {
	if r.Fenced || !r.standsOut(l) || !l.isKeyAlone() {
		return false
	}
	below := r.lineBelow(l)
	_, fenced := marker.ScanFence(below.text)
	restarts := below.kind == keyLine && strings.HasPrefix(r.src[r.Start:], below.key.text+":")
	bullets := below.kind == dashLine && !l.key.name && prose.EndsInColon(r.above())
	return (fenced || restarts || bullets) && below.col <= l.col
}

// startsTurn reports whether l, after keys in lower case, starts a dialogue that the model made up.
func (r *Reader) startsTurn(l *line) bool {
	if !r.levels[0].lowerCase || r.Fenced || r.Markers.TurnLength(l.text) == 0 {
		return false
	}
	below := r.lineBelow(l)
	return below.key.name && r.Markers.RoleLength(strings.ToLower(below.key.text)) > 0
}

// hasProseKey reports whether the words before l's colon are a sentence, the start of a
// remark in parentheses, or a title of three words or more among keys in lower case.
func (r *Reader) hasProseKey(l *line) bool {
	key := l.key.text
	if key[0] == '(' && !strings.Contains(key, ")") {
		return true
	}
	if !r.levels[0].lowerCase && !l.isKeyAlone() && (r.Fenced || r.lineBelow(l).kind == keyLine) {
		return false // among capitalised keys it is one more, if more data or the closer follows
	}
	return prose.IsSentence(key) || r.standsOut(l) && prose.IsPhrase(key)
}

// lastIsOpenText reports whether the last value is text that no quote has closed.
func (r *Reader) lastIsOpenText() bool { return r.last.Kind == tree.String && !r.lastIsQuoted() }

// lastIsQuoted reports whether the last value is a string in straight quotes.
func (r *Reader) lastIsQuoted() bool {
	return r.last.Style == tree.Exact && lex.IsQuote(r.src[r.last.Span.Start])
}

// expectsMore reports whether the last value is open text that ends in , or : and so promises more.
func (r *Reader) expectsMore() bool {
	return r.lastIsOpenText() && lex.EndsWithAny(strings.TrimRight(r.last.Text, " \n"), ",:")
}

// awaitsValue reports whether the last key or dash has no value. A first line, which may be a lead-in, does not count.
func (r *Reader) awaitsValue() bool {
	return r.last.IsUnwritten() && (len(r.levels) > 1 || r.levels[0].count > 1)
}

// isHeading reports whether l is a heading such as Reasoning: after a list, or over unindented prose.
func (r *Reader) isHeading(l *line) bool {
	if !prose.IsCommentary(l.key.text) {
		return false
	}
	below := r.lineBelow(l)
	isProse := below.kind == textLine || prose.StartsNumbered(below.text) || prose.IsSentence(below.key.text)
	return r.levels[0].kind == tree.List || below.col <= l.col && isProse
}

// checkFence refuses a fence that may open the last value rather than close the data:
// it has a label, or closes nothing and has a twin below.
func (r *Reader) checkFence(l *line) {
	fence, ok := marker.ScanFence(l.text)
	opens := fence.Label != "" || ok && !r.Fenced && r.Index(r.src[l.end:], fence.Marker) >= 0
	if !opens || !r.last.IsScalar() || r.lastIsQuoted() {
		return
	}
	adjoinsBlockScalar := r.last.Style == tree.Exact && l.blanks == 0 && fence.Label != ""
	if r.last.Text == "" || r.expectsMore() || adjoinsBlockScalar {
		r.failLine(diag.AmbiguousText, l, "this code block may be part of the value above it")
	}
}

// abandonCommentary ends the root mapping before an entry such as Reasoning: that
// turned out to be prose, and reports whether it did. Such a key stands out
// from those of the data by its capital.
func (r *Reader) abandonCommentary(entry *tree.Node, repairs int) bool {
	if len(r.levels) > 1 || r.needsFull() || r.problem.Code.Kind() == diag.KindTooLarge {
		return false
	}
	if !r.levels[0].lowerCase || !prose.MayBeHeading(r.src[entry.KeySpan.Start:]) || !prose.IsCommentary(entry.Key) {
		return false
	}
	r.problem, r.repairs = nil, r.repairs[:repairs]
	r.line = line{placed: true, owner: -1}
	return true
}
