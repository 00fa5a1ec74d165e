package decode

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/go-playground/validator/v10"

	"github.com/agentdecode/agentdecode/internal/describe/export"
	"github.com/agentdecode/agentdecode/internal/fit/gotype"
	"github.com/agentdecode/agentdecode/internal/opaque"
	"github.com/agentdecode/agentdecode/internal/pipeline"
	"github.com/agentdecode/agentdecode/schema"
)

// A Typed is the [Decoder] of a Go type, with its prompt and its schema. Make one
// with [New]. It is safe for concurrent use.
type Typed[T any] struct {
	options []Option
	schema  *schema.Schema
}

// New returns the decoder of replies into a T under the options. It fails for a
// mistake in the type or the options, so that none is left to show at the first reply.
func New[T any](options ...Option) (*Typed[T], error) {
	t := reflect.TypeFor[T]()
	config, err := prepare(t, options)
	if err != nil {
		return nil, err
	}
	described := config.Contract
	if described == nil {
		if described, err = export.Contract(t, config.Want); err != nil {
			return nil, fmt.Errorf("decode: %w", err)
		}
	}
	return &Typed[T]{options: slices.Clip(slices.Clone(options)), schema: opaque.New[schema.Schema](described)}, nil
}

// Decode is [Into] with the options of [New], and then these.
func (d *Typed[T]) Decode(reply string, options ...Option) (T, Report, error) {
	return Into[T](reply, append(d.options, options...)...)
}

// Schema returns the schema of T, or the one that the option [Schema] gave.
func (d *Typed[T]) Schema() *schema.Schema { return d.schema }

// Prompt returns the format instructions for a reply, as [schema.Schema.Prompt] does.
func (d *Typed[T]) Prompt() string { return d.schema.Prompt() }

// JSONPrompt is [Typed.Prompt] for a reply in JSON.
func (d *Typed[T]) JSONPrompt() string { return d.schema.JSONPrompt() }

// Rules gives the rules of your own that validate tags may name, as the validator's
// RegisterValidation does. One may take the place of a rule of the validator. Give them
// all in one option, and make that once: it holds what was learnt about the types.
func Rules(byName map[string]validator.Func) Option {
	for name, rule := range byName {
		if rule == nil {
			return failing(fmt.Errorf("the rule %q given to Rules is nil", name))
		}
	}
	types := &gotype.Compiler{Rules: maps.Clone(byName)}
	return pipeline.Setting(func(c *pipeline.Config) { c.Types = types })
}
