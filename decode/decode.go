// Package decode turns the text that a language model writes into typed, validated
// Go values. It recovers every reply that has one reading, reports each repair, and
// refuses the rest rather than guess.
//
// # Go types
//
// A field's key comes from its yaml tag, else its json tag, else its Go name. The
// key must be present unless the field is a pointer, has a default or is tagged
// omitempty or omitzero. These hold at every depth, and in the type's schema:
//
//	validate:"min=1"         rules as go-playground/validator defines them; see also [Rules]
//	jsonschema:"maximum=9"   constraints as invopop/jsonschema defines them, or a description
//	default:"10"             the value of a key that is left out
//	func (T) Enum() []T      the only values that a T may have
//	func (T) Check() …       rules that tags cannot express; see [Checker]
//	[OneOf]                  one of several structs, told apart by a key
//
// A field that is left out or null answers only to rules about presence, such as
// required_with. A decode tag holds these options, separated by commas:
//
//	alias=a b   other keys that mean this field
//	optional    the key may be left out, though it is always written
//	split       a list of strings may also come as comma-separated text
//	joined      a list of strings is written as comma-separated text
//
// On a field named _, it speaks of the struct:
//
//	ignore=a b  keys to set aside instead of refusing
//	opaque      its fields do not describe what its unmarshal method reads
//	fields      its unmarshal methods are for other libraries, and are not called
//
// At the first use of a struct with an unmarshal method, unless it is tagged opaque, that
// method is tried on a few small mappings to learn its defaults. A panic there is recovered.
//
// Every function is safe for concurrent use. A refusal is an [*Error]; any other
// error is a mistake in the Go type or the options.
package decode

import (
	"fmt"
	"reflect"
	"sync"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/pipeline"
)

// Into decodes a model's reply as a T. Use [Value] or any for untyped data; in an
// any, numbers are [encoding/json.Number]. On an error the value is zero.
func Into[T any](reply string, options ...Option) (T, Report, error) {
	var value T
	config, err := prepare(reflect.TypeFor[T](), options)
	if err != nil {
		return value, Report{}, err
	}
	source, v := &diag.Source{Text: reply}, reflect.ValueOf(&value).Elem()
	log := config.Run(source, v)
	report, err := conclude(v, source, &log)
	return value, report, err
}

// Validate applies to a value built by hand the rules that [Into] applies to a
// decoded one. Of the options, only [Check] and [Rules] have an effect.
func Validate[T any](value T, options ...Option) error {
	config, err := prepare(reflect.TypeFor[T](), options)
	if err != nil {
		return err
	}
	log := config.Validate(reflect.ValueOf(&value).Elem())
	return newError(&diag.Source{}, &log)
}

// conclude reports on the decoding of v, and leaves v zero if that was refused.
func conclude(v reflect.Value, source *diag.Source, log *diag.Log) (Report, error) {
	if log.Failed() {
		v.SetZero()
	}
	return newReport(source, log), newError(source, log)
}

// plainConfigs holds, by reflect.Type, the settings for decoding with no options.
var plainConfigs sync.Map

// prepare returns the settings for decoding a t, or the mistakes in that and in the options.
// Without options they are shared, and must not be changed.
func prepare(t reflect.Type, options []Option) (*pipeline.Config, error) {
	if len(options) == 0 {
		if config, ok := plainConfigs.Load(t); ok {
			return config.(*pipeline.Config), nil
		}
	}
	config := pipeline.New(options...)
	if err := config.Target(t); err != nil {
		return nil, fmt.Errorf("decode: %w", err)
	}
	if len(options) == 0 {
		plainConfigs.Store(t, config)
	}
	return config, nil
}

// A Decoder decodes replies in one format, such as a Go type from [New] or a catalog of tools.
type Decoder[T any] interface {
	Decode(reply string, options ...Option) (T, Report, error)
}

// A Func is a function such as plan.Decode, as a [Decoder].
type Func[T any] func(reply string, options ...Option) (T, Report, error)

// Decode calls f.
func (f Func[T]) Decode(reply string, options ...Option) (T, Report, error) {
	return f(reply, options...)
}
