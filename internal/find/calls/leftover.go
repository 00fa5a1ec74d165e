package calls

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/find/native"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// lines yields the place of each line of a stretch that is not blank, and its start
// without the space around that.
func (r *reading) lines(stretch diag.Span) iter.Seq2[diag.Span, string] {
	return func(yield func(diag.Span, string) bool) {
		next := stretch.Start
		for line := range strings.Lines(stretch.In(r.text)) {
			span := diag.Span{Start: next, End: next + len(strings.TrimRight(line, "\r\n"))}
			next += len(line)
			if line = strings.TrimSpace(line); line != "" && !yield(span, lex.Near(line)) {
				return
			}
		}
	}
}

// checkProse refuses to set aside text that may be a part of the batch: OK, a call
// or an argument that cannot be read, or arguments apart from their call.
func (r *reading) checkProse(answers []locate.Candidate) *diag.Problem {
	calls := callsOf(answers[0].Root)
	if len(calls) == 0 {
		return r.attemptBesideOK(answers)
	}
	_, arguments := partsOf(calls[len(calls)-1])
	const leftover = "this may be a part of the calls that cannot be read, besides the one"
	rival := func(span diag.Span, message string) *diag.Problem {
		problem := diag.Problemf(diag.TwoAnswers, span, "%s", message)
		problem.Related = answers[0].Span
		return &problem
	}
	for _, stretch := range r.survey.Prose(locate.Spans(answers)) {
		if span, ok := r.okLine(stretch); ok && !r.chat {
			return rival(span, "OK says that no tool is needed, yet there is a call")
		}
		if r.mayName(stretch, answers[0].Span) || r.namesTaker(stretch, &answers[0]) {
			return rival(stretch, "this may be the tool, and only its arguments the data")
		}
		if span, ok := r.findLeftover(stretch, arguments == nil); ok {
			return rival(span, leftover)
		}
	}
	for span := range r.survey.Markup {
		if native.Markers.HasMarkup(span.In(r.text)) {
			return rival(span, leftover)
		}
	}
	return nil
}

// mayName reports whether a stretch is a name between the tokens before an answer, as a
// family that is not known would write a call.
func (r *reading) mayName(stretch, answer diag.Span) bool {
	word := stretch.In(r.text)
	return stretch.End < answer.Start && r.Reader.Markers.TokenLength(r.text[stretch.End:]) > 0 && strings.HasSuffix(r.text[:stretch.Start], ">") &&
		lex.NameLength(word) > 0 && !prose.StartsUpper(word) && !strings.ContainsAny(word, " \n") && r.survey.Touch(stretch, answer)
}

// namesTaker reports whether a stretch before a bare call names another tool, which has
// an argument for each key of that call.
func (r *reading) namesTaker(stretch diag.Span, answer *locate.Candidate) bool {
	call := callsOf(answer.Root)[0]
	name, _ := partsOf(call)
	return stretch.End <= answer.Span.Start && call.Style == tree.Flow && name != nil && r.isBare(answer) &&
		slices.ContainsFunc(r.tools.list, func(tool Tool) bool {
			return tool.Name != name.Text && tool.takes(call) && strings.Contains(stretch.In(r.text), tool.Name)
		})
}

// findLeftover returns the first line of a stretch of prose that looks like a part of a call.
func (r *reading) findLeftover(stretch diag.Span, lacksArguments bool) (diag.Span, bool) {
	amongTags := r.text[stretch.Start] == '<' && strings.HasSuffix(strings.TrimRightFunc(r.text[:stretch.Start], unicode.IsSpace), ">")
	for span, line := range r.lines(stretch) {
		name, resembles := native.ResemblesCall(line)
		nameAt := r.startOf(span) + strings.Index(line, name)
		switch {
		case span.End == len(r.text) && r.tools.lists(line): // a tool's name
		case strings.HasSuffix(line, "]") && (line[0] == ',' || r.tools.lists(strings.Trim(line, "[] "))): // one more list
		case amongTags && !strings.HasPrefix(line, "</") && !strings.HasPrefix(line, "< /"): // a tag of no known syntax
		case lacksArguments && strings.Contains(line, `{"`): // the arguments of the last call
		case native.Markers.HasMarkup(line), resembles && !isSoundCall(r.readAt(nameAt)), r.hidesCall(span):
		default:
			continue
		}
		return span, true
	}
	return diag.Span{}, false
}

// hidesCall reports whether a line has a call with keywords that was not read, as
// within a word.
func (r *reading) hidesCall(line diag.Span) bool {
	for pos := range native.KeywordCalls(line.In(r.text)) {
		if r.readAt(line.Start+pos) == nil {
			return true
		}
	}
	return false
}

// readAt returns the data or the call that pos is within, which was then judged as a
// mention. It is nil in prose.
func (r *reading) readAt(pos int) *locate.Candidate {
	candidates := r.survey.Candidates
	i, _ := slices.BinarySearchFunc(candidates, pos+1, func(c locate.Candidate, start int) int { return c.Span.Start - start })
	if i == 0 || pos >= candidates[i-1].Span.End || candidates[i-1].IsProse {
		return nil
	}
	return &candidates[i-1]
}

// isSoundCall reports whether c is a native call that could be read. It may be nil.
func isSoundCall(c *locate.Candidate) bool { return c != nil && c.Native && c.Problem == nil }

// startOf returns where a line starts, after its indentation.
func (r *reading) startOf(line diag.Span) int {
	return line.End - len(strings.TrimLeftFunc(line.In(r.text), unicode.IsSpace))
}
