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

// checkMeant refuses calls if the prose around them shows that they may not be meant.
// Any sign of doubt counts against a bare call, and against any other only one in the
// clause that leads into it or the sentence after it.
func (r *reading) checkMeant(answers []locate.Candidate) *diag.Problem {
	first := &answers[0]
	if len(callsOf(first.Root)) == 0 {
		return nil
	}
	spans := locate.Spans(answers)
	talk, bare := r.survey.Talk(r.withDefinitions(spans)), r.isBare(first)
	if heading, ok := r.finalAnswer(talk, first); ok && (bare || announcesCall(first.Opener) || r.thoughtGoesOn(first)) {
		return diag.Problemf(diag.NoData, heading, "the call is a part of a thought, and the answer here makes none").
			WithHint("write the call alone, or OK if none is needed").Ref()
	}
	if last := spans[len(spans)-1]; !announcesCall(first.Opener) && prose.ContinuesSentence(r.text[last.End:]) {
		return diag.Problemf(diag.DoubtedCall, last, "this call is a part of a sentence, and may only be talked about").Ref()
	}
	for _, stretch := range talk {
		searches := r.searchesBeside(stretch, spans)
		if bare {
			searches = append([]search{prose.Doubt}, searches...)
		}
		if problem := r.doubtIn(stretch, searches...); problem != nil {
			return problem
		}
		if !bare {
			continue
		}
		if span, ok := r.find(prose.Foreign, stretch); ok {
			return diag.Problemf(diag.DoubtedCall, span, "this text is in a language that is not read, and may say that the call is not meant").Ref()
		}
	}
	if bare && len(talk) > 0 {
		return cmp.Or(checkPlaceholders(first), r.checkRemarks(first))
	}
	return r.checkRemarks(first)
}

// checkPlaceholders refuses an argument that only shows where a value goes.
func checkPlaceholders(answer *locate.Candidate) *diag.Problem {
	for _, call := range callsOf(answer.Root) {
		_, arguments := partsOf(call)
		if arguments == nil {
			continue
		}
		for _, entry := range arguments.Kids {
			if entry.Kind == tree.String && prose.IsPlaceholder(entry.Key, entry.Text) {
				return diag.Problemf(diag.DoubtedCall, entry.Span, "%s may be a placeholder, and the call only an example", entry.Describe()).Ref()
			}
		}
	}
	return nil
}

// withDefinitions adds to spans the places where the reply copies from the list of tools.
// The descriptions there say nothing about the call.
func (r *reading) withDefinitions(spans []diag.Span) []diag.Span {
	isOther := func(item *tree.Node) bool { return !r.isDefinition(item) }
	spans = slices.Clip(spans)
	for i := range r.survey.Candidates {
		c := &r.survey.Candidates[i]
		if c.Problem == nil && c.Root.Style == tree.Flow && len(c.Root.Kids) > 0 && !slices.ContainsFunc(itemsOf(c.Root), isOther) {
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
	return diag.Span{Start: stretch.Start + sign.Start, End: stretch.Start + sign.End}, ok
}

func (r *reading) doubtIn(stretch diag.Span, searches ...search) *diag.Problem {
	for _, search := range searches {
		if sign, ok := r.find(search, stretch); ok {
			return diag.Problemf(diag.DoubtedCall, sign, "%s may mean that the call is only talked about",
				diag.Quote(sign.In(r.text))).Ref()
		}
	}
	return nil
}

// searchesBeside returns the searches for a stretch of talk that follows an answer or leads into one.
func (r *reading) searchesBeside(stretch diag.Span, answers []diag.Span) (searches []search) {
	i, _ := slices.BinarySearchFunc(answers, stretch.Start, func(a diag.Span, start int) int { return a.Start - start })
	if i > 0 && r.survey.Touch(answers[i-1], stretch) {
		searches = append(searches, prose.DoubtAfter)
	}
	if i < len(answers) && r.survey.Touch(stretch, answers[i]) {
		searches = append(searches, prose.DoubtBefore)
	}
	return searches
}

// isBare reports whether nothing but its form shows the answer to be a call: it has no
// tool_call key, and no tag, token or word of a family's before the tool's name.
func (r *reading) isBare(answer *locate.Candidate) bool {
	if announcesCall(answer.Opener) || r.isWrittenList(answer) {
		return false
	}
	name, _ := partsOf(callsOf(answer.Root)[0])
	if name == nil || name.KeySpan != (diag.Span{}) || name.Span.Start < answer.Span.Start {
		return true
	}
	return native.OnlyWraps(r.text[answer.Span.Start:name.Span.Start])
}

// isWrittenList reports whether the model wrote the key of the answer's list.
func (r *reading) isWrittenList(answer *locate.Candidate) bool {
	list := listOf(answer.Root)
	return list == nil || list.KeySpan != diag.Span{}
}

// finalAnswer returns the heading of an answer in words that ends the thought in which
// the call stands, as in Thought: … Final Answer: ….
func (r *reading) finalAnswer(talk []diag.Span, call *locate.Candidate) (diag.Span, bool) {
	if len(talk) < 2 || talk[0].Start > call.Span.Start || !prose.IsReasoning(prose.HeadingOf(talk[0].In(r.text))) {
		return diag.Span{}, false
	}
	last := talk[len(talk)-1]
	if last.Start < call.Span.End {
		return diag.Span{}, false
	}
	return r.find(prose.FinalAnswer, last)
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
	for _, repair := range r.Log.Repairs { // beside a bare call they are already set aside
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
