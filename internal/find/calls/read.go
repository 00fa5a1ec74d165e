// Package calls reads a reply that may call tools, in whatever syntax the model used,
// into one tree: a mapping whose tool_call lists calls of fname and arguments. An empty
// list means OK.
//
// A batch is all or nothing. A reply is refused if any text that would be set aside may be
// a part of the batch, or shows that a call is only talked about, and a broken attempt at a
// call never passes for prose. The shapes of Tools tidy each call while it is fitted.
package calls

import (
	"cmp"
	"slices"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/find/native"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A reading is the work on one reply.
type reading struct {
	reader *syntax.Reader
	log    *diag.Log
	tools  *Tools
	text   string
	survey locate.Survey
	quotes blockQuotes
	isTurn bool // it is a turn of a chat, in which OK is only a word

	answers  []locate.Candidate // each as a whole reply
	mentions []locate.Candidate // the calls that are only talked about
}

// Find returns the answer of a tool preparer's reply, which is to be fitted to
// t.Shape. If there is none it logs why, and returns what it could read, or nil.
func (t *Tools) Find(reader *syntax.Reader, _ *shape.Shape, same locate.Same, log *diag.Log) *tree.Node {
	r := t.read(reader, log)
	r.findOK()
	return r.choose(same)
}

// read surveys a reply, and sorts out its answers and mentions.
func (t *Tools) read(reader *syntax.Reader, log *diag.Log) *reading {
	families := native.NewReader(reader, t.lists)
	survey := locate.Scan(reader, landmarks, &families)
	r := &reading{reader: reader, log: log, tools: t, text: reader.Text, survey: survey, quotes: blockQuotes{text: reader.Text}}
	r.classify()
	r.dropRepeats()
	return r
}

// choose returns the one answer, as Find does.
func (r *reading) choose(same locate.Same) *tree.Node {
	if problem := r.objection(); problem != nil {
		return r.survey.Refuse(r.answers, problem, r.log)
	}
	if len(r.answers) > 0 {
		r.survey.MarkExplanations(r.answers[0].Root)
	}
	return r.survey.Choose(r.answers, same, r.log)
}

// announcesCall reports whether only a call can follow the token, or the tag of that name.
func announcesCall(opener string) bool { return native.Markers.OpensCall(opener) }

func isBroken(c locate.Candidate) bool { return c.Problem != nil }

// isRecord reports whether c is a sound mapping, and not prose that looks like one.
func isRecord(c locate.Candidate) bool {
	return c.Problem == nil && !c.IsProse && c.Root.Kind == tree.Map
}

// objection returns a reason to refuse that only calls have, or nil.
func (r *reading) objection() *diag.Problem {
	switch {
	case len(r.answers) == 0:
		return cmp.Or(r.checkAttempt(), r.checkNoCall())
	case slices.ContainsFunc(r.answers, isBroken):
		return nil // Survey.Choose says what is wrong
	}
	if problem := r.checkAround(); problem != nil {
		return cmp.Or(r.survey.CheckEnd(&r.answers[len(r.answers)-1]), problem) // a cut explains whatever else is odd
	}
	return nil
}

// checkAround refuses sound answers for what stands around them.
func (r *reading) checkAround() *diag.Problem {
	first := &r.answers[0]
	switch {
	case len(r.mentions) > 0:
		return r.rival(r.mentions[0].Span, "this prose holds a call, besides the answer")
	case len(callsOf(first.Root)) == 0:
		return r.rival(r.attemptInProse(), "this looks like a call, besides the answer")
	case first.Span.End-first.Span.Start == len(r.text):
		return r.checkRemarks(first)
	}
	return cmp.Or(r.checkOperators(), r.checkLeftovers(first), r.checkMeant(first), r.checkRemarks(first))
}

// rival returns the problem that the text at span competes with the first answer, which the
// message ends by naming. It is nil for the zero span.
func (r *reading) rival(span diag.Span, message string) *diag.Problem {
	if span.End == 0 {
		return nil
	}
	return diag.Problemf(diag.TwoAnswers, span, "%s", message).Beside(r.answers[0].Span)
}

// callAlone is the hint for a call that stands amid talk.
const callAlone = "write the call alone, or OK if none is needed"

// checkNoCall refuses a reply that has a mention or other data in place of a call.
func (r *reading) checkNoCall() *diag.Problem {
	if len(r.mentions) > 0 {
		return diag.Problemf(diag.NoData, r.mentions[0].Span, "the reply mentions a call, and makes none").WithHint(callAlone)
	}
	if i := slices.IndexFunc(r.survey.Candidates, isRecord); i >= 0 {
		return diag.Problemf(diag.NoData, r.survey.Candidates[i].Span, "this data is not a call, and the reply does not say OK").
			WithHint("list each call under tool_call, with its fname and arguments")
	}
	return nil
}
