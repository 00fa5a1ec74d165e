package calls

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/find/native"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// isMention reports whether a call is talked about, or is part of a program, rather than made.
func (r *reading) isMention(c *locate.Candidate) bool {
	if !c.StandsAlone() || r.quotes.hold(c.Span.Start) {
		return true
	}
	isPython := c.Native && c.Problem == nil && r.text[c.Span.End-1] == ')' && !announcesCall(c.Opener)
	return isPython && !native.EndsStatement(lex.Near(r.text[c.Span.End:])) // it is within a sentence or an expression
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

// blockQuotes tells which lines of a text are quoted as in Markdown. It goes on from the
// place that it was last asked about, so that many places on one line cost no more than one.
type blockQuotes struct {
	text      string
	lineStart int // of the line that has pos
	pos       int
}

// hold reports whether pos is on a quoted line.
func (q *blockQuotes) hold(pos int) bool {
	if pos < q.pos {
		q.lineStart, q.pos = 0, 0
	}
	if i := strings.LastIndexByte(q.text[q.pos:pos], '\n'); i >= 0 {
		q.lineStart = q.pos + i + 1
	}
	q.pos = pos
	return prose.StartsBlockQuote(strings.TrimPrefix(lex.Near(q.text[q.lineStart:pos]), diag.BOM))
}
