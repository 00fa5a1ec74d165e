package calls

import (
	"regexp"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/locate"
	"github.com/agentdecode/agentdecode/internal/syntax"
)

var (
	// declined ends a sentence that says a call is not being made.
	declined = regexp.MustCompile(`(?i)(\bnot|n['’]t|\bnever) (\w+ ){0,2}(run|send|call|emit|execute|use|invoke|make)\b[^.,;\n]*$`)
	// discussed goes on from a call as from the subject of a sentence, or asks about it.
	discussed = regexp.MustCompile("^[`*]*(\\?|,? (is|was|would|could|might|but|until|unless|yet)\\b)")
	// cutMarker is a tag or token that the text ends within.
	cutMarker = regexp.MustCompile(`(<[\w|｜][^>\n]*|\[TOOL_\w*)\z`)
	// callMarkup is a part of a native call, wherever it stands.
	callMarkup = regexp.MustCompile(`</?(\w+:)?(parameter|invoke|arg_key|arg_value)\b|<function[= ]|\[ARGS\]|\[TOOL_`)
	// brokenCall starts a line with a name and then arguments, in no syntax that can be read.
	brokenCall = regexp.MustCompile(`^[\[('", ]*(call:)?[\w.-]+( ?[({]\s*(["']|\w+ ?[=:])|["']: .*}$)|^[\[,].*\w=["'{\[\w]`)
)

// nearBytes bounds how much of a line is looked at around a call.
const nearBytes = 256

// isMention reports whether a call is talked about, or is part of a program, rather than made.
func (r *reading) isMention(c *locate.Candidate) bool {
	before := r.text[max(0, c.Span.Start-nearBytes):c.Span.Start]
	before = before[strings.LastIndexByte(before, '\n')+1:]
	after := r.text[c.Span.End:min(len(r.text), c.Span.End+nearBytes)]
	switch {
	case !c.Leads || c.Code || !c.Chained && strings.Contains(before, " ") && declined.MatchString(before):
		return true
	case c.Root.Style == syntax.Block || after == "":
		return false
	case c.Native && r.text[c.Span.End-1] == ')' && !announcesCall(c.Opener) && !endsStatement(after):
		return true
	}
	return c.Problem == nil && discussed.MatchString(after)
}

// endsStatement reports whether only the end of the line, or another call, follows a Python call.
func endsStatement(after string) bool {
	rest := strings.TrimLeft(after, "`*.;, \t")
	if next := nameLength(rest); next > 0 {
		return after[0] != '.' && strings.HasPrefix(rest[next:], "(")
	}
	return rest == "" || strings.IndexByte("\r\n<#", rest[0]) >= 0
}

// onlyNamesTool reports whether lines such as "Function: ping" stand among other
// text, where they are part of an explanation and not a call without arguments.
func (r *reading) onlyNamesTool(c *locate.Candidate, calls []*syntax.Node) bool {
	if c.Root.Style != syntax.Block || announcesCall(c.Opener) ||
		len(r.survey.Candidates) == 1 && len(r.survey.Prose([]diag.Span{c.Span})) == 0 {
		return false
	}
	return !slices.ContainsFunc(calls, func(call *syntax.Node) bool {
		name, arguments := entries(call)
		return name != nil && (arguments != nil || name.Key == NameKey) || name == nil && r.isCall(call, false)
	})
}

// callsOf returns the calls of an answer or a mention, as they were written.
func callsOf(c locate.Candidate) []*syntax.Node {
	n := c.Root
	if list := listOf(n); list != nil {
		n = list
	}
	if n.Kind != syntax.List {
		return []*syntax.Node{n}
	}
	return n.Kids
}

