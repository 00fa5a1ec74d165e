package calls

import (
	"slices"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/fit/align"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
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
func (t *Tools) Read(a *align.Aligner, _ *shape.Shape) *tree.Node {
	r := &reading{Aligner: a, tools: t, text: a.Reader.Text}
	a.Mode, a.Pick = align.Arguments, r.pick
	r.survey = locate.Scan(a.Reader, landmarks, r.native)
	answers, mentions := r.classify()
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

// isRecord reports whether c is a sound mapping, and not prose that looks like one.
func isRecord(c locate.Candidate) bool {
	return c.Problem == nil && !c.IsProse && c.Root.Kind == tree.Map
}

// objection returns a reason to refuse that only calls have, or nil.
func (r *reading) objection(answers, mentions []locate.Candidate) *diag.Problem {
	switch {
	case len(answers) == 0:
		return r.objectionToNoCall(mentions)
	case slices.ContainsFunc(answers, func(c locate.Candidate) bool { return c.Problem != nil }):
		return nil // Survey.Choose says what is wrong
	case r.isCutOff(&answers[len(answers)-1]):
		return diag.Problemf(diag.Unfinished, byteAt(len(r.text)-1), "the reply ends in the middle of a call").Ref()
	case len(mentions) > 0:
		return diag.Problemf(diag.TwoAnswers, mentions[0].Span, "this prose holds a call, besides the answer").
			Beside(answers[0].Span).Ref()
	}
	return r.checkProse(answers)
}

// objectionToNoCall returns a reason to refuse a reply that makes no call, or nil.
func (r *reading) objectionToNoCall(mentions []locate.Candidate) *diag.Problem {
	if len(mentions) > 0 {
		return diag.Problemf(diag.NoData, mentions[0].Span, "the reply mentions a call, and makes none").
			WithHint("write the call alone, or OK if none is needed").Ref()
	}
	if i := slices.IndexFunc(r.survey.Candidates, isRecord); i >= 0 {
		return diag.Problemf(diag.NoData, r.survey.Candidates[i].Span, "this data is not a call, and the reply does not say OK").
			WithHint("list each call under tool_call, with its fname and arguments").Ref()
	}
	return nil
}
