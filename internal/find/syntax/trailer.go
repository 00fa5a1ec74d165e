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
	text := r.content(l)
	switch {
	case l.blanks > 0 && l.commented && !l.hasName() && r.isUnderRemarks(l), r.closesRule(text):
		return true
	case l.kind == dashLine, l.hasName() && !prose.IsTitle(r.keyOf(l)), r.expectsMore():
		return false
	case prose.StartsNumbered(text):
		return l.blanks > 0 || !r.lastIsOpenText()
	case l.kind == keyLine:
		return r.isHeading(l) || l.blanks > 0 && (r.hasProseKey(l) || r.labelsAnswer(l) || r.startsTurn(l))
	case l.blanks > 0 && scanWideKey(text).found():
		return r.isRemark(text[:scanWideKey(text).end])
	case l.blanks > 0 && r.lastIsOpenText():
		return prose.StartsSentence(text) || lex.IsOpener(text[0])
	case l.blanks > 0:
		return !r.mayBeBrokenData(l)
	case !r.lastIsOpenText() && (r.last.Style == tree.Flow || r.lastIsQuoted()):
		return prose.StartsSentence(text)
	}
	return strings.HasPrefix(text, "**") && prose.IsCommentary(prose.HeadingOf(text))
}

// isUnderRemarks reports whether the first comment between the last value and l is a heading
// such as ### Explanation, and l is no item of the data.
func (r *Reader) isUnderRemarks(l *line) bool {
	gap := strings.TrimSpace(r.src[min(r.last.Span.End, l.start):l.start])
	heading, _, _ := strings.Cut(gap, "\n")
	return strings.HasPrefix(heading, "##") && prose.IsCommentary(strings.TrimRight(heading, ":\r")) && !r.linesUp(l, tree.List) && !r.expectsMore()
}

// closesRule reports whether text is a line such as ===, and the same stands above the data.
func (r *Reader) closesRule(text string) bool {
	return prose.IsRule(text) && strings.HasSuffix(r.above(), lex.TrimBlanks(text))
}

// above returns the text before the region, up to its last character that is no white space.
func (r *Reader) above() string { return strings.TrimRight(r.src[:r.Start], " \t\r\n") }

// isRemark reports whether the word before a full-width colon heads prose: it is a word
// for commentary, or in another script than the data's first key.
func (r *Reader) isRemark(word string) bool {
	return prose.IsCommentary(word) || prose.MayBeHeading(word) && !prose.MayBeHeading(r.src[r.Start:])
}

// labelsAnswer reports whether l, after keys in lower case, is a title such as Corrected YAML:
// above a code block or the first key again. After a lead-in, Changes made: above bullets is one too.
func (r *Reader) labelsAnswer(l *line) bool {
	if r.Fenced || !r.levels[0].lowerCase || !prose.StartsUpper(r.content(l)) || !endsLine(r.afterKey(l)) {
		return false
	}
	below := r.lineBelow(l)
	_, fenced := marker.ScanFence(r.content(&below))
	restarts := below.kind == keyLine && strings.HasPrefix(r.src[r.Start:], r.keyOf(&below)+":")
	bullets := below.kind == dashLine && !l.hasName() && prose.EndsInColon(r.above())
	return (fenced || restarts || bullets) && below.col <= l.col
}

// startsTurn reports whether l, after keys in lower case, starts a dialogue that the model made up.
func (r *Reader) startsTurn(l *line) bool {
	if !r.levels[0].lowerCase || r.Fenced || r.Markers.TurnLength(r.content(l)) == 0 {
		return false
	}
	below := r.lineBelow(l)
	return below.hasName() && r.Markers.RoleLength(strings.ToLower(r.keyOf(&below))) > 0
}

// hasProseKey reports whether the words before l's colon are a sentence, the start of a
// remark in parentheses, or a title of three words or more among keys in lower case.
func (r *Reader) hasProseKey(l *line) bool {
	key := r.keyOf(l)
	if key[0] == '(' && !strings.Contains(key, ")") {
		return true
	}
	if !r.levels[0].lowerCase && !endsLine(r.afterKey(l)) && (r.Fenced || r.lineBelow(l).kind == keyLine) {
		return false // among capitalised keys it is one more, if more data or the closer follows
	}
	return prose.IsSentence(key) || r.levels[0].lowerCase && prose.StartsUpper(key) && strings.Count(key, " ") > 1
}

// mayBeBrokenData reports whether a line of text may be a tight key, a cut one or an ellipsis.
func (r *Reader) mayBeBrokenData(l *line) bool {
	return r.hasTightKey(l) || r.mayBeCutKey(l) || lex.TrimBlanks(r.content(l)) == "..."
}

// lastIsOpenText reports whether the last value is text that no quote has closed.
func (r *Reader) lastIsOpenText() bool {
	return r.last.Kind == tree.String && (r.last.Style == tree.Plain || !r.lastIsQuoted())
}

// lastIsQuoted reports whether the last value starts with a quote.
func (r *Reader) lastIsQuoted() bool {
	span := r.last.Span
	return span.End > span.Start && lex.IsQuote(r.src[span.Start])
}

// expectsMore reports whether the last value is text that ends in , or : and so
// promises more.
func (r *Reader) expectsMore() bool {
	text := strings.TrimRight(r.last.Text, " \n")
	return !r.lastIsQuoted() && (strings.HasSuffix(text, ",") || strings.HasSuffix(text, ":"))
}

// isHeading reports whether l is a heading such as Reasoning: over unindented prose.
func (r *Reader) isHeading(l *line) bool {
	text := r.content(l)
	if !prose.IsCommentary(text[:l.key.end]) {
		return false
	}
	if r.levels[0].kind == tree.List {
		return true
	}
	below := r.lineBelow(l)
	if below.col > l.col {
		return false
	}
	return below.kind == textLine ||
		below.kind == keyLine && (prose.StartsNumbered(r.content(&below)) || prose.IsSentence(r.keyOf(&below)))
}

// checkFence refuses a fence that may open the last value rather than close the data.
func (r *Reader) checkFence(l *line) {
	fence, ok := marker.ScanFence(r.content(l))
	if !ok || !r.mayOpenCode(l, fence) || r.lastIsQuoted() {
		return
	}
	empty := r.last.IsScalar() && r.last.Text == ""
	blockScalar := r.last.Kind == tree.String && r.last.Style == tree.Exact
	adjoins := l.blanks == 0 && fence.Label != ""
	if empty || r.expectsMore() || blockScalar && adjoins {
		r.fail(diag.AmbiguousText, l.start, l.end, "this code block may be part of the value above it")
	}
}

// mayOpenCode reports whether the fence on l has a label, or closes nothing and has a twin below.
func (r *Reader) mayOpenCode(l *line, fence marker.Fence) bool {
	return fence.Label != "" || !r.Fenced && r.Index(r.src[l.end:], fence.Marker) >= 0
}

// abandonCommentary ends the root mapping before an entry such as Reasoning: that
// turned out to be prose, and reports whether it did. Such a key stands out
// from those of the data by its capital.
func (r *Reader) abandonCommentary(entry *tree.Node, repairs int) bool {
	if len(r.levels) > 1 || r.needsFull || r.problem.Code.Kind() == diag.KindTooLarge {
		return false
	}
	standsOut := r.levels[0].lowerCase && prose.MayBeHeading(r.src[entry.KeySpan.Start:])
	if !standsOut || !prose.IsCommentary(entry.Key) {
		return false
	}
	r.problem, r.repairs = nil, r.repairs[:repairs]
	r.line = line{placed: true, owner: -1}
	return true
}
