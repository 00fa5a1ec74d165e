package toolcall

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"regexp"
	"strconv"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/internal/describe/contract"
	"github.com/agentdecode/agentdecode/internal/describe/export"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/calls"
	"github.com/agentdecode/agentdecode/internal/fit/bind"
	"github.com/agentdecode/agentdecode/internal/fit/gotype"
	"github.com/agentdecode/agentdecode/internal/opaque"
	"github.com/agentdecode/agentdecode/internal/pipeline"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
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
	for _, option := range rules {
		if alone := pipeline.New(option); option != nil && alone.Types == gotype.Standard {
			return nil, nil, cmp.Or(alone.Err, errors.New("it takes no option but decode.Rules"))
		}
	}
	s, err := pipeline.New(rules...).Types.Of(t)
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

func (t Tool) contract() *contract.Contract { return opaque.Open(t.schema) }

var argumentsPath = diag.Path{}.Key(calls.ArgumentsKey)

// check checks fitted arguments against the tool's schema, or else by filling its Go type.
// It returns that value, if it has one, for the function to take.
func (t *Tool) check(arguments *tree.Node, binder *bind.Binder) *tree.Filled {
	if t.shape == nil {
		t.contract().Check(arguments, argumentsPath, binder.Log)
		return nil
	}
	v := binder.Make(arguments, t.shape, argumentsPath)
	if t.run == nil {
		return nil
	}
	return &tree.Filled{Rules: t.shape, Pointer: v.Addr().Interface()}
}

func (t Tool) compiled() calls.Tool {
	return calls.Tool{
		Name: t.label, Qualified: t.qualified(), Portable: t.portable, Namespace: t.namespace.name,
		Arguments: cmp.Or(t.shape, t.contract().Shape()),
	}
}

// A namespace is a named group of tools, as in OpenAI's Responses API. Two of them may
// each have a tool of the same name.
type namespace struct{ name, description string }

func (t Tool) qualified() string { return calls.Qualify(t.namespace.name, t.name) }

// maxPortable is the length of the longest name that every provider takes.
const maxPortable = 64

// unportable matches what some provider refuses in a name: any other character, and a
// start that is neither a letter nor an underscore.
var unportable = regexp.MustCompile(`[^\w-]|^[\d-]`)

func isPortable(name string) bool { return len(name) <= maxPortable && !unportable.MatchString(name) }

// assignNames sets the label and the portable name of each tool. Their qualified names differ.
func assignNames(tools []Tool) {
	uses := make(map[string]int, len(tools))
	for _, tool := range tools {
		uses[tool.name]++
		if tool.qualified() != tool.name {
			uses[tool.qualified()]++
		}
	}
	for i := range tools {
		t := &tools[i]
		t.label = t.name
		if uses[t.name] > 1 {
			t.label = t.qualified()
		}
		t.portable = portableName(t.label, uses)
	}
}

// portableName returns name if every provider takes it, and otherwise a like one that
// is not yet in use.
func portableName(name string, uses map[string]int) string {
	if isPortable(name) {
		return name
	}
	base := unportable.ReplaceAllLiteralString(name, "_")
	base = base[:min(len(base), maxPortable)]
	portable := base
	for uses[portable] > 0 {
		uses[base]++
		suffix := "_" + strconv.Itoa(uses[base])
		portable = base[:min(len(base), maxPortable-len(suffix))] + suffix
	}
	uses[portable]++
	return portable
}
