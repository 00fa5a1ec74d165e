package plan_test

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"gopkg.in/yaml.v3"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/decode/decodetest"
	"github.com/agentdecode/agentdecode/plan"
)

var ignoreBlank = cmpopts.IgnoreUnexported(plan.Plan{}, plan.Complex{}, plan.Goal{})

// planOf returns a plan of goals, each given as its id and those it depends on.
func planOf(goals ...string) plan.Plan {
	c := &plan.Complex{}
	for _, goal := range goals {
		ids := strings.Fields(goal)
		c.Goals = append(c.Goals, plan.Goal{ID: ids[0], Text: "Do it", DependsOn: append([]string(nil), ids[1:]...)})
	}
	return plan.Plan{Complex: c}
}

// planWith returns a plan of one goal, after a change.
func planWith(change func(*plan.Complex)) plan.Plan {
	p := planOf("a")
	change(p.Complex)
	return p
}

// problemsOf lists the problems of a refusal, sorted and without their places.
func problemsOf(t *testing.T, err error) (problems []string) {
	t.Helper()
	if refusal := (*decode.Error)(nil); errors.As(err, &refusal) {
		for _, p := range refusal.Problems {
			problems = append(problems, strings.TrimPrefix(p.Path, "optional_complex_plan.")+": "+p.Message)
		}
	} else if err != nil {
		t.Fatalf("not a refusal: %v", err)
	}
	slices.Sort(problems)
	return problems
}

func jsonOf(t *testing.T, p plan.Plan) string {
	t.Helper()
	data, err := json.Marshal(p)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestValidateAndDecodeApplyTheSameRules(t *testing.T) {
	for name, c := range map[string]struct {
		plan plan.Plan
		want []string
	}{
		"pre-built":        {plan.Plan{PrebuiltID: "report"}, nil},
		"later dependency": {planOf("a b", "b"), nil},
		"neither":          {plan.Plan{RequireExactTime: true}, []string{"optional_prebuilt_complex_plan_id: optional_prebuilt_complex_plan_id must be given when there is no optional_complex_plan"}},
		"both":             {plan.Plan{PrebuiltID: "report", Complex: planOf("a").Complex}, []string{"optional_prebuilt_complex_plan_id: optional_prebuilt_complex_plan_id must be left out when there is optional_complex_plan"}},
		"blank pre-built":  {plan.Plan{PrebuiltID: " "}, []string{`optional_prebuilt_complex_plan_id: " " must not be blank`}},
		"no goals":         {planOf(), []string{"goals: goals must be at least 1 item long"}},
		"blank goal": {planWith(func(c *plan.Complex) { c.Goals[0] = plan.Goal{Text: " "} }), []string{
			`goals[0].goal: " " must not be blank`, `goals[0].goal_sequence_id: "" must not be blank`,
		}},
		"repeated id": {planOf("a", "b", "a"), []string{`goals[2].goal_sequence_id: "a" is already used by optional_complex_plan.goals[0]`}},
		"doc ids": {planWith(func(c *plan.Complex) { c.DocIDs = []string{"docid-1", "report-1", "docid-", "docid-1 docid-2"} }), []string{
			`optional_doc_ids[1]: "report-1" must start with "docid-"`,
			`optional_doc_ids[2]: "docid-" must be at least 7 characters long`,
			`optional_doc_ids[3]: "docid-1 docid-2" is not one id`,
		}},
		"unknown dependency": {planOf("a", "b a c"), []string{`goals[1].dependent_on_sequence_ids[1]: there is no goal "c"`}},
		"self-reference":     {planOf("a a"), []string{"goals[0].dependent_on_sequence_ids[0]: a goal cannot wait for itself: a -> a"}},
		"cycle with a tail":  {planOf("z a", "a b", "b c", "c a"), []string{"goals[1].dependent_on_sequence_ids[0]: a goal cannot wait for itself: a -> b -> c -> a"}},
		"two cycles": {planOf("a b", "b a", "c d", "d c"), []string{
			"goals[0].dependent_on_sequence_ids[0]: a goal cannot wait for itself: a -> b -> a",
			"goals[2].dependent_on_sequence_ids[0]: a goal cannot wait for itself: c -> d -> c",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(c.want, problemsOf(t, c.plan.Validate())); diff != "" {
				t.Errorf("Validate: %s", diff)
			}
			got, _, err := plan.Decode(jsonOf(t, c.plan))
			if diff := cmp.Diff(c.want, problemsOf(t, err)); diff != "" {
				t.Errorf("Decode: %s", diff)
			}
			if err != nil && got != (plan.Plan{}) {
				t.Errorf("the plan beside the error is %+v", got)
			}
		})
	}
}

func TestOutputDecodesBack(t *testing.T) {
	for name, want := range map[string]plan.Plan{
		"pre-built":        {PrebuiltID: "report", RequireExactTime: true},
		"ids like numbers": planOf("1", "1.10 1", "no 1.10", "None no", "last None"),
		"ids with commas":  planOf("a,b", "c a,b"),
		"every field": planWith(func(c *plan.Complex) {
			c.DocIDs = []string{"docid-1", "docid-2"}
			c.Goals[0] = plan.Goal{ID: "a", Text: "Fix #42: \"soon\"\n  - then <b>rest</b>\n", Template: "+plan_x", Tools: []string{"+Search", "Read"}}
		}),
	} {
		for format, marshal := range map[string]func(any) ([]byte, error){"JSON": json.Marshal, "YAML": yaml.Marshal} {
			t.Run(name+" as "+format, func(t *testing.T) {
				text, err := marshal(want)
				if err != nil {
					t.Fatal(err)
				}
				if diff := cmp.Diff(want, decodetest.Clean(t, plan.Decode, string(text)), ignoreBlank); diff != "" {
					t.Error(diff)
				}
			})
		}
	}
}

func TestOutputHasTheDocumentedKeys(t *testing.T) {
	p := planWith(func(c *plan.Complex) { c.DocIDs = []string{"docid-1", "docid-2"} })
	want := `{"optional_complex_plan":{"optional_doc_ids":"docid-1,docid-2","goals":[{"goal_sequence_id":"a","goal":"Do it","dependent_on_sequence_ids":[]}]}}`
	if got := jsonOf(t, p); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	want = `{"goal_sequence_id":"b","goal":"Do it","dependent_on_sequence_ids":["a"]}`
	if got, err := json.Marshal(planOf("b a").Complex.Goals[0]); err != nil || string(got) != want {
		t.Errorf("a goal alone is %s, %v; want %s", got, err, want)
	}
}

func TestAliasesAndEmptyLists(t *testing.T) {
	const reply = `optional_language_used_by_user: English
optional_complex_plan:
  optional_doc_ids: None
  goals:
    - goal_sequence_id: a
      goal: Do it
      dependent_on_sequence_ids: []
    - goal_sequence_id: b
      goal: Do it
      depends_on: a
      recommended_plan: plan_x
      recommended_tools: Search, Read
`
	want := planOf("a", "b a")
	want.Complex.Goals[1].Template, want.Complex.Goals[1].Tools = "plan_x", []string{"Search", "Read"}
	got, _, err := plan.Decode(reply)
	if diff := cmp.Diff(want, got, ignoreBlank); err != nil || diff != "" {
		t.Error(err, diff)
	}
}
