package calls

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/align"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/locate"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/syntax"
)

// A reading is the work on one reply.
type reading struct {
	*align.Aligner
	tools  *Tools
	text   string
	survey *locate.Survey
	cursor cursor
}

// Read is the pipeline.Format of a tool preparer's reply.
func (t *Tools) Read(a *align.Aligner, _ *shape.Shape) *syntax.Node {
	r := &reading{Aligner: a, tools: t, text: a.Reader.Text}
	a.Mode, a.Pick = align.Arguments, r.pick
	r.survey = locate.Scan(a.Reader, landmarks, r.native)
	answers, mentions := r.sort()
	if len(answers)+len(mentions) == 0 {
		answers = r.findOK()
	}
	if problem := r.objection(answers, mentions); problem != nil {
		a.Log.Refuse(*problem)
		return nil
	}
	root := r.survey.Choose(answers, a.Log)
	if a.Log.Failed() {
		return nil
	}
	r.fit(root)
	return root
}

// sort returns the candidates that are answers, each as a whole reply, and those
// that only mention a call. Calls with nothing between them are one answer.
func (r *reading) sort() (answers, mentions []locate.Candidate) {
	candidates, batch := r.survey.Candidates, false
	for i := range candidates {
		c := &candidates[i]
		if i+1 < len(candidates) && candidates[i+1].Native && candidates[i+1].Span.Start < c.Span.End {
			continue // lines of prose around a native call
		}
		calls, bare := r.bareCalls(c, batch && c.Chained)
		switch {
		case !bare && !isReply(c):
			batch = false
		case r.isMention(c), bare && r.onlyNamesTool(c, calls):
			if batch = false; c.Problem == nil || !c.Native {
				mentions = append(mentions, *c)
			}
		case !bare:
			answers, batch = append(answers, *c), false
		case batch && c.Root.Style != syntax.Block && r.survey.Adjacent(&answers[len(answers)-1], c):
			extend(&answers[len(answers)-1], c, calls, r.survey)
		default:
			answers, batch = append(answers, r.asReply(*c, calls)), c.Root.Style != syntax.Block
		}
	}
	answers = dropExplanations(answers)
	return answers, dropRestated(mentions, answers)
}

// isReply reports whether a candidate has the keys of the format itself, or is
// broken where a call was announced.
func isReply(c *locate.Candidate) bool {
	return c.Problem != nil && announcesCall(c.Opener) || !c.IsProse && locate.HasKey(c.Root, landmarks.Knows)
}

// bareCalls returns the calls of a candidate that has no tool_call key around them.
// Any object counts as a call, if a faulty one, where a call was announced or a
// batch goes on: to pass it by would run half of the batch.
func (r *reading) bareCalls(c *locate.Candidate, inBatch bool) ([]*syntax.Node, bool) {
	n := c.Root
	if content := n.Get("content"); content != nil && content.Kind == syntax.List && n.Get("role") != nil && listOf(n) == nil {
		n = content // a message of Anthropic's
		c.Repairs = append(c.Repairs, diag.Repair{Code: diag.IgnoredKey, Span: diag.Span{Start: c.Span.Start, End: n.Span.Start}},
			diag.Repair{Code: diag.IgnoredKey, Span: diag.Span{Start: n.Span.End, End: max(n.Span.End, c.Span.End)}})
	}
	calls := n.Kids
	if n.Kind != syntax.List {
		calls = []*syntax.Node{n}
	}
	flow := n.Style == syntax.Flow
	due := flow && n.Kind == syntax.Map && listOf(n) == nil && (inBatch || announcesCall(c.Opener) || n.Get(ArgumentsKey) != nil)
	vouched := announcesCall(c.Opener) || flow && c.Problem != nil
	return calls, c.Native || due || slices.ContainsFunc(calls, func(call *syntax.Node) bool { return r.isCall(call, vouched) })
}

