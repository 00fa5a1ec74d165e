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
	"slices"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/fit/gotype"
	"github.com/agentdecode/agentdecode/internal/pipeline"
)

// Into decodes a model's reply as a T. Use [Value] or any for untyped data; in an
// any, numbers are [encoding/json.Number]. On an error the value is zero.
func Into[T any](reply string, options ...Option) (T, Report, error) {
	var value T
	source := &diag.Source{Text: reply}
	report, err := run(source, &value, options, func(c *pipeline.Config, v reflect.Value, log *diag.Log) { c.Run(source, v, log) })
	return value, report, err
}

// Validate applies to a value built by hand the rules that [Into] applies to a
// decoded one. Of the options, only [Check] has an effect.
func Validate[T any](value T, options ...Option) error {
	config, err := prepare(reflect.TypeFor[T](), options)
	if err != nil {
		return err
	}
	var log diag.Log
	config.Validate(reflect.ValueOf(&value).Elem(), &log)
	return cmp.Or(config.Err, newError(&diag.Source{}, &log))
}

// A stage fills a zero value, and logs what it finds.
type stage func(*pipeline.Config, reflect.Value, *diag.Log)

// run has a stage of the pipeline fill what target points to, and reports on it.
func run(source *diag.Source, target any, options []Option, fill stage) (Report, error) {
	pointer := reflect.ValueOf(target)
	if pointer.Kind() != reflect.Pointer || pointer.IsNil() {
		return Report{}, errors.New("decode: the target must be a pointer that is not nil")
	}
	v := pointer.Elem()
	v.SetZero()
	config, err := prepare(v.Type(), options)
	if err != nil {
		return Report{}, err
	}
	var log diag.Log
	fill(config, v, &log)
	if err = cmp.Or(config.Err, newError(source, &log)); err != nil {
		v.SetZero()
	}
	return newReport(source, &log), err
}

func prepare(t reflect.Type, options []Option) (*pipeline.Config, error) {
	config := newConfig(options)
	want, err := gotype.Of(t)
	if err = errors.Join(err, config.Err); err != nil {
		return nil, fmt.Errorf("decode: %w", err)
	}
	config.Want = want
	return config, nil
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

// configOf returns the settings with which a decoder decodes, which hold its format
// and its shape. It is nil for a decoder that does not pass its options on.
func configOf[T any](decoder Decoder[T], options []Option) (config *pipeline.Config) {
	_, _, _ = decoder.Decode("", append(slices.Clip(options), func(c *pipeline.Config) { config = c })...)
	if config == nil || config.Want == nil {
		return nil
	}
	return config
}
