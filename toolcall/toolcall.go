// Package toolcall decodes a model's tool calls and checks them against a [Catalog]:
// native calls as a provider's API hands them over, chat turns with calls in their text,
// and the reply of a Thalabus AgentToolPreparer, which is OK or an ordered batch. It reads
// the call syntaxes that open models were trained on.
//
// A call is returned only if it has one reading and meets its tool's schema. A batch is
// all or nothing. No tool is run except by [Catalog.Run] and [Catalog.Respond].
package toolcall

import (
	"errors"
	"slices"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/internal/find/calls"
	"github.com/agentdecode/agentdecode/internal/fit/align"
	"github.com/agentdecode/agentdecode/internal/fit/bind"
	"github.com/agentdecode/agentdecode/internal/pipeline"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// Decode reads a tool preparer's reply, with any tool names and arguments. A rule
// given with [decode.Check] takes a Result, and its paths start at tool_call.
func Decode(reply string, options ...decode.Option) (Result, decode.Report, error) {
	return decodeBatch(reply, anyTools, options)
}

var (
	forTool  = align.Policy{ForTool: true}
	anyTools = formatOf(calls.AnyTools, nil)
)

// formatOf returns the format of a reply that calls the tools.
func formatOf(tools *calls.Tools, review func(*tree.Node, *bind.Binder)) *pipeline.Format {
	return &pipeline.Format{Find: tools.Find, Shape: tools.Shape(), Policy: forTool, Review: review, Result: resultOf}
}

func resultOf(pointer any) any {
	result := pointer.(*batch).result()
	return &result
}

func decodeBatch(reply string, format *pipeline.Format, options []decode.Option) (Result, decode.Report, error) {
	b, report, err := into[batch](reply, format, options)
	if err != nil {
		return Result{}, report, err
	}
	return b.result(), report, nil
}

// into is [decode.Into] for a text in a format of tool calls.
func into[T any](text string, format *pipeline.Format, options []decode.Option) (T, decode.Report, error) {
	inFormat := func(c *pipeline.Config) {
		c.Format = format
		if c.Contract != nil {
			c.Err = errors.New("the Schema option does not apply to tool calls: use a Catalog")
		}
	}
	return decode.Into[T](text, append(slices.Clip(options), inFormat)...)
}
