package calls

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/find/native"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// isMention reports whether a call is talked about, or is part of a program, rather than made.
func (r *reading) isMention(c *locate.Candidate) bool {
	after := r.text[c.Span.End:min(len(r.text), c.Span.End+lex.NearBytes)]
	switch {
	case !c.Leads, c.Code, r.isInBlockQuote(c.Span.Start):
		return true
	case c.Root.Style == tree.Block, after == "", c.Problem != nil:
		return false
	}
	isPython := c.Native && r.text[c.Span.End-1] == ')' && !announcesCall(c.Opener)
	return isPython && !native.EndsStatement(after) // it is within a sentence or an expression
}

// isInBlockQuote reports whether pos is on a line that is quoted as in Markdown.
func (r *reading) isInBlockQuote(pos int) bool {
	if pos < r.line.End {
		r.line = diag.Span{}
	}
	if i := strings.LastIndexByte(r.text[r.line.End:pos], '\n'); i >= 0 {
		r.line.Start = r.line.End + i + 1
	}
	r.line.End = pos
	return lex.HasAnyPrefix(strings.TrimLeft(r.text[r.line.Start:min(pos, r.line.Start+lex.NearBytes)], " "), "> ", ">> ", "><", ">`")
}

// isTemplate reports whether a mention only shows how calls are written, as in
// f(name=value...). One that is never closed is not passed by: it may hide later calls.
func (r *reading) isTemplate(c *locate.Candidate) bool {
	if !c.Native || c.Problem == nil || c.Problem.Code == diag.Unfinished {
		return false
	}
	line := lex.FirstLine(r.text[c.Span.Start:min(len(r.text), c.Span.Start+lex.NearBytes)])
	return strings.Contains(line, "...") || strings.Contains(line, "…")
}

// isFormula reports whether a mention is mathematics or code, such as P(X=3), in which
// the catalog shows that there is no tool.
func (r *reading) isFormula(c locate.Candidate) bool {
	whole := c.Native && lex.EndsWithAny(r.text[:c.Span.End], ")]") && (c.Problem == nil || c.Problem.Code != diag.Unfinished)
	return whole && (c.Code || !c.Leads) && r.tools.names != nil && !r.tools.areNamedIn(c.Span.In(r.text))
}

// onlyNamesTool reports whether lines such as "Function: ping" stand among other
// text, where they are part of an explanation and not a call without arguments.
func (r *reading) onlyNamesTool(c *locate.Candidate, calls []*tree.Node) bool {
	if c.Root.Style != tree.Block || announcesCall(c.Opener) {
		return false
	}
	alone := len(r.survey.Candidates) == 1 && len(r.survey.Prose([]diag.Span{c.Span})) == 0
	return !alone && !slices.ContainsFunc(calls, func(call *tree.Node) bool {
		name, arguments := partsOf(call)
		if name == nil {
			return r.isCall(call, false)
		}
		return arguments != nil || name.Key == NameKey
	})
}

// dropExplanations removes the lines of prose, such as "Tool: ping" and "Input: n",
// that describe the call which a proper answer makes first.
func dropExplanations(answers []locate.Candidate) []locate.Candidate {
	proper := slices.IndexFunc(answers, func(c locate.Candidate) bool { return !c.IsProse })
	if proper < 0 || len(answers) == 1 {
		return answers
	}
	tool, given := firstCall(answers[proper].Root)
	return slices.DeleteFunc(answers, func(c locate.Candidate) bool {
		name, arguments := firstCall(c.Root)
		return c.IsProse && name == tool && !contradicts(arguments, given)
	})
}

// contradicts reports whether both are arguments written out as mappings, and differ.
func contradicts(a, b *tree.Node) bool {
	return a != nil && b != nil && a.Kind == tree.Map && b.Kind == tree.Map && !tree.Equal(a, b)
}

// firstCall returns the name and the arguments of an answer's first call, if it has them.
func firstCall(root *tree.Node) (tool string, arguments *tree.Node) {
	if calls := callsOf(root); len(calls) > 0 {
		if name, arguments := partsOf(calls[0]); name != nil {
			return name.Text, arguments
		}
	}
	return "", nil
}

// dropRestated removes the mentions that only repeat calls of the answer.
func dropRestated(mentions, answers []locate.Candidate) []locate.Candidate {
	const most = 64 // of either, to bound the comparisons
	if len(answers) == 0 || len(mentions) == 0 || len(mentions) > most {
		return mentions
	}
	calls := callsOf(answers[0].Root)
	if len(calls) > most {
		return mentions
	}
	made := map[string][]*tree.Node{} // the arguments of each tool's calls
	for _, call := range calls {
		if name, arguments := partsOf(call); name != nil {
			made[name.Text] = append(made[name.Text], arguments)
		}
	}
	return slices.DeleteFunc(mentions, func(c locate.Candidate) bool { return restates(&c, made) })
}

// restates reports whether every call of a mention is among those made. One without
// arguments stands for any call of its tool.
func restates(mention *locate.Candidate, made map[string][]*tree.Node) bool {
	isNew := func(call *tree.Node) bool {
		name, arguments := partsOf(call)
		if name == nil {
			return !mention.IsProse
		}
		return !slices.ContainsFunc(made[name.Text], func(given *tree.Node) bool {
			return arguments == nil || given != nil && tree.Equal(arguments, given)
		})
	}
	return mention.Problem == nil && !slices.ContainsFunc(callsOf(mention.Root), isNew)
}
