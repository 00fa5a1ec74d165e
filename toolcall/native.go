package toolcall

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/calls"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/fit/align"
	"github.com/agentdecode/agentdecode/internal/pipeline"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A RawCall is a call as a provider's API hands it over.
type RawCall struct {
	ID        string
	Namespace string // empty, unless the API names one
	Name      string
	Arguments string // meant to be a JSON object
}

// DecodeCall repairs and checks one native call. Places and paths refer to its arguments,
// and the Feedback of a refusal is worded as the tool's result.
//
// Pass on the finish reason of the turn, or else the status of the call. Without one,
// empty arguments are refused as not yet written, unless the tool takes none. A rule
// given with [decode.Check] takes a Call without its id, and its paths start at arguments.
func (c *Catalog) DecodeCall(raw RawCall, options ...decode.Option) (Call, decode.Report, error) {
	r := c.newReview()
	format := &pipeline.Format{
		Find: func(reader *syntax.Reader, _ *shape.Shape, _ locate.Same, log *diag.Log) *tree.Node {
			return r.compiled.FindCall(raw.Namespace, raw.Name, reader, log)
		},
		Shape:  r.compiled.CallShape(),
		Mode:   align.Arguments,
		Review: func(call *tree.Node, job *pipeline.Job) { r.call(call, diag.Path{argumentsStep}, job) },
	}
	call, report, err := decode.Into[Call](raw.Arguments, append(slices.Clip(options), using(format))...)
	if err != nil {
		return Call{}, report, aboutCall(err)
	}
	call.ID = raw.ID
	decoded := []Call{call}
	r.handOver(decoded)
	return decoded[0], report, nil
}

const writeJSON = "write the arguments as one JSON object"

// jsonHints replace the hints that advise on writing YAML.
var jsonHints = map[string]string{
	decode.ProblemAmbiguousEscape: `write every backslash of the text as \\`,
	decode.ProblemAmbiguousText:   writeJSON,
	decode.ProblemAmbiguousPlace:  writeJSON,
	decode.ProblemMissingColon:    writeJSON,
	decode.ProblemUnexpectedText:  writeJSON,
	decode.ProblemBadYAML:         writeJSON,
	decode.ProblemRefusedRepair:   writeJSON,
}

// aboutCall words a refusal for a model that wrote only a name and JSON arguments.
func aboutCall(err error) error {
	var refusal *decode.Error
	if !errors.As(err, &refusal) {
		return err
	}
	refusal.OfCall = true
	for i := range refusal.Problems {
		p := &refusal.Problems[i]
		if within, ok := strings.CutPrefix(p.Path, calls.ArgumentsKey); ok {
			p.Path = strings.TrimPrefix(within, ".")
		} else {
			p.Path = ""
		}
		if hint, ok := jsonHints[p.Code]; ok {
			p.Hint = hint
		}
	}
	return err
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
		var refusal *decode.Error
		if !errors.As(err, &refusal) || refusal.Is(decode.ErrBlocked) || refusal.Problems[0].Code == decode.ProblemCutOff {
			return Response{}, err
		}
		return Response{Content: refusal.Feedback(), Err: err, Report: report}, nil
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
		return Response{Content: "The tool failed: " + err.Error(), Err: err, Report: report}, nil //nolint:nilerr // it goes to the model
	}
	content, err := textOrJSON(result)
	if err != nil {
		return Response{}, fmt.Errorf("toolcall: the result of the tool %s: %w", diag.Quote(call.Name), err)
	}
	return Response{Content: content, Report: report}, nil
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
