package calls

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/find/native"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// checkAttempt refuses a reply that makes no call but tries to. Callers show prose to people, so
// no part of a call may pass for it. Each search for an attempt gives its place, or the zero span.
func (r *reading) checkAttempt() *diag.Problem {
	var marker diag.Span
	if len(r.mentions) == 0 { // it may otherwise belong to one
		marker = r.findMarker(native.Markers.HasCallMarker)
	}
	span := cmp.Or(r.attemptInData(), r.attemptInProse(), marker, r.attemptWithoutWords())
	if span.End == 0 {
		return nil
	}
	broken := diag.Problemf(diag.BrokenCall, span, "this looks like a call, and cannot be read as one")
	return cmp.Or(r.survey.CheckAttempt(span), broken)
}

// attemptInData returns data that is no answer, yet gives a tool as its action, or holds a call,
// or is a broken call that has taken in the start of another.
func (r *reading) attemptInData() diag.Span {
	mentioned := locate.Spans(r.mentions)
	for _, c := range r.survey.Candidates {
		_, isMention := diag.Search(mentioned, c.Span.Start)
		switch action := c.Root.Get(native.ActionLabel); {
		case action != nil && r.tools.lists(action.Text):
			return action.EntrySpan()
		case c.Native:
			if isBroken(c) && native.Markers.HasCallMarker(c.Span.In(r.text)[1:]) && !r.quotes.hold(c.Span.Start) {
				return c.Span
			}
		case !isMention && !c.IsProse && c.StandsAlone() && r.holdsCall(c.Root):
			return c.Span
		}
	}
	return diag.Span{}
}

// holdsCall reports whether there is a call anywhere in n.
func (r *reading) holdsCall(n *tree.Node) bool {
	if r.isDefinition(n) {
		return false
	}
	arguments := argumentsIn(n)
	return arguments != nil && arguments.Kind == tree.Map && r.isCall(n, false) || slices.ContainsFunc(n.Kids, r.holdsCall)
}

// attemptWithoutWords returns a call, a tool or its arguments in a reply that has no sentence, and
// so cannot be talking about it.
func (r *reading) attemptWithoutWords() diag.Span {
	stretches, data := r.survey.Prose(nil), r.survey.Candidates
	switch {
	case slices.ContainsFunc(stretches, r.hasSentence):
		return diag.Span{}
	case len(r.mentions) > 0 && r.tools.names == nil:
		return r.mentions[0].Span
	case len(data) == 1 && isRecord(data[0]) && r.tools.takers(data[0].Root) != nil:
		return data[0].Span
	}
	for _, stretch := range stretches {
		text := stretch.In(r.text)
		if (hasArguments(text) || !strings.ContainsAny(text, " \n")) && r.tools.areNamedIn(text) {
			return stretch
		}
	}
	return diag.Span{}
}

// hasSentence reports whether a line of the stretch is written for a reader.
func (r *reading) hasSentence(stretch diag.Span) bool {
	for l := range r.lines(stretch) {
		if r.isSentence(l) {
			return true
		}
	}
	return false
}

// attemptInProse returns the first line outside the answers and block quotes that has the markup or
// the form of a call. Within a fence, which may hold any program, it must name a listed tool as well.
func (r *reading) attemptInProse() diag.Span {
	fenced, previous := false, 0
	for _, stretch := range r.survey.Prose(locate.Spans(r.answers)) {
		fenced = fenced != (strings.Count(r.text[previous:stretch.Start], "```")%2 == 1)
		previous = stretch.End
		for l := range r.lines(stretch) {
			isCall := native.Markers.HasMarkup(l.text) || r.resemblesCall(l) && !prose.IsStatement(l.text)
			if isCall && (!fenced || r.startsWithTool(l)) && !r.quotes.hold(l.End) {
				return l.Span
			}
		}
	}
	return diag.Span{}
}
