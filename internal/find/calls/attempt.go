package calls

// This file searches for the parts of calls that could not be read: in a reply with no
// call, where they must not pass for prose, and beside calls, where half a batch must not run.
// Each search gives a place, or the zero span.

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/find/native"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// checkAttempt refuses a reply that makes no call but tries to. Callers show prose to people, so
// no part of a call may pass for it.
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
		if key := argumentsKey.FindStringIndex(text); key != nil {
			if c := r.readAt(stretch.Start + key[0]); c == nil || isBroken(*c) { // sound data has been judged
				return stretch
			}
		}
	}
	return diag.Span{}
}

// argumentsKey matches a word for arguments as the key of an object in JSON.
var argumentsKey = regexp.MustCompile(`["'](` + ArgumentsKey + `|` + strings.Join(argumentsAliases, "|") + `)["'][\s:]*\{`)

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

// checkLeftovers refuses to set aside text that may be a part of the batch: OK, a call or an
// argument that cannot be read, or arguments apart from their call.
func (r *reading) checkLeftovers(answer *locate.Candidate) *diag.Problem {
	const leftover = "this may be a part of the calls that cannot be read, besides the one"
	calls := callsOf(answer.Root)
	lacksArguments := argumentsIn(calls[len(calls)-1]) == nil
	var takers []string // the other tools, of which a bare call in JSON may be only the arguments
	if name := nameIn(calls[0]); name != nil && answer.Span.Start > 0 && calls[0].Style == tree.Flow && r.isBare(answer) {
		takers = slices.DeleteFunc(r.tools.takers(calls[0]), func(tool string) bool { return tool == name.Text })
	}
	for _, stretch := range r.survey.Prose(locate.Spans(r.answers)) {
		if !r.isTurn {
			if span := r.okLine(stretch); span.End > 0 {
				return r.rival(span, "OK says that no tool is needed, yet there is a call")
			}
		}
		isNamed := func(tool string) bool { return strings.Contains(stretch.In(r.text), tool) }
		if stretch.End <= answer.Span.Start && (r.mayNameTool(stretch, answer.Span) || slices.ContainsFunc(takers, isNamed)) {
			return r.rival(stretch, "this may be the tool, and only its arguments the data")
		}
		if span := r.findLeftover(stretch, lacksArguments); span.End > 0 {
			return r.rival(span, leftover)
		}
	}
	return r.rival(r.findMarker(native.Markers.HasMarkup), leftover)
}

// findLeftover returns the first line of a stretch of prose that looks like a part of a call.
func (r *reading) findLeftover(stretch diag.Span, lacksArguments bool) diag.Span {
	before, after := r.text[:stretch.Start], lex.TrimLeadingSpaces(r.text[stretch.End:])
	amongTags := r.text[stretch.Start] == '<' && strings.HasSuffix(strings.TrimRightFunc(before, unicode.IsSpace), ">")
	follows, precedes := r.touches(stretch)
	fenced := strings.HasSuffix(lex.TrimBlanks(before), "\n") && strings.HasPrefix(after, "```") // lines of any program
	for l := range r.lines(stretch) {
		touches := follows && l.Start == stretch.Start || precedes && l.End == stretch.End
		switch {
		case touches && !fenced && r.holdsArguments(l):
		case l.End == len(r.text) && r.tools.lists(l.text): // a tool's name
		case l.text[0] == ',' && strings.HasSuffix(l.text, "]"): // the rest of a list
		case amongTags && !lex.HasAnyPrefix(l.text, "</", "< /"): // a tag of no known syntax
		case lacksArguments && strings.Contains(l.text, `{"`): // the arguments of the last call
		case native.Markers.HasMarkup(l.text), r.resemblesCall(l), r.hidesCall(l):
		default:
			continue
		}
		return l.Span
	}
	return diag.Span{}
}

// checkOperators refuses calls that are multiplied, added to or indexed, as in [f()] * n. Any
// other index may be a citation, and a star with no space before it emphasis.
func (r *reading) checkOperators() *diag.Problem {
	for i := range r.answers {
		end := r.answers[i].Span.End
		factor, times := strings.CutPrefix(lex.TrimLeadingBlanks(r.text[end:]), "*")
		if times && lex.CountDigits(lex.TrimLeadingBlanks(factor)) > 0 || lex.HasAnyPrefix(r.text[end:], " * ", " +", "+", "[0]", "[-1]") {
			return diag.Problemf(diag.UnexpectedText, diag.SpanAt(end, 1), "these calls are a part of an expression").
				WithHint("write out each call")
		}
	}
	return nil
}

// mayNameTool reports whether a stretch is a name between the tokens before an answer, as a
// family that is not known would write a call.
func (r *reading) mayNameTool(stretch, answer diag.Span) bool {
	amongTokens := stretch.End < answer.Start && strings.HasSuffix(r.text[:stretch.Start], ">") &&
		r.reader.Markers.TokenLength(r.text[stretch.End:]) > 0
	return amongTokens && prose.MayBeIdentifier(stretch.In(r.text)) && r.survey.Touch(stretch, answer)
}
