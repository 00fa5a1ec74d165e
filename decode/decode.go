// Package decode turns the text that a language model writes into typed, validated
// Go values. It recovers every reply that has one reading, reports each repair, and
// refuses the rest rather than guess.
//
// # Struct tags
//
// A field's key comes from its yaml tag, else its json tag, else its Go name. The
// key must be present unless the field is a pointer or is tagged omitempty or
// omitzero. Rules in a validate tag, as go-playground/validator defines them, apply
// at every depth; a type adds its own by implementing [Checker]. A field that is
// left out or null answers only to rules about presence, such as required_with.
// A decode tag holds these options, separated by commas:
//
//	alias=a b   other keys that mean this field
//	optional    the key may be left out, though it is always written
//	split       a list of strings may also come as comma-separated text
//	joined      a list of strings is written as comma-separated text
//	ignore=a b  on a field named _: keys to set aside instead of refusing
//
// Every function is safe for concurrent use. A refusal is an [*Error]; any other
// error is a mistake in the Go type or the options.
package decode

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/fit/gotype"
	"github.com/agentdecode/agentdecode/internal/pipeline"
	"github.com/agentdecode/agentdecode/internal/shape"
)

// Into decodes a model's reply as a T. Use [Value] or any for untyped data; in an
// any, numbers are [encoding/json.Number]. On an error the value is zero.
func Into[T any](reply string, options ...Option) (T, Report, error) {
	var value T
	report, err := run(reply, &value, options, func(c *pipeline.Config, v reflect.Value, s *shape.Shape, log *diag.Log) {
		c.Run(reply, v, s, log)
	})
	return value, report, err
}

// Validate applies to a value built by hand the rules that [Into] applies to a
// decoded one. Of the options, only [Check] has an effect.
func Validate[T any](value T, options ...Option) error {
	config, want, err := prepare(reflect.TypeFor[T](), options)
	if err != nil {
		return err
	}
	var log diag.Log
	config.Validate(reflect.ValueOf(&value).Elem(), want, &log)
	return cmp.Or(config.Err, newError("", &log))
}

// A stage fills a zero value of the given shape, and logs what it finds.
type stage func(*pipeline.Config, reflect.Value, *shape.Shape, *diag.Log)

// run has a stage of the pipeline fill what target points to, and reports on it.
func run(reply string, target any, options []Option, fill stage) (Report, error) {
	pointer := reflect.ValueOf(target)
	if pointer.Kind() != reflect.Pointer || pointer.IsNil() {
		return Report{}, errors.New("decode: the target must be a pointer that is not nil")
	}
	v := pointer.Elem()
	v.SetZero()
	config, want, err := prepare(v.Type(), options)
	if err != nil {
		return Report{}, err
	}
	var log diag.Log
	fill(config, v, want, &log)
	if err = cmp.Or(config.Err, newError(reply, &log)); err != nil {
		v.SetZero()
	}
	return newReport(reply, &log), err
}

func prepare(t reflect.Type, options []Option) (*pipeline.Config, *shape.Shape, error) {
	config := newConfig(options)
	want, err := gotype.Of(t)
	if err = errors.Join(err, config.Err); err != nil {
		return nil, nil, fmt.Errorf("decode: %w", err)
	}
	return config, want, nil
}

// A Decoder decodes replies in one format, such as a catalog of tools.
type Decoder[T any] interface {
	Decode(reply string, options ...Option) (T, Report, error)
}

// A Func is a function such as Into[T] or plan.Decode, as a [Decoder].
type Func[T any] func(reply string, options ...Option) (T, Report, error)

// Decode calls f.
func (f Func[T]) Decode(reply string, options ...Option) (T, Report, error) {
	return f(reply, options...)
}
