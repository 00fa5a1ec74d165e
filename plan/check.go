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
	maxProblems  = 50 // which a refusal lists
	maxCycleShow = 20 // goals printed of one cycle
)

// A problemList builds the first problems and counts the rest.
type problemList []decode.Problem

func (l *problemList) add(build func() decode.Problem) {
	if len(*l) < maxProblems {
		*l = append(*l, build())
	} else {
		(*l)[maxProblems-1].More++
	}
}

// Check implements [decode.Checker]: every dependency names a goal, no goal depends
// on itself however indirectly, and each document id is one word.
func (c Complex) Check() []decode.Problem {
	var problems problemList
	for i, id := range c.DocIDs {
		if strings.ContainsFunc(id, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
			problems.add(func() decode.Problem { return docIDProblem(i, id) })
		}
	}
	g := newGraph(c.Goals)
	ordered := true
	for i, goal := range c.Goals {
		for j, id := range goal.DependsOn {
			if at, known := g.index[id]; known {
				ordered = ordered && at < i
			} else {
				problems.add(func() decode.Problem { return decode.UnknownName(dependencyPath(i, j), "goal", id, c.othersThan(i)) })
			}
		}
	}
	if ordered { // goals that depend only on earlier ones form no cycle
		return problems
	}
	_, cycles := g.order()
	for _, cycle := range cycles {
		problems.add(func() decode.Problem { return c.cycleProblem(cycle) })
	}
	return problems
}

func docIDProblem(i int, id string) decode.Problem {
	return decode.Problem{
		Path:    fmt.Sprintf("optional_doc_ids[%d]", i),
		Message: fmt.Sprintf("%.80q is not one id", id),
		Hint:    "separate the ids with commas",
	}
}

func dependencyPath(goal, dependency int) string {
	return fmt.Sprintf("goals[%d].dependent_on_sequence_ids[%d]", goal, dependency)
}

// othersThan returns the ids that goal i could depend on.
func (c Complex) othersThan(i int) []string {
	ids := make([]string, len(c.Goals))
	for j, goal := range c.Goals {
		ids[j] = goal.ID
	}
	return slices.Delete(ids, i, i+1)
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
		Code:    decode.ProblemCycle,
		Path:    dependencyPath(cycle[0], slices.Index(first.DependsOn, next.ID)),
		Message: "a goal cannot wait for itself: " + strings.Join(append(ids, ids[0]), " -> "),
		Hint:    "remove one of these dependencies",
	}
}
