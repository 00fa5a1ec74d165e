package calls

import (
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

// checkLeftovers refuses to set aside text that may be a part of the batch: OK, a call or an
// argument that cannot be read, or arguments apart from their call.
func (r *reading) checkLeftovers(answer *locate.Candidate) *diag.Problem {
	const leftover = "this may be a part of the calls that cannot be read, besides the one"
	calls := callsOf(answer.Root)
	lacksArguments := argumentsIn(calls[len(calls)-1]) == nil
	var takers []string // the other tools, of which a bare call in JSON may be only the arguments
	if name := nameIn(calls[0]); name != nil && calls[0].Style == tree.Flow && r.isBare(answer) {
		takers = slices.DeleteFunc(r.tools.takers(calls[0]), func(tool string) bool { return tool == name.Text })
	}
	for _, stretch := range r.survey.Prose(locate.Spans(r.answers)) {
		if span := r.okLine(stretch); span.End > 0 && !r.isTurn {
			return r.rival(span, "OK says that no tool is needed, yet there is a call")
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

// findLeftover returns the first line of a stretch of prose that looks like a part of a call, or the zero span.
func (r *reading) findLeftover(stretch diag.Span, lacksArguments bool) diag.Span {
	amongTags := r.text[stretch.Start] == '<' && strings.HasSuffix(strings.TrimRightFunc(r.text[:stretch.Start], unicode.IsSpace), ">")
	follows, precedes := r.touches(stretch)
	for l := range r.lines(stretch) {
		touches := follows && l.Start == stretch.Start || precedes && l.End == stretch.End
		switch {
		case touches && r.holdsArguments(l):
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
