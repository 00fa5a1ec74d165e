package calls

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/find/native"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// brokenAttempt returns the problem of a reply that makes no call but tries to, or nil
// if that is prose. Callers show prose to people, so no part of a call may pass for it.
func (r *reading) brokenAttempt(mentions []locate.Candidate) *diag.Problem {
	span, found := r.attemptInData(mentions)
	if !found {
		span, found = r.attemptInProse(nil)
	}
	if !found && len(mentions) == 0 {
		span, found = r.attemptInMarkers()
	}
	if !found {
		span, found = r.attemptWithoutWords(mentions)
	}
	switch {
	case !found:
		return nil
	case r.survey.EndsInCall(0):
		return diag.Problemf(diag.Unfinished, span, "the reply ends inside the call that starts here").Ref()
	}
	return diag.Problemf(diag.BrokenCall, span, "this looks like a call, and cannot be read as one").Ref()
}

// attemptBesideOK refuses a reply that says OK, and tries to make a call as well.
func (r *reading) attemptBesideOK(answers []locate.Candidate) *diag.Problem {
	if span, found := r.attemptInProse(locate.Spans(answers)); found {
		return diag.Problemf(diag.TwoAnswers, span, "this looks like a call, besides the answer").Beside(answers[0].Span).Ref()
	}
	return nil
}

// attemptInData returns data that is no answer, yet holds a call, or gives a tool as its action.
func (r *reading) attemptInData(mentions []locate.Candidate) (diag.Span, bool) {
	mentioned := locate.Spans(mentions)
	for i := range r.survey.Candidates {
		c := &r.survey.Candidates[i]
		_, isMention := slices.BinarySearchFunc(mentioned, c.Span, func(a, b diag.Span) int { return a.Start - b.Start })
		switch action := c.Root.Get("Action"); {
		case action != nil && r.tools.lists(action.Text):
			return action.EntrySpan(), true
		case c.Native && c.Problem != nil && native.Markers.HasCallMarker(r.text[c.Span.Start+1:c.Span.End]) && !r.isInBlockQuote(c.Span.Start):
			return c.Span, true // it is only shown, but may have taken in a call after it
		case isMention, c.IsProse, c.Native, c.Code, !c.Leads:
		case r.holdsCall(c.Root):
			return c.Span, true
		}
	}
	return diag.Span{}, false
}

// holdsCall reports whether there is a call anywhere in n.
func (r *reading) holdsCall(n *tree.Node) bool {
	if r.isDefinition(n) {
		return false
	}
	_, arguments := partsOf(n)
	return arguments != nil && arguments.Kind == tree.Map && r.isCall(n, false) || slices.ContainsFunc(n.Kids, r.holdsCall)
}

// attemptWithoutWords returns a call, a tool or its arguments in a reply that has no sentence, and
// so cannot be talking about it.
func (r *reading) attemptWithoutWords(mentions []locate.Candidate) (tool diag.Span, found bool) {
	stretches := r.survey.Prose(nil)
	for _, stretch := range stretches {
		for span, line := range r.lines(stretch) {
			if prose.StartsSentence(line) || prose.IsStatement(line) || r.isInBlockQuote(span.End) {
				return diag.Span{}, false
			}
		}
	}
	if len(mentions) > 0 && r.tools.names == nil {
		return mentions[0].Span, true
	}
	all := r.survey.Candidates
	if len(all) == 1 && isRecord(all[0]) && slices.ContainsFunc(r.tools.list, func(tool Tool) bool { return tool.takes(all[0].Root) }) {
		return all[0].Span, true
	}
	for _, stretch := range stretches {
		text := stretch.In(r.text)
		if (native.HasArguments(text) || !strings.ContainsAny(text, " \n")) && r.tools.areNamedIn(text) {
			return stretch, true
		}
	}
	return diag.Span{}, false
}

// areNamedIn reports whether a word of text is the name of a listed tool.
func (t *Tools) areNamedIn(text string) bool {
	isBreak := func(r rune) bool { return r < utf8.RuneSelf && r != '.' && r != '\\' && !lex.IsNameByte(byte(r)) }
	for word := range strings.FieldsFuncSeq(text, isBreak) {
		if t.lists(strings.ReplaceAll(word, `\_`, "_")) {
			return true
		}
	}
	return false
}

// takes reports whether the tool has an argument for each key of the mapping n.
func (t Tool) takes(n *tree.Node) bool {
	return len(n.Kids) > 0 && !slices.ContainsFunc(n.Kids, func(entry *tree.Node) bool { return t.Arguments.Exact(entry.Key) < 0 })
}

// attemptInProse returns the first line outside data that has the markup or the form of a
// call. Within a fence, which may hold any program, it must name a listed tool as well.
func (r *reading) attemptInProse(data []diag.Span) (diag.Span, bool) {
	fenced, previous := false, 0
	for _, stretch := range r.survey.Prose(data) {
		fenced = fenced != (strings.Count(r.text[previous:stretch.Start], "```")%2 == 1)
		previous = stretch.End
		for span, line := range r.lines(stretch) {
			if r.isAttempt(span, line, fenced) {
				return span, true
			}
		}
	}
	return diag.Span{}, false
}

func (r *reading) isAttempt(span diag.Span, line string, fenced bool) bool {
	name, resembles := native.ResemblesCall(line)
	listed, mention := r.tools.lists(name), r.readAt(r.startOf(span))
	switch {
	case fenced && !listed, r.isInBlockQuote(span.End):
		return false
	case native.Markers.HasMarkup(line):
		return true
	case isSoundCall(mention): // which more arguments or calls may follow
		rest := r.text[min(mention.Span.End, span.End):span.End]
		return !mention.Code && lex.StartsWithAny(rest, ",()") && (strings.HasSuffix(rest, ")") || r.tools.lists(strings.Trim(rest, ", ")))
	}
	return (resembles || listed && native.HasArguments(line)) && !prose.IsStatement(line)
}

// attemptInMarkers returns the first tag or token that stands only around or within calls.
func (r *reading) attemptInMarkers() (diag.Span, bool) {
	for span := range r.survey.Markup {
		if native.Markers.HasCallMarker(span.In(r.text)) {
			return span, true
		}
	}
	return diag.Span{}, false
}
