package locate

// A value is only a value: no text within one may be taken for a marker or an answer.
// The reader says where a sound value ends. This file deals with the others.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// The punctuation that stands before and after a value in brackets.
const (
	beforeValue = "{[(,:="
	afterValue  = "}]),:"
)

// bound settles how far c reaches. If it is broken, but its brackets and quotes are in
// order, it ends with them. Otherwise anything after it may be text within it.
func (s *scanner) bound(c *Candidate) {
	if c.Problem == nil {
		if s.openValue.End == 0 && s.mayGoOn(c) {
			s.openValue = c.Span
		}
	} else if length := s.balancedLength(c); length > 0 && s.mayEndAt(c, c.Span.Start+length) {
		c.Span.End = c.Span.Start + length
	} else if s.openProblem == nil && s.mayHoldText(c) {
		s.openValue, s.openProblem = c.Span, c.Problem
	}
}

// mayEndAt reports whether the reader stopped by end, or has no string that took it further.
func (s *scanner) mayEndAt(c *Candidate, end int) bool {
	return c.Span.End <= end || !strings.ContainsAny(s.text[c.Span.Start:end], `"'`)
}

// balancedLength returns the length of c up to the closer of its first bracket, if every
// string on the way stands between punctuation, and otherwise 0.
func (s *scanner) balancedLength(c *Candidate) int {
	text := s.text[c.Span.Start:]
	i := 0
	if c.Native {
		i = lex.DottedLength(text)
	}
	if c.Root.Style == tree.Block || !lex.StartsWithAny(text[i:], "{[(") || i > 0 && text[i] == '[' { // after a name, that is a token
		return 0
	}
	defer func() { s.reader.Spend(i) }()
	for depth, previous := 0, byte(0); i < len(text); i++ {
		switch b := text[i]; {
		case lex.IsOneOf(b, lex.Spaces):
			continue
		case lex.IsQuote(b) && lex.IsOneOf(previous, beforeValue):
			i += cmp.Or(lex.StringLength(text[i:]), len(text)-i) - 1
			if !lex.StartsWithAny(lex.TrimLeadingSpaces(text[i+1:]), afterValue) {
				return 0
			}
		case b == '"', b == '<':
			return 0
		case lex.IsOneOf(b, "{[("):
			depth++
		case lex.IsOneOf(b, "}])"):
			if depth--; depth == 0 {
				return i + 1
			}
		}
		previous = text[i]
	}
	return 0
}

// mayHoldText reports whether c is data that has come as far as a value, and not prose
// with a colon or a bracket in it.
func (s *scanner) mayHoldText(c *Candidate) bool {
	switch root := c.Root; {
	case c.Native:
		return true
	case root.Style == tree.Flow:
		text := s.textOf(c.Span)
		return startsData(text) && strings.ContainsAny(text, `"'“:`)
	case nests(root), s.namesWantedKey(root):
		return true
	}
	return !startsAsProse(c.Root) && (c.Root.Kind != tree.Map || len(c.Root.Kids) > 0 && lex.IsName(c.Root.Kids[0].Key))
}

// nests reports whether the block n has keys below a key, or text of several lines in
// quotes or a | block, which prose does not come by.
func nests(n *tree.Node) bool {
	return slices.ContainsFunc(n.Kids, func(kid *tree.Node) bool {
		if kid.IsScalar() {
			return kid.Style == tree.Exact && strings.Contains(kid.Text, "\n")
		}
		return kid.Style != tree.Flow && (n.Kind == tree.Map && kid.Kind == tree.Map || nests(kid))
	})
}

// mayGoOn reports whether the text after c, which the reader found sound, may be more of one of its values.
func (s *scanner) mayGoOn(c *Candidate) bool {
	return c.Root.Style == tree.Block && (s.isLooseCall(c) || s.endsAboveMarker(c)) && s.mayHoldText(c)
}

// isLooseCall reports whether the block c may be an unfenced call with a | block or a repair.
// The rest of a careless value in it can pass for keys or prose.
func (s *scanner) isLooseCall(c *Candidate) bool {
	return s.calls != nil && !c.enclosed && (len(c.Repairs) > 0 || s.hasBlockText(c.Root))
}

