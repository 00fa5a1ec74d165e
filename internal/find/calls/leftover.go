package calls

import (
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

// checkLeftovers refuses to set aside text that may be a part of the batch: OK, a call or an
// argument that cannot be read, or arguments apart from their call. data has the places of the answers.
func (r *reading) checkLeftovers(answer *locate.Candidate, data []diag.Span) *diag.Problem {
	const leftover = "this may be a part of the calls that cannot be read, besides the one"
	calls := callsOf(answer.Root)
	_, arguments := partsOf(calls[len(calls)-1])
	takers := r.takersOf(answer)
	for _, stretch := range r.survey.Prose(data) {
		if span, ok := r.okLine(stretch); ok && !r.isTurn {
			return rival(span, answer, "OK says that no tool is needed, yet there is a call")
		}
		isNamed := func(tool string) bool { return strings.Contains(stretch.In(r.text), tool) }
		if stretch.End <= answer.Span.Start && (r.mayNameTool(stretch, answer.Span) || slices.ContainsFunc(takers, isNamed)) {
			return rival(stretch, answer, "this may be the tool, and only its arguments the data")
		}
		if span, ok := r.findLeftover(stretch, arguments == nil); ok {
			return rival(span, answer, leftover)
		}
	}
	for span := range r.survey.Markup {
		if native.Markers.HasMarkup(span.In(r.text)) {
			return rival(span, answer, leftover)
		}
	}
	return nil
}

// checkOperators refuses calls that are multiplied, added to or indexed, as in [f()] * n.
func (r *reading) checkOperators(answers []diag.Span) *diag.Problem {
	for _, span := range answers {
		if startsOperator(r.text[span.End:]) {
			return diag.Problemf(diag.UnexpectedText, diag.SpanAt(span.End, 1), "these calls are a part of an expression").
				WithHint("write out each call")
		}
	}
	return nil
}

// startsOperator reports whether text makes an operand of what stands before it. Any
// other index may be a citation, and a star with no space before it emphasis.
func startsOperator(text string) bool {
	factor, times := strings.CutPrefix(lex.TrimLeadingBlanks(text), "*")
	return times && lex.CountDigits(lex.TrimLeadingBlanks(factor)) > 0 || lex.HasAnyPrefix(text, " * ", " +", "+", "[0]", "[-1]")
}

// mayNameTool reports whether a stretch is a name between the tokens before an answer, as a
// family that is not known would write a call.
func (r *reading) mayNameTool(stretch, answer diag.Span) bool {
	amongTokens := stretch.End < answer.Start && strings.HasSuffix(r.text[:stretch.Start], ">") &&
		r.reader.Markers.TokenLength(r.text[stretch.End:]) > 0
	return amongTokens && prose.MayBeIdentifier(stretch.In(r.text)) && r.survey.Touch(stretch, answer)
}

// takersOf returns the names of the other tools that have an argument for each key of a
// bare call in JSON, which may then be only their arguments.
func (r *reading) takersOf(answer *locate.Candidate) (names []string) {
	call := callsOf(answer.Root)[0]
	name, _ := partsOf(call)
	if answer.Span.Start == 0 || call.Style != tree.Flow || name == nil || !r.isBare(answer) {
		return nil
	}
	for _, tool := range r.tools.list {
		if tool.Name != name.Text && tool.takes(call) {
			names = append(names, tool.Name)
		}
	}
	return names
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

// isSoundCall reports whether c is a native call that could be read. It may be nil.
func isSoundCall(c *locate.Candidate) bool { return c != nil && c.Native && c.Problem == nil }
