package locate

import (
	"regexp"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// lastEntry matches a name, perhaps in quotes or markup, with a colon and a value that ends its line.
var lastEntry = regexp.MustCompile("(?m)([\\pL\\d_-]+)[\"'*`]*: +([^:\n]+)$")

// checkCorrections refuses prose after the answers that gives one of their keys another
// value, as "Actually, item: lamp" does.
func (s *Survey) checkCorrections(answers []Candidate) *diag.Problem {
	answer := &answers[0]
	if !strings.Contains(s.reader.Text[answer.Span.End:], ":") {
		return nil
	}
	e := explained{values: map[string][]*tree.Node{}}
	e.add(answer.Root)
	for _, stretch := range s.Prose(Spans(answers)) {
		if stretch.Start < answer.Span.End {
			continue
		}
		text := s.textOf(stretch)
		for _, at := range lastEntry.FindAllStringSubmatchIndex(text, -1) {
			line := text[strings.LastIndexByte(text[:at[0]], '\n')+1:]
			describes := prose.StartsListMarker(lex.TrimLeadingBlanks(line)) // as a legend does
			if !describes && e.isCorrection(text[at[2]:at[3]], text[at[4]:at[5]]) {
				span := diag.Span{Start: stretch.Start + at[0], End: stretch.Start + at[1]}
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
