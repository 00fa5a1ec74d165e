package calls

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/find/native"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/find/trim"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// classify finds the candidates that are answers, and those that only mention a call.
// Calls with nothing between them are one answer.
func (r *reading) classify() {
	candidates := r.survey.Candidates
	inBatch := false // the latest answer is bare calls, and the next call may join them
	for i := range candidates {
		c := &candidates[i]
		if surroundsNative(c, candidates[i+1:]) {
			continue
		}
		r.mentionOtherCalls(c.Root)
		calls, bare := r.bareCalls(c, inBatch && c.Chained)
		switch {
		case !bare && !isReply(c):
			inBatch = false
		case r.isMention(c), bare && r.onlyNamesTool(c, calls):
			inBatch = false
			if !r.isTemplate(c) {
				r.mentions = append(r.mentions, *c)
			}
		case !bare:
			r.answers, inBatch = append(r.answers, *c), false
		case inBatch && c.Root.Style != tree.Block && r.extend(&r.answers[len(r.answers)-1], c, calls):
		default:
			if c.Chained && r.mayLackArguments(&candidates[i-1]) {
				r.mentions = append(r.mentions, candidates[i-1])
			}
			r.answers, inBatch = append(r.answers, r.asReply(*c, calls)), c.Root.Style != tree.Block
		}
	}
}

// extend adds the calls of c to the batch before it, and reports whether they are more of that. A list is
// a whole batch, so the same list again is a repeated answer, unless a + joins it. A bare object that is
// repeated on the next line may be either, and is refused, as is a batch that starts over after its turn.
func (r *reading) extend(batch, c *locate.Candidate, calls []*tree.Node) bool {
	if !r.survey.Adjacent(batch, c) {
		return false
	}
	list := listOf(batch.Root)
	if c.Problem == nil && len(calls) > 0 && len(list.Kids) > 0 && tree.Equal(list.Kids[0], calls[0]) {
		first, gap := r.text[c.Span.Start], strings.TrimSpace(r.text[batch.Span.End:c.Span.Start])
		switch repeats := first == r.text[batch.Span.Start] && slices.EqualFunc(list.Kids, calls, tree.Equal); {
		case repeats && first == '[' && gap != "+":
			return false
		case repeats && first == '{' && gap == "" && !announcesCall(batch.Opener), native.Markers.BreaksTurn(gap):
			c.Problem = diag.Problemf(diag.TwoAnswers, c.Span, "this may be a second call, or only repeat the one").
				Beside(batch.Span).WithHint("write each call once, and all of them in one list")
		}
	}
	list.Kids = append(list.Kids, calls...)
	batch.Repairs = append(append(batch.Repairs, r.survey.Between(batch, c)...), c.Repairs...)
	batch.Span.End, batch.Native, batch.Problem = c.Span.End, batch.Native || c.Native, cmp.Or(batch.Problem, c.Problem)
	return true
}

// surroundsNative reports whether c is lines of prose around one of the later candidates
// that is a native call.
func surroundsNative(c *locate.Candidate, later []locate.Candidate) bool {
	for i := 0; i < len(later) && later[i].Span.Start < c.Span.End; i++ {
		if later[i].Native {
			return true
		}
	}
	return false
}

// mayLackArguments reports whether c, which stands right before a batch, may be its
// first call: it is braces with a name, and no definition of a tool.
func (r *reading) mayLackArguments(c *locate.Candidate) bool {
	return c.Root.Style == tree.Flow && nameIn(c.Root) != nil && !r.isDefinition(c.Root)
}

// isReply reports whether a candidate has the keys of the format itself, or is
// broken where a call was announced.
func isReply(c *locate.Candidate) bool {
	if c.Problem != nil && announcesCall(c.Opener) {
		return true
	}
	return !c.IsProse && locate.HasKey(c.Root, landmarks.Knows)
}

// bareCalls returns the calls of a candidate that has no tool_call key around them,
// and reports whether it is such a candidate.
func (r *reading) bareCalls(c *locate.Candidate, inBatch bool) ([]*tree.Node, bool) {
	if c.Native {
		return c.Root.Kids, true
	}
	n := r.openMessage(c)
	if list := listOf(n); list != nil && !isGeminiPart(n, list) {
		return nil, false
	}
	flow, announced := n.Style == tree.Flow, announcesCall(c.Opener)
	calls := r.callsIn(n, announced || inBatch)
	if all(calls, r.isDefinition) {
		return nil, false
	}
	// Where a call is due, any brackets count as one, if a faulty one: to pass them by
	// would run half of the batch.
	due := announced || inBatch && !r.isAside(n)
	if flow && (due || n.Get(ArgumentsKey) != nil) {
		return calls, true
	}
	expected := announced || flow && c.Problem != nil
	return calls, slices.ContainsFunc(calls, func(call *tree.Node) bool { return r.isCall(call, expected) })
}

// isAside reports whether n is a number or words in square brackets, as prose has them,
// and not the name of a tool.
func (r *reading) isAside(n *tree.Node) bool {
	if n.Kind != tree.List || len(n.Kids) != 1 {
		return false
	}
	item := n.Kids[0]
	if remark := soleEntry(item); remark != nil {
		return prose.IsCommentary(remark.Key) && remark.IsPlainText()
	}
	mayBeTool := r.tools.lists(item.Text) || lex.IsName(item.Text) && prose.MayBeIdentifier(item.Text)
	return item.Style == tree.Plain && !mayBeTool
}

// asReply puts the tool_call key around bare calls. It sets aside what a model says within one,
// as in ReAct, unless the call has no arguments and its other keys may be those.
func (r *reading) asReply(c locate.Candidate, calls []*tree.Node) locate.Candidate {
	if !c.Native {
		if arguments := argumentsIn(c.Root); c.Problem == nil && calls[0] == c.Root && arguments != nil && arguments.Kind != tree.Null {
			trim.Root(c.Root, AnyTools.CallShape(), r.log)
		}
		c.Repairs = append(c.Repairs, diag.Repair{Code: diag.MissingWrapper, Span: diag.SpanAt(c.Span.Start, 1)})
	}
	c.Root = newReply(c.Span, slices.Clip(calls))
	return c
}