// dropExplanations removes the lines of prose, such as "Tool: ping" and "Input: n",
// that describe the call which a proper answer makes first.
func dropExplanations(answers []locate.Candidate) []locate.Candidate {
	toolOf := func(c locate.Candidate) string {
		if calls := callsOf(c); len(calls) > 0 {
			if name, _ := entries(calls[0]); name != nil {
				return name.Text
			}
		}
		return ""
	}
	proper := slices.IndexFunc(answers, func(c locate.Candidate) bool { return !c.IsProse })
	if proper < 0 || len(answers) == 1 {
		return answers
	}
	tool := toolOf(answers[proper])
	return slices.DeleteFunc(answers, func(c locate.Candidate) bool { return c.IsProse && toolOf(c) == tool })
}

// dropRestated removes the mentions that only repeat calls of the answer.
func dropRestated(mentions, answers []locate.Candidate) []locate.Candidate {
	const most = 64 // of either, to bound the comparisons
	if len(answers) == 0 || len(mentions) > most || len(callsOf(answers[0])) > most {
		return mentions
	}
	isNew := func(call *syntax.Node, talk bool) bool {
		name, arguments := entries(call)
		if name == nil {
			return !talk
		}
		return !slices.ContainsFunc(callsOf(answers[0]), func(made *syntax.Node) bool {
			tool, given := entries(made)
			return tool != nil && tool.Text == name.Text && (arguments == nil || given != nil && syntax.Equal(arguments, given))
		})
	}
	return slices.DeleteFunc(mentions, func(c locate.Candidate) bool {
		return c.Problem == nil && !slices.ContainsFunc(callsOf(c), func(call *syntax.Node) bool { return isNew(call, c.IsProse) })
	})
}

// checkProse refuses to set aside text that may be a part of the batch: OK, a call
// or an argument that cannot be read, or arguments apart from their call.
func (r *reading) checkProse(answers []locate.Candidate) *diag.Problem {
	calls := callsOf(answers[0])
	if len(calls) == 0 {
		return nil
	}
	_, arguments := entries(calls[len(calls)-1])
	spans := make([]diag.Span, len(answers))
	for i := range answers {
		spans[i] = answers[i].Span
	}
	for _, stretch := range r.survey.Prose(spans) {
		problem := diag.Problemf(diag.TwoAnswers, stretch, "OK says that no tool is needed, yet there is a call")
		if span, ok := r.okLine(stretch); ok {
			problem.Span = span
		} else if problem.Span, ok = r.findDebris(stretch, arguments == nil); ok {
			problem.Message = "this may be a part of the calls that cannot be read, besides the one"
		} else {
			continue
		}
		problem.Related = answers[0].Span
		return &problem
	}
	return nil
}

// findDebris returns the first line of a stretch of prose that looks like a part of a call.
func (r *reading) findDebris(stretch diag.Span, lacksArguments bool) (diag.Span, bool) {
	start := stretch.Start
	inTag := strings.HasSuffix(strings.TrimSpace(r.text[:start]), ">") && strings.HasPrefix(r.text[start:], "<")
	for line := range strings.Lines(r.text[stretch.Start:stretch.End]) {
		span := diag.Span{Start: start, End: start + len(strings.TrimRight(line, "\r\n"))}
		start += len(line)
		line = strings.TrimSpace(line[:min(len(line), nearBytes)])
		named := r.tools.lists(line) && (span.End == len(r.text) || strings.HasPrefix(r.text[start:], "{"))
		if named || inTag && !strings.HasPrefix(line, "</") && !strings.HasPrefix(line, "< /") ||
			lacksArguments && strings.Contains(line, `{"`) || callMarkup.MatchString(line) || brokenCall.MatchString(line) && !r.readsAt(span) {
			return span, true
		}
	}
	return diag.Span{}, false
}

// readsAt reports whether a native call that could be read starts a line. That is a
// mention, and was judged as such.
func (r *reading) readsAt(line diag.Span) bool {
	i, found := slices.BinarySearchFunc(r.survey.Candidates, line.Start, func(c locate.Candidate, start int) int { return c.Span.Start - start })
	return found && r.survey.Candidates[i].Native && r.survey.Candidates[i].Problem == nil
}
