package plan

import (
	"sync"

	"github.com/agentdecode/agentdecode/schema"
)

const example = `
optional_complex_plan:
  goals:
    - goal_sequence_id: Step-1
      goal: Find a recipe
      dependent_on_sequence_ids: []
    - goal_sequence_id: Step-2
      goal: List what to buy
      dependent_on_sequence_ids:
        - Step-1
`

var compiled = sync.OnceValue(func() *schema.Schema { return must(must(schema.For[Plan]()).WithExample(example)) })

// must is for steps in which no input is involved, and which the tests take.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Schema returns the JSON Schema of a plan. It cannot express that goal ids are
// unique and that dependencies exist and form no cycle; [Decode] checks those too.
func Schema() *schema.Schema { return compiled() }
