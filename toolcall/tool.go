package toolcall

import (
	"cmp"
	"context"
	"errors"
	"reflect"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/internal/describe/export"
	"github.com/agentdecode/agentdecode/internal/find/calls"
	"github.com/agentdecode/agentdecode/internal/fit/gotype"
	"github.com/agentdecode/agentdecode/internal/opaque"
	"github.com/agentdecode/agentdecode/internal/pipeline"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/schema"
)

// A Tool is one entry of a [Catalog]. Make one with [Func], or take those of a
// parsed catalog.
type Tool struct {
	name, description string
	namespace         namespace
	schema            *schema.Schema
	err               error // why it cannot be used

	// A catalog gives it two more names, which no other of its tools has.

	label    string // for people and prompts: the name, or namespace.name if the name is shared
	portable string // for providers, which allow few characters and may lack namespaces

	// The rest is set only for a Go function.

	shape *shape.Shape
	run   func(context.Context, decode.Value) (any, error)
}

// Func returns the tool that fn serves. The struct A gives its arguments, with
// their schema and rules. For a tool that is run elsewhere, fn may be nil:
//
//	toolcall.Func[SearchArgs, any]("WebSearch", "Search the web.", nil)
//
// The one option that it takes is [decode.Rules], for the validate tags of A.
func Func[A, R any](name, description string, fn func(context.Context, A) (R, error), rules ...decode.Option) Tool {
	t := Tool{name: name, description: description}
	t.schema, t.shape, t.err = describeArguments(reflect.TypeFor[A](), rules)
	if fn != nil {
		t.run = func(ctx context.Context, arguments decode.Value) (any, error) {
			if args, ok := opaque.Open(arguments).Take(t.shape).(*A); ok { // which decoding filled and checked
				return fn(ctx, *args)
			}
			var args A
			if _, err := arguments.Decode(&args, rules...); err != nil {
				return nil, err
			}
			return fn(ctx, args)
		}
	}
	return t
}

func describeArguments(t reflect.Type, rules []decode.Option) (*schema.Schema, *shape.Shape, error) {
	var given pipeline.Config
	for _, option := range rules {
		if option != nil {
			option(&given)
		}
	}
	if !reflect.DeepEqual(given, pipeline.Config{Types: given.Types}) {
		return nil, nil, cmp.Or(given.Err, errors.New("it takes no option but decode.Rules"))
	}
	s, err := cmp.Or(given.Types, gotype.Standard).Of(t)
	if err != nil {
		return nil, nil, err
	}
	if !s.IsMapping() || s.Nullable {
		return nil, nil, errors.New("its arguments must be a struct or a map")
	}
	c, err := export.Contract(t, s)
	return opaque.New[schema.Schema](c), s, err
}

// Name returns the name by which a model calls the tool.
func (t Tool) Name() string { return t.name }

// Namespace returns the namespace in which a provider's list had the tool, or "".
func (t Tool) Namespace() string { return t.namespace.name }

// Description returns what a model is told about the tool.
func (t Tool) Description() string { return t.description }

// Arguments returns the schema of the tool's arguments. Its Unchecked method lists
// the keywords of a parsed tool that cannot be enforced.
func (t Tool) Arguments() *schema.Schema { return t.schema }

func (t Tool) compiled() calls.Tool {
	return calls.Tool{
		Name: t.label, Aliases: []string{t.qualified(), t.portable}, Namespace: t.namespace.name,
		Arguments: cmp.Or(t.shape, t.contract().Shape()),
	}
}
