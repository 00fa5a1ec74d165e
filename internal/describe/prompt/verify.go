package prompt

import (
	"cmp"
	"reflect"

	"github.com/agentdecode/agentdecode/internal/describe/contract"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/fit/gotype"
	"github.com/agentdecode/agentdecode/internal/pipeline"
)

// Verify decodes an example in strict mode, against the contract and into the Go
// type that it comes from, and returns the first problem or nil.
func Verify(example string, c *contract.Contract) *diag.Problem {
	t := cmp.Or(c.GoType(), reflect.TypeFor[any]())
	want, _ := gotype.Of(t) // the contract was made from its shape
	config := pipeline.Config{
		Limits:   syntax.DefaultLimits,
		Refuses:  []func(diag.RepairCode) bool{func(diag.RepairCode) bool { return true }},
		Contract: c,
		Want:     want,
	}
	var log diag.Log
	if config.Run(&diag.Source{Text: example}, reflect.New(t).Elem(), &log); log.Failed() {
		return &log.Problems[0]
	}
	return nil
}
