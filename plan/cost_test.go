package plan_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/plan"
)

// numbered repeats format, whose verbs take the number of the repeat.
func numbered(format string, count int) string {
	var b strings.Builder
	for i := range count {
		fmt.Fprintf(&b, format, i)
	}
	return b.String()
}

func TestProblemsPastTheCapAreOnlyCounted(t *testing.T) {
	const count = 5000
	unknown := planOf("a" + numbered(" x%d", count))
	for name, c := range map[string]struct {
		known plan.Known
		plan  plan.Plan
	}{
		"dependencies": {plan: unknown},
		"cycles":       {plan: planOf(strings.Split(numbered(",%d %[1]d", count)[1:], ",")...)},
		"tools": {plan.Known{Tools: []string{}}, planWith(func(c *plan.Complex) {
			c.Goals[0].Tools = strings.Fields(numbered(" x%d", count))
		})},
	} {
		var refusal *decode.Error
		if err := c.known.Validate(c.plan); !errors.As(err, &refusal) || len(refusal.Problems) != 50 || refusal.Omitted != count-50 {
			t.Errorf("%s: got %v, want 50 problems and the rest counted", name, err)
		}
	}
	if allocations := testing.AllocsPerRun(1, func() { unknown.Complex.Check() }); allocations > count/5 {
		t.Errorf("%d unknown dependencies took %v allocations", count, allocations)
	}
}

func BenchmarkLargePlan(b *testing.B) {
	const (
		head = "optional_complex_plan:\n  goals:\n"
		goal = "  - goal_sequence_id: s%d\n    goal: Do it\n"
	)
	known := plan.Known{Tools: strings.Fields(numbered(" tool_%d", 20_000))}
	for name, reply := range map[string]string{
		"unknown dependencies":       head + numbered(goal, 1) + "    dependent_on_sequence_ids: [a" + numbered(", x%d", 500_000) + "]\n",
		"goals with unknown waits":   head + numbered(goal+"    dependent_on_sequence_ids: [x%[1]d]\n", 50_000),
		"goals with known tools":     head + numbered(goal+"    optional_recommended_tools: [tool_%[1]d]\n", 20_000),
		"goals with respelled tools": head + numbered(goal+"    optional_recommended_tools: [Tool%[1]d]\n", 20_000),
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, _, _ = known.Decode(reply)
			}
		})
	}
}
