package plan_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/agentdecode/agentdecode/decode"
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

func TestKnownRepairsTheSpellingOfTools(t *testing.T) {
	known := plan.Known{Tools: []string{"WebSearch", "+Read", "get_id", "GetID", "functions.old"}}
	reply := func(tools string) string {
		return "optional_complex_plan:\n  goals:\n    - goal_sequence_id: a\n      goal: web_search\n      recommended_tools: " + tools
	}
	for written, c := range map[string]struct {
		want    string
		repairs int
	}{
		"[WebSearch, +WebSearch, Read, get_id, GetID, functions.old]": {"WebSearch +WebSearch Read get_id GetID functions.old", 0},
		"[web_search, +web search, +functions.WebSearch]":             {"WebSearch +WebSearch +WebSearch", 3},
		"websearch, read": {"WebSearch Read", 1}, // both at one place
	} {
		p, report, err := known.Decode(reply(written))
		if err != nil {
			t.Fatal(err)
		}
		repairs := slices.DeleteFunc(report.Repairs, func(r decode.Repair) bool { return r.Code != decode.RepairToolName })
		if goal := p.Complex.Goals[0]; strings.Join(goal.Tools, " ") != c.want || goal.Text != "web_search" || len(repairs) != c.repairs {
			t.Errorf("%s: got %+v with %v", written, goal, repairs)
		}
	}
	for _, written := range []string{"[getid]", "[WebSerch]"} { // two tools fit, and none
		decodetest.RefusedAt(t, known.Decode, reply(written), decode.ProblemUnknownName, "optional_complex_plan.goals[0].optional_recommended_tools[0]")
	}
}
