package locate

import (
	"slices"
	"strings"
	"unicode"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// MarkExplanations marks as prose the lines that go through the keys of the answer
// again, to say what they mean or why they have their values. They give no key another value.
func (s *Survey) MarkExplanations(answer *tree.Node) {
	if len(s.Candidates) == 1 {
		return
	}
	e := explained{want: s.want, values: map[string][]*tree.Node{}}
	e.add(answer)
	for i := range s.Candidates {
		c := &s.Candidates[i]
		if c.Root.Style != tree.Block || c.enclosed || c.IsProse {
			continue
		}
		bullets := c.Root.Kind == tree.List
		c.IsProse = (bullets || startsAsProse(c.Root)) && HasKey(c.Root, e.has) && e.isExplanation(c.Root, bullets)
	}
}

// explained is an answer that prose may explain.
type explained struct {
	want   *shape.Shape
	values map[string][]*tree.Node // under each folded key, at any depth
}

// mostValues bounds the values that are kept of one key, and so the comparisons.
const mostValues = 16

func (e *explained) add(answer *tree.Node) {
	answer.Walk(func(n *tree.Node) {
		if key := shape.Fold(n.Key); key != "" && len(e.values[key]) < mostValues {
			e.values[key] = append(e.values[key], n)
		}
	})
}

func (e *explained) has(key string) bool { return e.values[shape.Fold(key)] != nil }

// isExplanation reports whether no entry in n gives a wanted key a value that the answer lacks.
func (e *explained) isExplanation(n *tree.Node, bullets bool) bool {
	for _, kid := range n.Kids {
		agrees := func(value *tree.Node) bool { return restates(kid, value) || describes(kid, value, bullets) }
		switch values := e.values[shape.Fold(kid.Key)]; {
		case !kid.IsScalar() && (values == nil || kid.Style != tree.Flow && !listsValues(kid)):
			if !e.isExplanation(kid, bullets || kid.Kind == tree.List) {
				return false
			}
		case kid.IsUnwritten(), values == nil && !e.want.Knows(kid.Key):
		case !slices.ContainsFunc(values, agrees):
			return false
		}
	}
	return true
}

// listsValues reports whether n is a list whose items are too short to be prose.
func listsValues(n *tree.Node) bool {
	isProse := func(item *tree.Node) bool { return !item.IsScalar() || prose.IsPhrase(item.Text) }
	return n.Kind == tree.List && !slices.ContainsFunc(n.Kids, isProse)
}

// restates reports whether said is the value, or the value and then a remark.
func restates(said, value *tree.Node) bool {
	if !said.IsScalar() || !value.IsScalar() {
		return tree.Equal(said, value)
	}
	text := strings.TrimLeft(said.Text, "\"'*`")
	n := min(len(text), len(value.Text))
	return n > 0 && strings.EqualFold(text[:n], value.Text) && prose.StartsRemark(text[n:])
}

// describes reports whether said is words about the value. Text could be another value
// for a key that has text, unless a bullet sets it off.
func describes(said, value *tree.Node, bullets bool) bool {
	if !said.IsPlainText() || lex.IsDigit(said.Text[0]) || !prose.IsPhrase(said.Text) {
		return false
	}
	return bullets || value.Kind != tree.String && !strings.ContainsAny(said.Text, "0123456789")
}

// checkCorrections refuses prose after the answers that takes them back, or gives one of
// their keys another value, as "Better, item: lamp" does.
func (s *Survey) checkCorrections(answers []Candidate) *diag.Problem {
	answer := &answers[0]
	if s.isAdjacent(answer.Span.End, len(s.reader.Text)) {
		return nil
	}
	e := explained{want: s.want, values: map[string][]*tree.Node{}}
	e.add(answer.Root)
	for _, stretch := range s.Prose(Spans(answers)) {
		if stretch.Start < answer.Span.End {
			continue
		}
		text := s.textOf(stretch)
		if prose.Amends(text) && stretch.Start >= answers[len(answers)-1].Span.End {
			return diag.Problemf(diag.TwoAnswers, stretch, "this may take back the answer").Beside(answer.Span)
		}
		end := stretch.Start
		for line := range strings.Lines(text) {
			end += len(line)
			at, key, value := lastEntry(line)
			isLegend := prose.StartsListMarker(lex.TrimLeadingBlanks(line))
			if key != "" && !isLegend && e.isCorrection(key, value) {
				span := diag.SpanAt(end-len(line)+at, len(strings.TrimSuffix(line, "\n"))-at)
				return diag.Problemf(diag.TwoAnswers, span, "this gives a key another value than the answer").Beside(answer.Span)
			}
		}
	}
	return nil
}

// isCorrection reports whether key is one of the answer, as it is written there, and text a value that it lacks.
func (e *explained) isCorrection(key, text string) bool {
	values := e.values[shape.Fold(key)]
	said := &tree.Node{Kind: tree.String, Text: strings.TrimRight(text, ".,!\"'*` \r")}
	hasKey := func(value *tree.Node) bool { return value.Key == key && value.IsScalar() }
	agrees := func(value *tree.Node) bool { return restates(said, value) }
	return len(values) < mostValues && said.Text != "" && !prose.IsPhrase(said.Text) &&
		slices.ContainsFunc(values, hasKey) && !slices.ContainsFunc(values, agrees)
}

// lastEntry returns the name before the last colon of a line, perhaps in quotes or markup, with its
// offset and the value after it. The name is empty if there is no such entry.
func lastEntry(line string) (at int, key, value string) {
	colon := strings.LastIndexByte(line, ':')
	if colon < 0 || !strings.HasPrefix(line[colon:], ": ") {
		return 0, "", ""
	}
	before := strings.TrimRight(line[:colon], "\"'*`")
	at = len(strings.TrimRightFunc(before, func(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Digit) || r == '_' || r == '-' }))
	return at, before[at:], strings.TrimSpace(line[colon+1:])
}
