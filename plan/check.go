package plan

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/agentdecode/agentdecode/decode"
)

// Bounds on what one faulty plan costs and says.
const (
	maxHints     = 50 // unknown names for which the nearest is worked out
	maxCycleShow = 20 // goals printed of one cycle
)

// Check implements [decode.Checker]: every dependency names a goal, no goal depends
// on itself however indirectly, and each document id is one word.
func (c Complex) Check() []decode.Problem {
	var problems []decode.Problem
	for i, id := range c.DocIDs {
		if strings.ContainsFunc(id, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
			problems = append(problems, decode.Problem{
				Path:    fmt.Sprintf("optional_doc_ids[%d]", i),
				Message: fmt.Sprintf("%.80q is not one id", id),
				Hint:    "separate the ids with commas",
			})
		}
	}
	g := newGraph(c.Goals)
	ordered := true
	var ids []string // for hints
	for i, goal := range c.Goals {
		for j, id := range goal.DependsOn {
			at, known := g.index[id]
			if ordered = ordered && at < i; !known {
				ids = c.othersThan(ids[:0], i, len(problems))
				path := fmt.Sprintf("goals[%d].dependent_on_sequence_ids[%d]", i, j)
				problems = append(problems, decode.UnknownName(path, "goal", id, ids))
			}
		}
	}
	if ordered { // goals that depend only on earlier ones form no cycle
		return problems
	}
	for _, cycle := range g.cycles() {
		problems = append(problems, c.cycleProblem(cycle))
	}
	return problems
}

// othersThan appends the ids that goal i could depend on, while hints are still worked out.
func (c Complex) othersThan(ids []string, i, problems int) []string {
	for j := 0; j < len(c.Goals) && problems < maxHints; j++ {
		if j != i {
			ids = append(ids, c.Goals[j].ID)
		}
	}
	return ids
}

func (c Complex) cycleProblem(cycle []int) decode.Problem {
	var ids []string
	for _, i := range cycle[:min(len(cycle), maxCycleShow)] {
		ids = append(ids, fmt.Sprintf("%.80s", c.Goals[i].ID))
	}
	if len(cycle) > maxCycleShow {
		ids = append(ids, "…")
	}
	first, next := c.Goals[cycle[0]], c.Goals[cycle[1%len(cycle)]]
	return decode.Problem{
		Code:    "cycle",
		Path:    fmt.Sprintf("goals[%d].dependent_on_sequence_ids[%d]", cycle[0], slices.Index(first.DependsOn, next.ID)),
		Message: "a goal cannot wait for itself: " + strings.Join(append(ids, ids[0]), " -> "),
		Hint:    "remove one of these dependencies",
	}
}
