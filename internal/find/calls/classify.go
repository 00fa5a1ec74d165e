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

// classify returns the candidates that are answers, each as a whole reply, and those
// that only mention a call. Calls with nothing between them are one answer.
func (r *reading) classify() (answers, mentions []locate.Candidate) {
	candidates := r.survey.Candidates
	inBatch := false // the latest answer is bare calls, and the next call may join them
	for i := range candidates {
		c := &candidates[i]
		if surroundsNative(c, candidates[i+1:]) {
			continue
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
		case inBatch && c.Root.Style != tree.Block && r.joins(&answers[len(answers)-1], c, calls):
			r.extend(&answers[len(answers)-1], c, calls)
		default:
			answers, inBatch = append(answers, r.asReply(*c, calls)), c.Root.Style != tree.Block
		}
	}
	if len(answers) == 0 {
		return nil, mentions
	}
	answers = dropPieces(dropExplanations(answers))
	return answers, dropRestated(slices.DeleteFunc(mentions, r.isFormula), &answers[0])
}

// joins reports whether the calls of c are more of the batch before it. A list is a whole
// batch, so the same list again is a repeated answer, unless a + joins it. A bare object that is
// repeated on the next line may be either, and gets that problem, as does a batch that starts over after its turn.
func (r *reading) joins(batch, c *locate.Candidate, calls []*tree.Node) bool {
	if !r.survey.Adjacent(batch, c) {
		return false
	}
	first, gap, earlier := r.text[c.Span.Start], r.text[batch.Span.End:c.Span.Start], callsOf(batch.Root)
	if c.Problem != nil || len(calls) == 0 || len(earlier) == 0 || !tree.Equal(earlier[0], calls[0]) {
		return true
	}
	repeats := first == r.text[batch.Span.Start] && slices.EqualFunc(earlier, calls, tree.Equal)
	if repeats && first == '[' && strings.TrimSpace(gap) != "+" {
		return false
	}
	bareRepeat := repeats && first == '{' && strings.TrimSpace(gap) == "" && !announcesCall(batch.Opener)
	if bareRepeat || native.Markers.BreaksTurn(gap) {
		c.Problem = rival(c.Span, batch, "this may be a second call, or only repeat the one")
		c.Problem.Hint = "write each call once, and all of them in one list"
	}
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
	if listOf(n) != nil && !isGeminiPart(n) {
		return nil, false
	}
	flow, announced := n.Style == tree.Flow, announcesCall(c.Opener)
	calls := r.callsIn(n, announced || inBatch)
	if all(calls, r.isDefinition) {
		return nil, false
	}
	// Where a call is due, any brackets count as one, if a faulty one: to pass them by
	// would run half of the batch.
	due := inBatch && !r.isAside(n) || announced && n.Kind == tree.Map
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
	if item.Kind == tree.Map {
		return len(item.Kids) == 1 && prose.IsCommentary(item.Kids[0].Key) && item.Kids[0].IsPlainText()
	}
	mayBeTool := r.tools.lists(item.Text) || lex.IsName(item.Text) && prose.MayBeIdentifier(item.Text)
	return item.Style == tree.Plain && !mayBeTool
}

// isCall reports whether n is a call and not some other record: besides a name it
// has arguments, or the catalog lists it, or a call is expected there.
func (r *reading) isCall(n *tree.Node, expected bool) bool {
	if n.Kind != tree.Map {
		return false
	}
	name, arguments := partsOf(n)
	switch inner := wrapped(n); {
	case inner != nil:
		return r.isCall(inner, expected || inner != name || n.Get("type") != nil)
	case listOf(n) != nil:
		return false
	case name == nil:
		return len(n.Kids) == 1 && r.isUnderName(n.Kids[0]) || expected && arguments != nil
	case !expected && prose.IsTitle(name.Key) && prose.IsPhrase(name.Text): // Function: it cools the pump
		return false
	}
	return name.Kind == tree.String && (arguments != nil || expected || name.Key == NameKey || r.tools.lists(name.Text))
}

// asReply puts the tool_call key around bare calls.
func (r *reading) asReply(c locate.Candidate, calls []*tree.Node) locate.Candidate {
	if !c.Native {
		if c.Problem == nil && len(calls) == 1 && calls[0] == c.Root {
			r.dropNarration(c.Root)
		}
		c.Repairs = append(c.Repairs, diag.Repair{Code: diag.MissingWrapper, Span: diag.SpanAt(c.Span.Start, 1)})
	}
	c.Root = newReply(c.Span, slices.Clip(calls))
	return c
}

// dropNarration sets aside what a model says beside a bare call, as in ReAct.
func (r *reading) dropNarration(call *tree.Node) {
	if _, arguments := partsOf(call); arguments == nil || arguments.Kind == tree.Null {
		return // the other keys may be the arguments
	}
	trim.Root(call, anyTool.call, r.log)
}

// extend adds the calls of c to the batch before it.
func (r *reading) extend(batch, c *locate.Candidate, calls []*tree.Node) {
	list := batch.Root.Get(ListKey)
	list.Kids = append(list.Kids, calls...)
	batch.Repairs = append(batch.Repairs, r.survey.Between(batch, c)...)
	batch.Repairs = append(batch.Repairs, c.Repairs...)
	batch.Span.End = c.Span.End
	batch.Native = true
	batch.Problem = cmp.Or(batch.Problem, c.Problem)
}
