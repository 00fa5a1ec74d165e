package calls

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/find/native"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// checkMeant refuses calls if the prose around them shows that they may not be meant. Any sign
// of doubt counts against a bare call, and against any other only one in the clause that leads
// into it or the sentence after it.
func (r *reading) checkMeant(answer *locate.Candidate) *diag.Problem {
	data := locate.Spans(r.answers)
	talk := r.survey.Talk(r.withDefinitions(data))
	bare, announced := r.isBare(answer), announcesCall(answer.Opener)
	if heading, ok := r.finalAnswer(talk, answer); ok && (bare || announced || r.thoughtGoesOn(answer)) {
		return diag.Problemf(diag.NoData, heading, "the call is a part of a thought, and the answer here makes none").
			WithHint(callAlone)
	}
	if last := data[len(data)-1]; !announced && prose.ContinuesSentence(r.text[last.End:]) {
		return diag.Problemf(diag.DoubtedCall, last, "this call is a part of a sentence, and may only be talked about")
	}
	for _, stretch := range talk {
		problem := r.doubtBeside(stretch)
		if bare {
			problem = cmp.Or(r.doubtIn(stretch, prose.Doubt), problem, r.checkLanguage(stretch))
		}
		if problem != nil {
			return problem
		}
	}
	if bare && len(talk) > 0 {
		return checkPlaceholders(answer)
	}
	return nil
}

// checkLanguage refuses talk in which a doubt would go unseen.
func (r *reading) checkLanguage(stretch diag.Span) *diag.Problem {
	if span, ok := r.find(prose.Foreign, stretch); ok {
		const message = "this text is in a language that is not read, and may say that the call is not meant"
		return diag.Problemf(diag.DoubtedCall, span, message)
	}
	return nil
}

// checkPlaceholders refuses an argument that only shows where a value goes.
func checkPlaceholders(answer *locate.Candidate) *diag.Problem {
	for _, call := range callsOf(answer.Root) {
		arguments := argumentsIn(call)
		if arguments == nil {
			continue
		}
		for _, entry := range arguments.Kids {
			if entry.Kind == tree.String && prose.IsPlaceholder(entry.Key, entry.Text) {
				const format = "%s may be a placeholder, and the call only an example"
				return diag.Problemf(diag.DoubtedCall, entry.Span, format, entry.Describe())
			}
		}
	}
	return nil
}

// withDefinitions adds to spans the places where the reply copies from the list of tools.
// The descriptions there say nothing about the call.
func (r *reading) withDefinitions(spans []diag.Span) []diag.Span {
	spans = slices.Clip(spans)
	for i := range r.survey.Candidates {
		c := &r.survey.Candidates[i]
		if c.Problem == nil && c.Root.Style == tree.Flow && len(c.Root.Kids) > 0 && all(tree.OneOrMore(c.Root), r.isDefinition) {
			spans = append(spans, c.Span)
		}
	}
	slices.SortFunc(spans, func(a, b diag.Span) int { return a.Start - b.Start })
	return spans
}

// A search finds a sign in some prose.
type search func(text string) (diag.Span, bool)

func (r *reading) find(search search, stretch diag.Span) (diag.Span, bool) {
	sign, ok := search(stretch.In(r.text))
	return sign.Shift(stretch.Start), ok
}

// doubtIn refuses the first sign of doubt that the search finds in a stretch.
func (r *reading) doubtIn(stretch diag.Span, search search) *diag.Problem {
	if sign, ok := r.find(search, stretch); ok {
		return diag.Problemf(diag.DoubtedCall, sign, "%s may mean that the call is only talked about", diag.Quote(sign.In(r.text)))
	}
	return nil
}

// doubtBeside looks at the ends of a stretch of talk that follows an answer or leads into one.
func (r *reading) doubtBeside(stretch diag.Span) (problem *diag.Problem) {
	follows, precedes := r.touches(stretch)
	if follows {
		problem = r.doubtIn(stretch, prose.DoubtAfter)
	}
	if problem == nil && precedes {
		problem = r.doubtIn(stretch, prose.DoubtBefore)
	}
	return problem
}

// isBare reports whether nothing but its form shows the answer to be a call: it has no
// tool_call key, and no tag, token or word of a family's before the tool's name.
func (r *reading) isBare(answer *locate.Candidate) bool {
	if list := listOf(answer.Root); announcesCall(answer.Opener) || list == nil || hasWrittenKey(list) {
		return false
	}
	name := nameIn(callsOf(answer.Root)[0])
	if name == nil || hasWrittenKey(name) || name.Span.Start < answer.Span.Start {
		return true
	}
	return native.OnlyWraps(r.text[answer.Span.Start:name.Span.Start])
}

// finalAnswer returns the heading of an answer in words that ends the thought in which
// the call stands, as in Thought: … Final Answer: ….
func (r *reading) finalAnswer(talk []diag.Span, call *locate.Candidate) (diag.Span, bool) {
	last := len(talk) - 1
	surrounds := last > 0 && talk[0].Start <= call.Span.Start && talk[last].Start >= call.Span.End
	if !surrounds || !prose.IsReasoning(prose.HeadingOf(talk[0].In(r.text))) {
		return diag.Span{}, false
	}
	return r.find(prose.FinalAnswer, talk[last])
}

// thoughtGoesOn reports whether words under no heading follow a call.
func (r *reading) thoughtGoesOn(call *locate.Candidate) bool {
	line := lex.FirstLine(strings.TrimLeft(r.text[call.Span.End:], "` \t\r\n"))
	return prose.HeadingOf(line) == line
}

// checkRemarks judges the prose that reads as a key beside the calls, such as Note.
func (r *reading) checkRemarks(answer *locate.Candidate) *diag.Problem {
	var remarks []diag.Span
	for _, entry := range answer.Root.Kids {
		if entry.Key != ListKey && (prose.IsCommentary(entry.Key) || prose.IsSentence(entry.Key)) {
			remarks = append(remarks, entry.EntrySpan())
		}
	}
	for _, repair := range r.log.Repairs { // beside a bare call they are already set aside
		if repair.Code == diag.Commentary {
			remarks = append(remarks, repair.Span)
		}
	}
	for _, remark := range remarks {
		if problem := r.doubtIn(remark, prose.DoubtAfter); problem != nil {
			return problem
		}
	}
	return nil
}
