package calls

import (
	"slices"
	"strings"
	"unicode"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/find/native"
)

// quotesCall reports whether a message's text has a call written within it.
func quotesCall(text string) bool {
	return strings.Contains(text, "<tool_call>") || strings.Contains(text, `"arguments"`) || native.HasMarkup(text)
}

// checkProse refuses to set aside text that may be a part of the batch: OK, a call
// or an argument that cannot be read, or arguments apart from their call.
func (r *reading) checkProse(answers []locate.Candidate) *diag.Problem {
	calls := callsOf(answers[0].Root)
	if len(calls) == 0 {
		return nil
	}
	_, arguments := partsOf(calls[len(calls)-1])
	spans := make([]diag.Span, len(answers))
	for i := range answers {
		spans[i] = answers[i].Span
	}
	rival := func(span diag.Span, message string) *diag.Problem {
		problem := diag.Problemf(diag.TwoAnswers, span, "%s", message)
		problem.Related = answers[0].Span
		return &problem
	}
	for _, stretch := range r.survey.Prose(spans) {
		if span, ok := r.okLine(stretch); ok {
			return rival(span, "OK says that no tool is needed, yet there is a call")
		}
		if span, ok := r.findLeftover(stretch, arguments == nil); ok {
			return rival(span, "this may be a part of the calls that cannot be read, besides the one")
		}
	}
	return nil
}

// findLeftover returns the first line of a stretch of prose that looks like a part of a call.
func (r *reading) findLeftover(stretch diag.Span, lacksArguments bool) (diag.Span, bool) {
	next := stretch.Start
	amongTags := r.text[next] == '<' && strings.HasSuffix(strings.TrimRightFunc(r.text[:next], unicode.IsSpace), ">")
	for line := range strings.Lines(r.text[stretch.Start:stretch.End]) {
		span := diag.Span{Start: next, End: next + len(strings.TrimRight(line, "\r\n"))}
		next += len(line)
		line = strings.TrimSpace(line[:min(len(line), nearBytes)])
		switch {
		case r.tools.lists(line) && (span.End == len(r.text) || strings.HasPrefix(r.text[next:], "{")): // a tool's name
		case amongTags && !strings.HasPrefix(line, "</") && !strings.HasPrefix(line, "< /"): // a tag of no known syntax
		case lacksArguments && strings.Contains(line, `{"`): // the arguments of the last call
		case native.HasMarkup(line), native.ResemblesCall(line) && !r.readsAt(span):
		default:
			continue
		}
		return span, true
	}
	return diag.Span{}, false
}

// readsAt reports whether a native call that could be read starts a line. That is a
// mention, and was judged as such.
func (r *reading) readsAt(line diag.Span) bool {
	candidates := r.survey.Candidates
	byStart := func(c locate.Candidate, start int) int { return c.Span.Start - start }
	i, found := slices.BinarySearchFunc(candidates, line.Start, byStart)
	return found && candidates[i].Native && candidates[i].Problem == nil
}
