package plan_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/agentdecode/agentdecode/decode/decodetest"
	"github.com/agentdecode/agentdecode/plan"
)

func TestKnown(t *testing.T) {
	full := planWith(func(c *plan.Complex) {
		c.DocIDs, c.Goals[0].Template, c.Goals[0].Tools = []string{"docid-1"}, "+plan_x", []string{"+Search", "Read"}
	})
	for name, c := range map[string]struct {
		known plan.Known
		plan  plan.Plan
		want  []string
	}{
		"nil is not checked": {plan.Known{}, full, nil},
		"all known":          {plan.Known{Tools: []string{"Search", "+Read"}, Templates: []string{"plan_x"}, DocIDs: []string{"docid-1"}}, full, nil},
		"empty allows nothing": {plan.Known{Tools: []string{}, Templates: []string{}, DocIDs: []string{}}, full, []string{
			`goals[0].optional_recommended_plan: there is no plan template "+plan_x"`,
			`goals[0].optional_recommended_tools[0]: there is no tool "+Search"`,
			`goals[0].optional_recommended_tools[1]: there is no tool "Read"`,
			`optional_doc_ids[0]: there is no document "docid-1"`,
		}},
		"nothing used":      {plan.Known{Tools: []string{}, Templates: []string{}, PrebuiltIDs: []string{}}, planOf("a"), nil},
		"prefix in plan":    {plan.Known{PrebuiltIDs: []string{"report"}}, plan.Plan{PrebuiltID: "pre-built-plan-report"}, nil},
		"prefix in list":    {plan.Known{PrebuiltIDs: []string{"pre-built-plan-report"}}, plan.Plan{PrebuiltID: "report"}, nil},
		"unknown pre-built": {plan.Known{PrebuiltIDs: []string{"report"}}, plan.Plan{PrebuiltID: "Report"}, []string{`optional_prebuilt_complex_plan_id: there is no pre-built plan "Report"`}},
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(c.want, problemsOf(t, c.known.Validate(c.plan))); diff != "" {
				t.Errorf("Validate: %s", diff)
			}
			_, _, err := c.known.Decode(jsonOf(t, c.plan))
			if diff := cmp.Diff(c.want, problemsOf(t, err)); diff != "" {
				t.Errorf("Decode: %s", diff)
			}
		})
	}
}

func TestKnownPointsAtTheNearMiss(t *testing.T) {
	const reply = `optional_complex_plan:
  goals:
    - goal_sequence_id: a
      goal: Look it up
      optional_recommended_tools: [Read, WebSerch]
`
	known := plan.Known{Tools: []string{"Read", "WebSearch"}}
	p := decodetest.RefusedAt(t, known.Decode, reply, "unknown-name", "optional_complex_plan.goals[0].optional_recommended_tools[1]")[0]
	if p.Line != 5 || p.Column != 42 || p.Hint != `did you mean "WebSearch"? allowed: Read, WebSearch` {
		t.Errorf("problem = %v (%s)", p, p.Hint)
	}
}
