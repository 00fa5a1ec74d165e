package toolcall

import (
	"cmp"
	"errors"
	"strings"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/calls"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/fit/bind"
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
		Policy: forTool,
		Review: func(call *tree.Node, binder *bind.Binder) { r.call(call, diag.Path{argumentsStep}, binder) },
	}
	call, report, err := into[Call](raw.Arguments, format, options)
	if err != nil {
		return Call{}, report, aboutCall(err)
	}
	call.ID = raw.ID
	return r.handOver([]Call{call})[0], report, nil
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
		within, inArguments := strings.CutPrefix(p.Path, calls.ArgumentsKey)
		p.Path, p.Hint = "", cmp.Or(jsonHints[p.Code], p.Hint)
		if inArguments {
			p.Path = strings.TrimPrefix(within, ".")
		}
	}
	return err
}
