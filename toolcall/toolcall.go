// Package toolcall decodes the reply of a Thalabus AgentToolPreparer: OK, or an
// ordered batch of tool calls. It also reads the call syntaxes that open models
// were trained on, and can check calls against a [Catalog]. It runs no tool unless
// asked to.
package toolcall

import (
	"errors"
	"slices"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/calls"
	"github.com/agentdecode/agentdecode/internal/pipeline"
)

// Decode reads a tool preparer's reply, with any tool names and arguments. A rule
// given with [decode.Check] takes a Result, and its paths start at tool_call.
func Decode(reply string, options ...decode.Option) (Result, decode.Report, error) {
	return read(reply, options, func(c *pipeline.Config) { c.Format = calls.AnyTools.Read })
}

// read decodes a reply with the option that sets its format.
func read(reply string, options []decode.Option, format decode.Option) (Result, decode.Report, error) {
	b, report, err := decode.Into[batch](reply, append(slices.Clip(options), format, asResult)...)
	if err != nil {
		return Result{}, report, err
	}
	return b.result(), report, nil
}

// asResult is the last option. It shows the rules of earlier ones a Result in place
// of the batch.
func asResult(c *pipeline.Config) {
	if c.Contract != nil {
		c.Err = errors.New("the Schema option does not apply to tool calls: use a Catalog")
	}
	for i, check := range c.Checks {
		c.Checks[i] = func(pointer any) []diag.Problem {
			result := pointer.(*batch).result()
			return check(&result)
		}
	}
}