// endsAboveMarker reports whether the block c ends in text of which the marker below it may
// be more: a | block, or else any unquoted argument of a call.
func (s *scanner) endsAboveMarker(c *Candidate) bool {
	value := c.Root.Last()
	isOpenText := value.IsScalar() && !isQuoted(s.text, value) && (value.Style == tree.Exact || s.calls != nil)
	if !isOpenText {
		return false
	}
	below := lex.TrimLeadingSpaces(s.text[c.Span.End:])
	closes := s.envelope.closer != "" && strings.HasPrefix(below, s.envelope.closer)
	_, fenced := marker.ScanFence(below)
	marked := strings.HasPrefix(below, "<") || s.reader.Markers.Starts(below) || lex.HasAnyPrefix(below, "---", "...")
	return !closes && (marked || fenced && !s.fence.isOpen())
}

// hasBlockText reports whether the block n has a | or > block at any depth.
func (s *scanner) hasBlockText(n *tree.Node) bool {
	return isBlockText(s.text, n) || n.Style != tree.Flow && slices.ContainsFunc(n.Kids, s.hasBlockText)
}

// appendQuoted appends the places of the strings in n that are in quotes or a | block.
// Brackets are left out, since they are read again as candidates of their own.
func appendQuoted(spans []diag.Span, n *tree.Node) []diag.Span {
	if n.Kind == tree.String && n.Style == tree.Exact {
		return append(spans, n.Span)
	}
	for i := 0; i < len(n.Kids) && n.Style != tree.Flow; i++ {
		spans = appendQuoted(spans, n.Kids[i])
	}
	return spans
}

// skipQuoted moves past such a string, if pos is within one of the prose being scanned.
func (s *scanner) skipQuoted() bool {
	for ; len(s.quoted) > 0 && s.quoted[0].Start <= s.pos; s.quoted = s.quoted[1:] {
		if s.pos < s.quoted[0].End {
			s.pos, s.startsLine, s.opener = s.quoted[0].End, false, ""
			return true
		}
	}
	return false
}

// checkContained refuses a last answer that may be text within other data, or within reasoning.
func (s *Survey) checkContained(answer *Candidate) *diag.Problem {
	switch {
	case s.openProblem != nil && s.openValue.Start < answer.Span.Start:
		return s.openProblem
	case s.strayCloser.Start >= answer.Span.End && !s.isAdjacent(s.strayCloser.End, len(s.reader.Text)):
		return diag.Problemf(diag.TwoAnswers, s.strayCloser, "reasoning is closed a second time here, so it may include the data").
			Beside(answer.Span)
	}
	return s.checkUnopened(answer)
}

// checkUnopened refuses a bracket after the last answer that closes nothing there, and so
// may end a string that holds the answer, or the answer itself.
func (s *Survey) checkUnopened(answer *Candidate) *diag.Problem {
	rest := s.reader.Text[answer.Span.End:]
	if i := indexUnopened(rest, func(i int) bool { return lex.EndsWithAny(rest[:i], `"'`) }); i >= 0 {
		quote := diag.SpanAt(answer.Span.End+i-1, 1)
		return diag.Problemf(diag.AmbiguousText, quote, "this closes a string and its brackets, which may hold the data").
			Beside(answer.Span).WithHint("escape every quote within a string")
	}
	i := indexUnopened(lex.Near(rest), func(i int) bool {
		isProse := rest[i] == ')' || strings.HasSuffix(rest[:i], ":") // as in 1) and :]
		return !isProse && strings.Trim(rest[:i], "}]"+separators) != ""
	})
	if i >= 0 && answer.Root.Style == tree.Flow && !s.isAdjacent(answer.Span.End, answer.Span.End+i) {
		return diag.Problemf(diag.AmbiguousPlace, diag.SpanAt(answer.Span.End+i, 1), "this closes nothing, unless it ends the data").
			Beside(answer.Span).WithHint("balance the brackets and quotes")
	}
	return nil
}

// indexUnopened returns where in text a bracket closes that nothing in text has opened, and that passes the test, or -1.
func indexUnopened(text string, test func(i int) bool) int {
	depth := 0
	for i := range len(text) {
		switch c := text[i]; {
		case lex.IsOneOf(c, "{[("):
			depth++
		case !lex.IsOneOf(c, "}])"):
		case depth > 0:
			depth--
		case test(i):
			return i
		}
	}
	return -1
}

// isQuoted reports whether n was written in straight quotes.
func isQuoted(text string, n *tree.Node) bool {
	return n.Style == tree.Exact && n.Span.End > n.Span.Start && lex.StartsWithAny(text[n.Span.Start:], `"'`)
}
