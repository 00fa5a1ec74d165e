package toolcall

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/calls"
)

// Run calls the Go function that serves the call's tool, with the arguments decoded
// into its type, and returns what that returns. Arguments that did not come straight
// from this tool's decoding are checked first.
func (c *Catalog) Run(ctx context.Context, call Call) (any, error) {
	tool, err := c.served(ctx, call)
	if err != nil {
		return nil, err
	}
	return tool.run(ctx, call.arguments())
}

// served returns the tool of a call, if it can be run now.
func (c *Catalog) served(ctx context.Context, call Call) (*Tool, error) {
	at := c.index(call.Namespace, call.Name)
	switch {
	case at < 0:
		return nil, c.unknown(calls.Qualify(call.Namespace, call.Name))
	case c.tools[at].run == nil:
		return nil, fmt.Errorf("toolcall: no Go function serves the tool %s", diag.Quote(call.Name))
	}
	return &c.tools[at], ctx.Err()
}

// A Response is what to send back to a model for one call.
type Response struct {
	Content string        // the tool's result, as JSON unless it is a string; or what went wrong
	Err     error         // the refusal of the call or the tool's own error, if Content tells of one
	Report  decode.Report // the repairs that the call needed
}

// Respond is [Catalog.DecodeCall] and [Catalog.Run] in one, for a tool loop. A mistake in
// the call, and the text of the tool's error, go into the response for the model to act
// on. The error is for what should end the loop: the finish reason says that the turn was
// cut off or blocked, the context is done, or the program is at fault.
func (c *Catalog) Respond(ctx context.Context, raw RawCall, options ...decode.Option) (Response, error) {
	call, report, err := c.DecodeCall(raw, options...)
	if err != nil {
		return feedback(err, report)
	}
	tool, err := c.served(ctx, call)
	if err != nil {
		return Response{}, err
	}
	result, err := tool.run(ctx, call.Arguments)
	switch {
	case err != nil && ctx.Err() != nil:
		return Response{}, err
	case err != nil:
		//nolint:nilerr // the tool's error goes to the model
		return Response{Content: "The tool failed: " + err.Error(), Err: err, Report: report}, nil
	}
	content, err := textOrJSON(result)
	if err != nil {
		return Response{}, fmt.Errorf("toolcall: the result of the tool %s: %w", diag.Quote(call.Name), err)
	}
	return Response{Content: content, Report: report}, nil
}

// feedback returns the response to a refused call, or err if the model cannot correct that.
func feedback(err error, report decode.Report) (Response, error) {
	var refusal *decode.Error
	if !errors.As(err, &refusal) || refusal.Is(decode.ErrBlocked) || refusal.Problems[0].Code == decode.ProblemCutOff {
		return Response{}, err
	}
	return Response{Content: refusal.Feedback(), Err: err, Report: report}, nil
}

func textOrJSON(value any) (string, error) {
	if text, ok := value.(string); ok {
		return text, nil
	}
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false) // a model reads it, not a browser
	err := encoder.Encode(value)
	return strings.TrimSuffix(b.String(), "\n"), err
}
