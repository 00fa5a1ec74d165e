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
	"github.com/agentdecode/agentdecode/internal/lex"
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
}

// Find returns the answer of a tool preparer's reply, which is to be fitted to
// t.Shape. If there is none it logs why, and returns what it could read, or nil.
func (t *Tools) Find(reader *syntax.Reader, _ *shape.Shape, same locate.Same, log *diag.Log) *tree.Node {
	r := t.scan(reader, log)
	answers, mentions := r.classify()
	if len(answers)+len(mentions) == 0 {
		answers = r.findOK()
	}
	return r.choose(answers, mentions, same)
}

func (t *Tools) scan(reader *syntax.Reader, log *diag.Log) *reading {
	families := native.NewReader(reader, t.lists)
	survey := locate.Scan(reader, landmarks, &families)
	return &reading{reader: reader, log: log, tools: t, text: reader.Text, survey: survey, quotes: blockQuotes{text: reader.Text}}
}

// choose returns the one answer, as Find does.
func (r *reading) choose(answers, mentions []locate.Candidate, same locate.Same) *tree.Node {
	if problem := r.objection(answers, mentions); problem != nil {
		return r.survey.Refuse(answers, problem, r.log)
	}
	if len(answers) > 0 && !r.isBlock(&answers[0]) {
		r.survey.MarkExplanations(answers[0].Root)
	}
	return r.survey.Choose(answers, same, r.log)
}

// isBlock reports whether an answer is lines of YAML.
func (r *reading) isBlock(answer *locate.Candidate) bool {
	return !answer.Native && !lex.IsOpener(r.text[answer.Span.Start])
}

// announcesCall reports whether only a call can follow the token, or the tag of that name.
func announcesCall(opener string) bool { return native.Markers.OpensCall(opener) }

func isBroken(c locate.Candidate) bool { return c.Problem != nil }

// isRecord reports whether c is a sound mapping, and not prose that looks like one.
func isRecord(c locate.Candidate) bool {
	return c.Problem == nil && !c.IsProse && c.Root.Kind == tree.Map
}

// objection returns a reason to refuse that only calls have, or nil.
func (r *reading) objection(answers, mentions []locate.Candidate) *diag.Problem {
	if len(answers) == 0 {
		return cmp.Or(r.brokenAttempt(mentions), r.objectionToNoCall(mentions))
	}
	if slices.ContainsFunc(answers, isBroken) {
		return nil // Survey.Choose says what is wrong
	}
	problem := r.checkAround(answers, mentions)
	if problem == nil {
		return nil
	}
	return cmp.Or(r.survey.CheckEnd(&answers[len(answers)-1]), problem) // a cut explains whatever else is odd
}

// checkAround refuses sound answers for what stands around them.
func (r *reading) checkAround(answers, mentions []locate.Candidate) *diag.Problem {
	first := &answers[0]
	switch {
	case len(mentions) > 0:
		return rival(mentions[0].Span, first, "this prose holds a call, besides the answer")
	case len(callsOf(first.Root)) == 0:
		return r.attemptBesideOK(answers)
	case first.Span.End-first.Span.Start == len(r.text):
		return r.checkRemarks(first)
	}
	spans := locate.Spans(answers)
	return cmp.Or(r.checkOperators(spans), r.checkLeftovers(first, spans), r.checkMeant(first, spans), r.checkRemarks(first))
}

// rival returns the problem that the text at span competes with the answer, which the message ends by naming.
func rival(span diag.Span, answer *locate.Candidate, message string) *diag.Problem {
	return diag.Problemf(diag.TwoAnswers, span, "%s", message).Beside(answer.Span)
}

// callAlone is the hint for a call that stands amid talk.
const callAlone = "write the call alone, or OK if none is needed"

// objectionToNoCall returns a reason to refuse a reply that makes no call, or nil.
func (r *reading) objectionToNoCall(mentions []locate.Candidate) *diag.Problem {
	if len(mentions) > 0 {
		return diag.Problemf(diag.NoData, mentions[0].Span, "the reply mentions a call, and makes none").WithHint(callAlone)
	}
	if i := slices.IndexFunc(r.survey.Candidates, isRecord); i >= 0 {
		return diag.Problemf(diag.NoData, r.survey.Candidates[i].Span, "this data is not a call, and the reply does not say OK").
			WithHint("list each call under tool_call, with its fname and arguments")
	}
	return nil
}
