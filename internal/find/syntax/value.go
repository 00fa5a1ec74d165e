package syntax

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// value reads a scalar or a flow collection from start, on the current line.
func (r *Reader) value(start, parent int) *tree.Node {
	text := r.src[start:r.line.end]
	switch first := text[0]; {
	case lex.IsLetter(first), lex.IsDigit(first):
	case lex.IsOpener(first) && !isInterval(text), startsWideFlow(text):
		return r.bracketed(start, parent)
	case isLoneFence(text):
		r.pos = start
		r.fail(diag.AmbiguousText, start, r.line.end, "this code block may be a value, or hold the data")
		return r.node(tree.Null, tree.Plain, start, start)
	case lex.IsQuote(first):
		return r.quoted(start, parent)
	case (first != '?' || start == r.line.start) && r.startsFullYAML(text): // no explicit key follows a key
		r.leaveToYAML()
	case lex.IsOneOf(first, "|>&!*@%`[]},"):
		if header, ok := scanHeader(text); ok {
			return r.blockScalar(start, parent, header)
		}
		return r.symbolText(start, parent)
	}
	return r.plain(start, parent)
}

func isLoneFence(text string) bool {
	fence, ok := marker.ScanFence(text)
	return ok && fence.Length == len(lex.TrimBlanks(text))
}

// bracketed reads a flow collection, or text that only starts with a bracket.
func (r *Reader) bracketed(start, parent int) *tree.Node {
	l := &r.line
	repairs := len(r.repairs)
	r.pos, r.floor = start, parent
	n := r.flowValue()
	r.floor = noFloor
	if r.problem == nil {
		if end, next := r.lineEnd(r.pos); r.endsValue(r.pos, end) {
			r.last = n
			r.advance(next)
			return n
		}
	}
	if r.readPast(l.end, repairs) || r.problem == nil && isLeftOver(r.src[r.pos:l.end]) || !r.mayBeText(r.src[start:l.end]) {
		r.fail(diag.UnexpectedText, r.pos, r.pos+1, "there is more text after the closing bracket")
		return n
	}
	r.problem, r.repairs = nil, r.repairs[:repairs]
	return r.symbolText(start, parent)
}

// isInterval reports whether text starts like [0, 1), whose bracket a parenthesis closes.
func isInterval(text string) bool {
	end := 1 + strings.IndexAny(text[1:], `()[]{}"'#`)
	return text[0] == '[' && text[end] == ')' && !strings.Contains(text, "]")
}

// readPast reports whether reading went beyond offset end. A supplied closer moves
// pos back over a comment, which then shows only among the repairs from index first on.
func (r *Reader) readPast(end, first int) bool {
	return r.pos > end || slices.ContainsFunc(r.repairs[first:], func(repair diag.Repair) bool { return repair.Span.End > end })
}

// mayBeText reports whether a line that did not read as one flow collection may be
// text instead, as "[draft] Notes" is.
func (r *Reader) mayBeText(text string) bool {
	opened := strings.Count(text, "[") + strings.Count(text, "{")
	closed := strings.Count(text, "]") + strings.Count(text, "}")
	return opened <= closed && (r.problem == nil || !isBrokenData(text, r.problem))
}

// isBrokenData reports whether bracketed text that has a problem is meant as data all the same.
func isBrokenData(text string, problem *diag.Problem) bool {
	inner := strings.TrimLeft(text, "[{ ")
	switch {
	case problem.Code.Kind() != diag.KindSyntax, problem.Code == diag.BadYAML:
		return true
	case inner != "" && (lex.IsQuote(inner[0]) || scanKey(inner).name):
		return true
	case strings.HasPrefix(text, "{{"): // a template
		return false
	}
	return text[0] == '{' && strings.HasSuffix(text, "}") && strings.Contains(text, ": ")
}

// endsValue reports whether only a comment, or a comma as in JSON, follows a
// closing quote or bracket.
func (r *Reader) endsValue(pos, lineEnd int) bool {
	rest := r.src[pos:lineEnd]
	if comma, size := lex.FirstNarrow(rest); comma == ',' && endsLine(rest[size:]) {
		r.repair(diag.ExtraComma, pos, pos+size)
		r.commas = true
		return true
	}
	if comment := lex.TrimLeadingBlanks(rest); strings.HasPrefix(comment, "// ") && len(comment) < len(rest) {
		r.repair(diag.Comment, lineEnd-len(comment), lineEnd)
		return true
	}
	return endsLine(rest)
}

// isLeftOver reports whether rest, which follows a closing bracket, is stray punctuation or a fence,
// or a comma and another entry.
func isLeftOver(rest string) bool {
	return isStrayPunctuation(strings.TrimRight(rest, "'`")) || rest[0] == ',' && startsEntry(rest)
}

// strayPunctuation is what models leave after a closing quote or bracket.
const strayPunctuation = ".;,:!`)]}\\ \t，；。！?？"

// isStrayPunctuation reports whether rest, which follows a closing quote or bracket, is too little to make text of it all.
func isStrayPunctuation(rest string) bool {
	after := strings.TrimLeft(rest, strayPunctuation)
	return after == "" || strings.HasSuffix(rest, " "+after) && after[0] == '#' && !prose.IsHashText(after)
}
