package agentdef_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/agentdecode/agentdecode/agentdef"
)

func Example() {
	var env agentdef.Environment
	if err := env.LoadFiles("../testdata/agents/shared.yaml", "../testdata/agents/desk.yaml"); err != nil {
		log.Fatal(err)
	}
	desk, _ := env.Resolve("desk")
	for _, subagent := range desk.Subagents {
		if subagent.External != nil {
			fmt.Println(subagent.Name, "is the class", subagent.External.Class)
		} else {
			fmt.Println(subagent.Name, "is the agent", subagent.Agent)
		}
	}
	// Output:
	// money_back is the agent refunds
	// courier is the class shop.remote.CourierSetup
}

func ExampleError() {
	var env agentdef.Environment
	err := env.Load("team.yaml", `
agents:
  - name: writer
    subagents: [{name: review, agent: critic}]
  - name: critic
    subagents: [{name: rewrite, agent: writer}]
`)
	var refusal *agentdef.Error
	if errors.As(err, &refusal) {
		for _, p := range refusal.Err.Problems {
			fmt.Printf("%s:%d:%d: %s\n%s\n", refusal.File, p.Line, p.Column, p.Message, p.Hint)
		}
	}
	// Output:
	// team.yaml:6:40: the agents form a cycle: writer -> critic -> writer (through review, rewrite)
	// remove one of these sub-agents
}

func ExampleEnvironment_Catalog() {
	var env agentdef.Environment
	if err := env.LoadFiles("../testdata/agents/shared.yaml", "../testdata/agents/desk.yaml"); err != nil {
		log.Fatal(err)
	}
	catalog, err := env.Catalog("desk", "brain")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(catalog.Names())

	_, _, err = catalog.Decode(`
tool_call:
  - fname: _subagent_money_back
    arguments: {order: A-17}
`)
	fmt.Println(err)
	// Output:
	// [_subagent_money_back _subagent_courier]
	// 4:5: tool_call[0].arguments.cents: the key "cents" is missing (invalid)
}
