package calls

import (
	"cmp"
	"slices"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/find/trim"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// classify returns the candidates that are answers, each as a whole reply, and those
// that only mention a call. Calls with nothing between them are one answer.
func (r *reading) classify() (answers, mentions []locate.Candidate) {
	candidates := r.survey.Candidates
	inBatch := false // the latest answer is bare calls, and the next call may join them
	for i := range candidates {
		c := &candidates[i]
		if i+1 < len(candidates) && candidates[i+1].Native && candidates[i+1].Span.Start < c.Span.End {
			continue // lines of prose around a native call
		}
		mentions = append(mentions, r.otherCalls(c)...)
		calls, bare := r.bareCalls(c, inBatch && c.Chained)
		switch {
		case !bare && !isReply(c):
			inBatch = false
		case r.isMention(c), bare && r.onlyNamesTool(c, calls):
			inBatch = false
			if !r.isTemplate(c) {
				mentions = append(mentions, *c)
			}
		case !bare:
			answers, inBatch = append(answers, *c), false
		case inBatch && c.Root.Style != tree.Block && r.survey.Adjacent(&answers[len(answers)-1], c):
			r.extend(&answers[len(answers)-1], c, calls)
		default:
			answers, inBatch = append(answers, r.asReply(*c, calls)), c.Root.Style != tree.Block
		}
	}
	answers = dropExplanations(answers)
	return answers, dropRestated(mentions, answers)
}

// otherCalls returns, as mentions, the calls that a provider's message holds besides
// those of its answer, since its other keys are set aside unread.
func (r *reading) otherCalls(c *locate.Candidate) (mentions []locate.Candidate) {
	if len(c.Root.Kids) < 2 || c.Root.Get("content") == nil {
		return nil
	}
	answer := cmp.Or(listOf(c.Root), contentOf(c.Root))
	if answer == nil {
		return nil
	}
	for _, entry := range c.Root.Kids {
		for _, item := range itemsOf(entry) {
			if entry != answer && (r.isCall(item, false) || quotesCall(item.Text)) {
				mentions = append(mentions, locate.Candidate{Result: syntax.Result{Root: item}, Span: item.Span})
			}
		}
	}
	return mentions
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
	n := openMessage(c)
	calls := itemsOf(n)
	if c.Native {
		return calls, true
	}
	flow, announced := n.Style == tree.Flow, announcesCall(c.Opener)
	// Where a call is due, any object counts as one, if a faulty one: to pass it by
	// would run half of the batch.
	if flow && n.Kind == tree.Map && listOf(n) == nil && (inBatch || announced || n.Get(ArgumentsKey) != nil) {
		return calls, true
	}
	expected := announced || flow && c.Problem != nil
	return calls, slices.ContainsFunc(calls, func(call *tree.Node) bool { return r.isCall(call, expected) })
}

// openMessage returns the root of c. If that is a message of Anthropic's, it returns
// the blocks of its content instead, and sets the rest aside.
func openMessage(c *locate.Candidate) *tree.Node {
	content := contentOf(c.Root)
	if content == nil {
		return c.Root
	}
	before := diag.Span{Start: c.Span.Start, End: content.Span.Start}
	after := diag.Span{Start: content.Span.End, End: max(content.Span.End, c.Span.End)}
	c.Repairs = append(c.Repairs, diag.Repair{Code: diag.IgnoredKey, Span: before}, diag.Repair{Code: diag.IgnoredKey, Span: after})
	return content
}

// contentOf returns the list of blocks in a message of Anthropic's, or nil if n is none.
func contentOf(n *tree.Node) *tree.Node {
	content := n.Get("content")
	if content == nil || content.Kind != tree.List || n.Get("role") == nil || listOf(n) != nil {
		return nil
	}
	return content
}

// isCall reports whether n is a call and not some other record: besides a name it
// has arguments, or the catalog lists it, or a call is expected there.
func (r *reading) isCall(n *tree.Node, expected bool) bool {
	if n.Kind != tree.Map || listOf(n) != nil {
		return false
	}
	name, arguments := partsOf(n)
	switch {
	case name == nil:
		underName := len(n.Kids) == 1 && n.Kids[0].Kind == tree.Map && r.tools.lists(n.Kids[0].Key)
		return underName || expected && arguments != nil
	case name.Kind == tree.Map: // as in OpenAI's function: {name, arguments}
		return r.isCall(name, expected || n.Get("type") != nil)
	}
	return name.Kind == tree.String && (arguments != nil || expected || name.Key == NameKey || r.tools.lists(name.Text))
}

// asReply puts the tool_call key around bare calls.
func (r *reading) asReply(c locate.Candidate, calls []*tree.Node) locate.Candidate {
	if !c.Native {
		if c.Problem == nil && c.Root.Kind == tree.Map {
			r.dropNarration(c.Root)
		}
		c.Repairs = append(c.Repairs, diag.Repair{Code: diag.MissingWrapper, Span: byteAt(c.Span.Start)})
	}
	c.Root = newReply(c.Span, slices.Clip(calls))
	return c
}

// dropNarration sets aside what a model says beside a bare call, as in ReAct.
func (r *reading) dropNarration(call *tree.Node) {
	if _, arguments := partsOf(call); arguments == nil || arguments.Kind == tree.Null {
		return // the other keys may be the arguments
	}
	trim.Root(call, anyTool.call, r.Log)
}

// extend adds the calls of c to the batch before it.
func (r *reading) extend(batch, c *locate.Candidate, calls []*tree.Node) {
	list := batch.Root.Get(ListKey)
	list.Kids = append(list.Kids, calls...)
	batch.Repairs = append(batch.Repairs, r.survey.Between(batch, c)...)
	batch.Repairs = append(batch.Repairs, c.Repairs...)
	batch.Span.End = c.Span.End
	batch.Native = true // calls side by side are neither YAML nor JSON
	if batch.Problem == nil {
		batch.Problem = c.Problem
	}
}
