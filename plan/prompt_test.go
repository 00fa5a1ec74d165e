package plan_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/plan"
)

func TestKnownPromptListsTheNames(t *testing.T) {
	known := plan.Known{Tools: []string{"Read", "Search"}, Descriptions: map[string]string{"Search": "Search\n- the web."}}
	const names = "\nRecommend only these tools:\n- Read\n- Search: Search - the web.\n"
	if diff := cmp.Diff([]string{plan.Prompt() + names, plan.JSONPrompt() + names}, []string{known.Prompt(), known.JSONPrompt()}); diff != "" {
		t.Error(diff)
	}
}

func TestPromptShowsOnlyWhatIsAllowed(t *testing.T) {
	for combination := range 16 {
		var known plan.Known
		lists := []*[]string{&known.PrebuiltIDs, &known.DocIDs, &known.Templates, &known.Tools}
		for i, list := range lists {
			if combination>>i&1 == 1 {
				*list = []string{}
			}
		}
		for _, prompt := range []string{known.Prompt(), known.JSONPrompt()} {
			for i, word := range []string{"prebuilt", "doc", "recommended_plan", "tools"} {
				if strings.Contains(prompt, word) != (*lists[i] == nil) {
					t.Errorf("%+v is wrong about %s:\n%s", known, word, prompt)
				}
			}
			if strings.Contains(prompt, "optional_complex_plan (required") != (known.PrebuiltIDs != nil) {
				t.Errorf("%+v is wrong about what is required:\n%s", known, prompt)
			}
			_, example, _ := strings.Cut(prompt, "\nExample:\n")
			if p, _, err := known.Decode(example, decode.Strict()); err != nil || len(p.Complex.Goals) != 2 {
				t.Errorf("%s\n%v", prompt, err)
			}
		}
	}
}

func ExampleKnown_Prompt() {
	known := plan.Known{Tools: []string{"WebSearch"}, Templates: []string{}, DocIDs: []string{}}
	keys, _, _ := strings.Cut(known.Prompt(), "\n\n")
	fmt.Println(keys)
	// Output:
	// Reply in YAML with these keys.
	// - optional_prebuilt_complex_plan_id (text, not blank): A workflow for the whole job. Give either this or optional_complex_plan, not both.
	// - optional_complex_plan (mapping): A custom plan.
	//   - goals (required list of mappings, at least 1 item long): Must not repeat a value of goal_sequence_id.
	//     - goal_sequence_id (required text, not blank)
	//     - goal (required text, not blank): What to achieve.
	//     - dependent_on_sequence_ids (optional list of text): Goals that must finish first.
	//     - optional_recommended_tools (list of text): Tools to prefer.
	// - optional_require_exact_time (true or false): Only if the user needs the exact current time.
}
