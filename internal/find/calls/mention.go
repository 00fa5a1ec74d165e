package calls

import (
	"cmp"
	"slices"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/find/native"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// isMention reports whether a call is talked about, or is part of a program, rather than made.
func (r *reading) isMention(c *locate.Candidate) bool {
	after := lex.Near(r.text[c.Span.End:])
	switch {
	case !c.StandsAlone(), r.quotes.hold(c.Span.Start):
		return true
	case c.Root.Style == tree.Block, after == "", c.Problem != nil:
		return false
	}
	isPython := c.Native && r.text[c.Span.End-1] == ')' && !announcesCall(c.Opener)
	return isPython && !native.EndsStatement(after) // it is within a sentence or an expression
}

// isTemplate reports whether a mention only shows how calls are written, as in
// f(name=value...). One that is never closed is not passed by: it may hide later calls.
func (r *reading) isTemplate(c *locate.Candidate) bool {
	return c.Native && c.Problem != nil && !c.IsUnfinished() && prose.HasEllipsis(lex.FirstLine(lex.Near(r.text[c.Span.Start:])))
}

// isFormula reports whether a mention is mathematics or code, such as P(X=3), in which
// the catalog shows that there is no tool.
func (r *reading) isFormula(c locate.Candidate) bool {
	whole := c.Native && lex.EndsWithAny(r.text[:c.Span.End], ")]") && !c.IsUnfinished()
	return whole && !c.StandsAlone() && r.tools.names != nil && !r.tools.areNamedIn(c.Span.In(r.text))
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

// isDefinition reports whether n describes a tool as the list of tools does: where a
// call has arguments, it has their schema.
func (r *reading) isDefinition(n *tree.Node) bool {
	n = cmp.Or(wrapped(n), n)
	name, arguments := partsOf(n)
	if name == nil || !isSchema(arguments) {
		return false
	}
	described := n.Get("description") != nil
	if tool, _, _ := r.tools.find("", name.Text); tool != nil && tool != anyTool {
		return tool.Arguments.Exact("properties") < 0 && (described || tool.Arguments.Closed())
	}
	return described
}

// isSchema reports whether n, which may be nil, is the JSON Schema of an object.
func isSchema(n *tree.Node) bool {
	isProperty := func(entry *tree.Node) bool { return entry.Get("type") != nil || entry.Get("description") != nil }
	properties := n.Get("properties")
	return properties != nil && properties.Kind == tree.Map && n.Get("type") != nil && all(properties.Kids, isProperty)
}