// isCall reports whether n is a call and not some other record: besides a name it
// has arguments, or the catalog or the context vouches for it.
func (r *reading) isCall(n *syntax.Node, vouched bool) bool {
	if n.Kind != syntax.Map || listOf(n) != nil {
		return false
	}
	name, arguments := entries(n)
	switch {
	case name == nil:
		return len(n.Kids) == 1 && r.tools.lists(n.Kids[0].Key) && n.Kids[0].Kind == syntax.Map || vouched && arguments != nil
	case name.Kind == syntax.Map:
		return r.isCall(name, vouched || n.Get("type") != nil)
	}
	return name.Kind == syntax.String && (arguments != nil || vouched || name.Key == NameKey || r.tools.lists(name.Text))
}

// entries returns the entries of a call that hold its name and its arguments.
func entries(call *syntax.Node) (name, arguments *syntax.Node) {
	for _, entry := range call.Kids {
		if field := fieldOf(entry.Key); field == NameKey && name == nil {
			name = entry
		} else if field == ArgumentsKey && arguments == nil {
			arguments = entry
		}
	}
	return name, arguments
}

// asReply puts the tool_call key around bare calls.
func (r *reading) asReply(c locate.Candidate, calls []*syntax.Node) locate.Candidate {
	if c.Problem == nil && c.Root.Kind == syntax.Map && !c.Native {
		r.dropNarration(c.Root)
	}
	if !c.Native {
		c.Repairs = append(c.Repairs, diag.Repair{Code: diag.MissingWrapper, Span: diag.Span{Start: c.Span.Start, End: c.Span.Start + 1}})
	}
	c.Root = reply(c.Span, slices.Clip(calls))
	return c
}

func reply(span diag.Span, calls []*syntax.Node) *syntax.Node {
	list := &syntax.Node{Kind: syntax.List, Span: span, Key: ListKey, Kids: calls}
	return &syntax.Node{Kind: syntax.Map, Span: span, Kids: []*syntax.Node{list}}
}

// extend adds the calls of c to the batch before it.
func extend(batch, c *locate.Candidate, calls []*syntax.Node, survey *locate.Survey) {
	list := batch.Root.Kids[0]
	list.Kids = append(list.Kids, calls...)
	batch.Repairs = append(append(batch.Repairs, survey.Between(batch, c)...), c.Repairs...)
	if batch.Span.End, batch.Native = c.Span.End, true; batch.Problem == nil {
		batch.Problem = c.Problem
	}
}

// objection returns a reason to refuse that only calls have, or nil.
func (r *reading) objection(answers, mentions []locate.Candidate) *diag.Problem {
	switch {
	case len(mentions) > 0 && len(answers) == 0:
		return diag.Problemf(diag.NoData, mentions[0].Span, "the reply mentions a call, and makes none").
			WithHint("write the call alone, or OK if none is needed").Ref()
	case len(answers) == 0 || slices.ContainsFunc(answers, func(c locate.Candidate) bool { return c.Problem != nil }):
		return nil
	case !r.Reader.Finished && (announcesCall(r.survey.Opener) || r.endsInKey(answers[len(answers)-1])):
		return diag.Problemf(diag.Unfinished, diag.Span{Start: len(r.text) - 1, End: len(r.text)}, "the reply ends in the middle of a call").Ref()
	case len(mentions) > 0:
		return diag.Problemf(diag.TwoAnswers, mentions[0].Span, "this prose holds a call, besides the answer").Beside(answers[0].Span).Ref()
	}
	return r.checkProse(answers)
}

// endsInKey reports whether the text ends where a value or another call was due.
func (r *reading) endsInKey(answer locate.Candidate) bool {
	last := answer.Root.Last()
	if rest := strings.TrimSpace(r.text[answer.Span.End:]); rest == "," || rest == ";" || cutMarker.MatchString(rest) {
		return true
	}
	if list := listOf(answer.Root); list != nil && slices.Contains(list.Kids, last) && last.Style == syntax.Plain {
		return last.Span.End == len(r.text)
	}
	return last.IsScalar() && last.Text == "" && last.Span.End >= len(strings.TrimRight(r.text, " \t")) &&
		!strings.HasSuffix(r.text[:last.Span.End], `"`) && !strings.HasSuffix(r.text[:last.Span.End], "'") && !answer.Native
}
