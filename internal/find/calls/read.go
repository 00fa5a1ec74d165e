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
	Reader *syntax.Reader
	Log    *diag.Log
	tools  *Tools
	text   string
	survey locate.Survey
	chat   bool      // it is a turn, in which OK is only a word
	line   diag.Span // the latest line that was looked at, up to where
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
	return &reading{Reader: reader, Log: log, tools: t, text: reader.Text, survey: survey}
}

// choose returns the one answer, as Find does.
func (r *reading) choose(answers, mentions []locate.Candidate, same locate.Same) *tree.Node {
	if problem := r.objection(answers, mentions); problem != nil {
		r.survey.NoteTalk(answers)
		if r.Log.Refuse(*problem); len(answers) == 0 {
			return nil
		}
		return answers[0].Root
	}
	if len(answers) > 0 && (answers[0].Native || lex.IsOpener(r.text[answers[0].Span.Start])) { // it is no block
		r.survey.MarkExplanations(answers[0].Root)
	}
	return r.survey.Choose(answers, same, r.Log)
}

// announcesCall reports whether only a call can follow the token, or the tag of that name.
func announcesCall(opener string) bool { return native.Markers.OpensCall(opener) }

// isRecord reports whether c is a sound mapping, and not prose that looks like one.
func isRecord(c locate.Candidate) bool {
	return c.Problem == nil && !c.IsProse && c.Root.Kind == tree.Map
}

// objection returns a reason to refuse that only calls have, or nil.
func (r *reading) objection(answers, mentions []locate.Candidate) *diag.Problem {
	switch {
	case len(answers) == 0:
		return cmp.Or(r.brokenAttempt(mentions), r.objectionToNoCall(mentions))
	case slices.ContainsFunc(answers, func(c locate.Candidate) bool { return c.Problem != nil }):
		return nil // Survey.Choose says what is wrong
	}
	switch cut := r.survey.CheckEnd(&answers[len(answers)-1]); {
	case cut != nil:
		return cut
	case len(mentions) > 0:
		return diag.Problemf(diag.TwoAnswers, mentions[0].Span, "this prose holds a call, besides the answer").
			Beside(answers[0].Span).Ref()
	}
	return cmp.Or(r.checkProse(answers), r.checkMeant(answers))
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
