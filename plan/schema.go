package plan

import (
	"sync"

	"github.com/agentdecode/agentdecode/schema"
)

const example = `
optional_complex_plan:
  goals:
    - goal_sequence_id: Step-1
      goal: Look up tomorrow's weather in Lisbon
      dependent_on_sequence_ids: []
    - goal_sequence_id: Step-2
      goal: Suggest what to pack for that weather
      dependent_on_sequence_ids:
        - Step-1
`

var compiled = sync.OnceValue(func() *schema.Schema {
	s, err := schema.For[Plan]()
	if err == nil {
		s, err = s.WithExample(example)
	}
	if err != nil {
		panic(err) // no input is involved, and the tests come here
	}
	return s
})

// Schema returns the JSON Schema of a plan. It cannot express that goal ids are
// unique and that dependencies exist and form no cycle; [Decode] checks those too.
func Schema() *schema.Schema { return compiled() }

// Prompt returns the format instructions for a planner, with an example.
func Prompt() string { return Schema().Prompt() }
