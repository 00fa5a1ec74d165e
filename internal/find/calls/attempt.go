package calls

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/find/native"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// brokenAttempt returns the problem of a reply that makes no call but tries to, or nil
// if that is prose. Callers show prose to people, so no part of a call may pass for it.
// Each search for an attempt gives its place, or the zero span.
func (r *reading) brokenAttempt(mentions []locate.Candidate) *diag.Problem {
	span := cmp.Or(r.attemptInData(mentions), r.attemptInProse(nil), r.attemptInMarkers(mentions), r.attemptWithoutWords(mentions))
	if span.End == 0 {
		return nil
	}
	broken := diag.Problemf(diag.BrokenCall, span, "this looks like a call, and cannot be read as one")
	return cmp.Or(r.survey.CheckAttempt(span), broken)
}

// attemptBesideOK refuses a reply that says OK, and tries to make a call as well.
func (r *reading) attemptBesideOK(answers []locate.Candidate) *diag.Problem {
	if span := r.attemptInProse(locate.Spans(answers)); span.End > 0 {
		return rival(span, &answers[0], "this looks like a call, besides the answer")
	}
	return nil
}

// attemptInData returns data that is no answer, yet holds a call, or gives a tool as its action.
func (r *reading) attemptInData(mentions []locate.Candidate) diag.Span {
	mentioned := locate.Spans(mentions)
	for i := range r.survey.Candidates {
		c := &r.survey.Candidates[i]
		_, isMention := diag.Search(mentioned, c.Span.Start)
		switch action := c.Root.Get(native.ActionLabel); {
		case action != nil && r.tools.lists(action.Text):
			return action.EntrySpan()
		case r.mayHideCall(c):
			return c.Span
		case isMention, c.IsProse, c.Native, !c.StandsAlone():
		case r.holdsCall(c.Root):
			return c.Span
		}
	}
	return diag.Span{}
}

// mayHideCall reports whether c is a broken call that has taken in the start of another.
func (r *reading) mayHideCall(c *locate.Candidate) bool {
	return c.Native && c.Problem != nil && native.Markers.HasCallMarker(c.Span.In(r.text)[1:]) && !r.quotes.hold(c.Span.Start)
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
func (r *reading) attemptWithoutWords(mentions []locate.Candidate) diag.Span {
	stretches, data := r.survey.Prose(nil), r.survey.Candidates
	takesData := func(tool Tool) bool { return tool.takes(data[0].Root) }
	switch {
	case slices.ContainsFunc(stretches, r.hasSentence):
		return diag.Span{}
	case len(mentions) > 0 && r.tools.names == nil:
		return mentions[0].Span
	case len(data) == 1 && isRecord(data[0]) && slices.ContainsFunc(r.tools.list, takesData):
		return data[0].Span
	}
	for _, stretch := range stretches {
		text := stretch.In(r.text)
		if (native.HasArguments(text) || !strings.ContainsAny(text, " \n")) && r.tools.areNamedIn(text) {
			return stretch
		}
	}
	return diag.Span{}
}

// hasSentence reports whether a line of the stretch is written for a reader.
func (r *reading) hasSentence(stretch diag.Span) bool {
	for span, line := range r.lines(stretch) {
		if prose.StartsSentence(line) || prose.IsStatement(line) || r.quotes.hold(span.End) {
			return true
		}
	}
	return false
}

// attemptInProse returns the first line outside data that has the markup or the form of a
// call. Within a fence, which may hold any program, it must name a listed tool as well.
func (r *reading) attemptInProse(data []diag.Span) diag.Span {
	fenced, previous := false, 0
	for _, stretch := range r.survey.Prose(data) {
		fenced = fenced != (strings.Count(r.text[previous:stretch.Start], "```")%2 == 1)
		previous = stretch.End
		for span, line := range r.lines(stretch) {
			if r.isAttempt(span, line, fenced) {
				return span
			}
		}
	}
	return diag.Span{}
}

// isAttempt is attemptInProse for one line.
func (r *reading) isAttempt(span diag.Span, line string, fenced bool) bool {
	name, resembles := native.ResemblesCall(line)
	listed, mention := r.tools.lists(name), r.readAt(r.startOf(span))
	switch {
	case fenced && !listed, r.quotes.hold(span.End):
		return false
	case native.Markers.HasMarkup(line):
		return true
	case isSoundCall(mention):
		return !mention.Code && r.continuesCalls(r.text[min(mention.Span.End, span.End):span.End])
	}
	return (resembles || listed && native.HasArguments(line)) && !prose.IsStatement(line)
}

// continuesCalls reports whether rest, which follows a call on its line, is more arguments or calls.
func (r *reading) continuesCalls(rest string) bool {
	return lex.StartsWithAny(rest, ",()") && (strings.HasSuffix(rest, ")") || r.tools.lists(strings.Trim(rest, ", ")))
}

// attemptInMarkers returns the first tag or token that stands only around or within
// calls, unless there are mentions that it may belong to.
func (r *reading) attemptInMarkers(mentions []locate.Candidate) diag.Span {
	for span := range r.survey.Markup {
		if len(mentions) == 0 && native.Markers.HasCallMarker(span.In(r.text)) {
			return span
		}
	}
	return diag.Span{}
}
