package gotype

import (
	"encoding/json"
	"errors"
	"reflect"
	"runtime"

	"github.com/agentdecode/agentdecode/internal/fit/bind"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// What an unmarshal method does shows in no declaration, so it is tried on small mappings.
// Each trial has a new value, and a panic in it counts as an error of the method.

// samples holds a value of each kind. The text also reads as a number and as a duration.
var samples = map[shape.Kind]tree.Node{
	shape.Bool:    {Kind: tree.Bool, Text: "false"},
	shape.Integer: {Kind: tree.Number, Text: "0"},
	shape.Number:  {Kind: tree.Number, Text: "0"},
	shape.String:  {Kind: tree.String, Text: "0"},
	shape.List:    {Kind: tree.List},
	shape.Object:  {Kind: tree.Map},
}

// try has a new value of the type of s read a mapping of the entries.
func try(s *shape.Shape, entries ...*tree.Node) (reflect.Value, error) {
	// A method may itself use package decode on a type that holds this one, and so come
	// back here without end. Only the depth of the stack tells that from another goroutine.
	const deepest = 4000
	pointer := reflect.New(s.Type)
	if runtime.Callers(deepest, make([]uintptr, 1)) > 0 {
		return pointer.Elem(), errors.New("the trial needs its own result")
	}
	return pointer.Elem(), bind.Unmarshal(pointer.Interface(), &tree.Node{Kind: tree.Map, Kids: entries}, s.Via)
}

// followsKey reports whether the method of s sets a scalar field to what stands under the key.
func followsKey(s *shape.Shape, field reflect.StructField, key string) bool {
	plain := &shape.Shape{Kind: scalarKind(field.Type)}
	texts := []string{"1", "2"}
	switch plain.Kind {
	case shape.Any:
		return false
	case shape.Bool:
		texts = []string{"true", "false"}
	default:
	}
	for _, text := range texts {
		v, _ := try(s, &tree.Node{Kind: samples[plain.Kind].Kind, Key: key, Text: text})
		if set, err := bind.Tree(v.FieldByIndex(field.Index), plain); err != nil || set.Text != text {
			return false
		}
	}
	return true
}

// kindRead returns the kind that the method of s reads under the key of a field. It
// need not be the field's own: a method may well parse a time.Duration from text.
func kindRead(s *shape.Shape, f *shape.Field) shape.Kind {
	kind := f.Shape.Kind
	sample, known := samples[kind]
	if s.Via != shape.ViaJSON || !known || f.Shape.Via != shape.ViaKind && f.Shape.Via != shape.ViaTime {
		return kind
	}
	var mismatch *json.UnmarshalTypeError
	if _, err := try(s, sample.Under(f.Key)); errors.As(err, &mismatch) && mismatch.Type != nil {
		return scalarKind(mismatch.Type)
	}
	other := samples[shape.String]
	if kind == shape.String {
		other = samples[shape.Number]
	}
	if _, err := try(s, other.Under(f.Key)); err == nil && kind < shape.List {
		return shape.Any
	}
	return kind
}
