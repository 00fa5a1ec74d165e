package plan_test

import (
	"fmt"
	"log"

	"github.com/agentdecode/agentdecode/plan"
)

func ExampleDecode() {
	const reply = `Here is the plan:

optional_complex_plan:
  optional_doc_ids: docid-7, docid-9
  goals:
    - goal_sequence_id: Step-1
      goal: Compare the reports: costs first
`
	p, report, err := plan.Decode(reply)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Complex.DocIDs, p.Complex.Goals[0].Text)
	for _, repair := range report.Repairs {
		fmt.Printf("line %d: %s\n", repair.Line, repair.Message)
	}
	// Output:
	// [docid-7 docid-9] Compare the reports: costs first
	// line 1: set aside prose around the data
	// line 7: read a colon as part of the text
}

func ExamplePlan_Waves() {
	p := plan.Plan{Complex: &plan.Complex{Goals: []plan.Goal{
		{ID: "flight", Text: "Find a flight"},
		{ID: "hotel", Text: "Find a hotel"},
		{ID: "total", Text: "Add up the cost", DependsOn: []string{"flight", "hotel"}},
	}}}
	for i, wave := range p.Waves() {
		for _, goal := range wave {
			fmt.Println(i, goal.Text)
		}
	}
	// Output:
	// 0 Find a flight
	// 0 Find a hotel
	// 1 Add up the cost
}
