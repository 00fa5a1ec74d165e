package plan_test

import (
	"fmt"
	"testing"

	"github.com/agentdecode/agentdecode/plan"
)

func TestWaves(t *testing.T) {
	for name, c := range map[string]struct {
		plan plan.Plan
		want string
	}{
		"pre-built":           {plan.Plan{PrebuiltID: "report"}, "[]"},
		"independent":         {planOf("b", "a"), "[[b a]]"},
		"diamond":             {planOf("a", "b a", "c a", "d b c"), "[[a] [b c] [d]]"},
		"longest path counts": {planOf("a", "b a", "c b", "d a c"), "[[a] [b] [c] [d]]"},
		"written backwards":   {planOf("c b", "b a", "a"), "[[a] [b] [c]]"},
		"repeated dependency": {planOf("a", "b a a"), "[[a] [b]]"},
		"cycle left out":      {planOf("a", "b c", "c b", "d a c"), "[[a]]"},
	} {
		var got [][]string
		for _, wave := range c.plan.Waves() {
			var ids []string
			for _, goal := range wave {
				ids = append(ids, goal.ID)
			}
			got = append(got, ids)
		}
		if fmt.Sprint(got) != c.want {
			t.Errorf("%s: waves = %v, want %s", name, got, c.want)
		}
	}
}

func TestLongCycleHasAShortMessage(t *testing.T) {
	goals := make([]string, 5000)
	for i := range goals {
		goals[i] = fmt.Sprint(i, (i+1)%len(goals))
	}
	if problems := problemsOf(t, planOf(goals...).Validate()); len(problems) != 1 || len(problems[0]) > 300 {
		t.Errorf("problems = %.400q, want one short one", problems)
	}
}
