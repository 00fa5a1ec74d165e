package prompt

import (
	"cmp"
	"reflect"

	"github.com/agentdecode/agentdecode/internal/describe/contract"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/pipeline"
	"github.com/agentdecode/agentdecode/internal/shape"
)

// Verify decodes an example in strict mode, against the contract and into the Go
// type that it comes from, and returns the first problem or nil.
func Verify(example string, c *contract.Contract) *diag.Problem {
	t, want := c.GoType()
	config := pipeline.New(pipeline.Setting(func(config *pipeline.Config) {
		config.Contract, config.Want = c, cmp.Or(want, shape.Untyped)
		config.Refuses = append(config.Refuses, func(diag.RepairCode) bool { return true })
	}))
	if log := config.Run(&diag.Source{Text: example}, reflect.New(cmp.Or(t, reflect.TypeFor[any]())).Elem()); log.Failed() {
		return &log.Problems[0]
	}
	return nil
}
