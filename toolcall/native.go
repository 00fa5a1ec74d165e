package toolcall

import (
	"errors"
	"reflect"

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
	call, report, err := into[Call](raw.Arguments, options, pipeline.Format{
		Find: func(reader *syntax.Reader, _ *shape.Shape, _ locate.Same, log *diag.Log) *tree.Node {
			return c.known().FindCall(raw.Namespace, raw.Name, reader, log)
		},
		Shape: c.known().CallShape(),
		Fill: func(v reflect.Value, root *tree.Node, binder *bind.Binder) {
			c.fillCall(v.Addr().Interface().(*Call), root, binder)
		},
		Reword: rewordForCall,
	})
	if err == nil {
		call.ID = raw.ID
	} else if refusal := (*decode.Error)(nil); errors.As(err, &refusal) {
		refusal.OfCall = true
	}
	return call, report, err
}

// rewordForCall words a problem for a model that wrote only JSON arguments: its path starts
// within them, and its hint does not advise on YAML.
func rewordForCall(p *diag.Problem) {
	if len(p.Path) > 0 && p.Path[0].Key == calls.ArgumentsKey {
		p.Path = p.Path[1:]
	} else {
		p.Path = nil
	}
	switch p.Code {
	case diag.AmbiguousEscape:
		p.Hint = `write every backslash of the text as \\`
	case diag.AmbiguousText, diag.AmbiguousPlace, diag.MissingColon, diag.UnexpectedText, diag.BadYAML, diag.RefusedRepair:
		p.Hint = "write the arguments as one JSON object"
	}
}
