// Package gotype compiles a Go type, with all that its tags and methods declare, to a shape.
package gotype

import (
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"sync"
	"time"

	"gopkg.in/yaml.v3"

	"github.com/agentdecode/agentdecode/internal/fit/bind"
	"github.com/agentdecode/agentdecode/internal/opaque"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// callbackUnmarshaler is the older form of yaml.Unmarshaler, which yaml.v3 still serves.
type callbackUnmarshaler interface {
	UnmarshalYAML(unmarshal func(any) error) error
}

type compiled struct {
	shape *shape.Shape
	err   error
}

var cache sync.Map // reflect.Type to compiled

// Of returns the shape of a Go type. It fails for a type that no reply can fill
// and for a bad struct tag, naming the field.
func Of(t reflect.Type) (*shape.Shape, error) {
	entry, _ := cache.Load(t)
	result, ok := entry.(compiled)
	if !ok {
		result.shape, result.err = compiler{seen: map[use]*shape.Shape{}}.shape(t)
		cache.Store(t, result)
	}
	return result.shape, result.err
}

// Tree returns the tree that would decode to value.
func Tree(value any) (*tree.Node, error) {
	s, _ := Of(reflect.TypeFor[any]())
	return bind.Tree(reflect.ValueOf(&value).Elem(), s)
}

// A compiler builds the shapes that one type needs.
type compiler struct {
	seen map[use]*shape.Shape
	// opaque is set inside a type that unmarshals itself. Only rules matter
	// there, so a field of any type is allowed.
	opaque bool
}

type use struct {
	t      reflect.Type
	opaque bool
}

func (c compiler) shape(t reflect.Type) (*shape.Shape, error) {
	if s, ok := c.seen[use{t, c.opaque}]; ok {
		return s, nil
	}
	s := &shape.Shape{}
	c.seen[use{t, c.opaque}] = s // before its parts, which may refer back to it
	return s, c.fill(s, t)
}

func (c compiler) fill(s *shape.Shape, t reflect.Type) error {
	const maxPointers = 8 // ends the walk through type P *P
	for i := 0; t.Kind() == reflect.Pointer && i < maxPointers; i++ {
		t, s.Nullable = t.Elem(), true
	}
	if t.Kind() == reflect.Pointer {
		return fmt.Errorf("no reply can fill a value of type %s", t)
	}
	s.Type, s.Name, s.Checks = t, t.Name(), hasCheck(t)
	s.Via, s.Kind = special(t)
	switch s.Via {
	case shape.ViaKind:
		return c.fillByKind(s, t)
	case shape.ViaTree:
		s.Nullable = true
	case shape.ViaYAML, shape.ViaJSON, shape.ViaText:
		s.Nullable = s.Nullable || t == reflect.TypeFor[json.RawMessage]()
		if hasParts(t) {
			c.opaque = true
			s.Inner = &shape.Shape{GoType: shape.GoType{Type: t}}
			return c.fillByKind(s.Inner, t)
		}
	default:
	}
	return nil
}

func hasCheck(t reflect.Type) bool {
	_, ok := reflect.PointerTo(t).MethodByName("Check")
	return ok
}

// hasParts reports whether a value of type t may hold others that have rules.
func hasParts(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Struct:
		return t != reflect.TypeFor[yaml.Node]()
	case reflect.Slice:
		return t.Elem() != reflect.TypeFor[byte]()
	default:
		return t.Kind() == reflect.Array || t.Kind() == reflect.Map
	}
}

func special(t reflect.Type) (shape.Via, shape.Kind) {
	pointer := reflect.PointerTo(t)
	switch {
	case t.Kind() == reflect.Struct && t.NumField() == 1 && t.Field(0).Type == reflect.TypeFor[opaque.Box[tree.Tree]]():
		return shape.ViaTree, shape.Any
	case t == reflect.TypeFor[time.Time]():
		return shape.ViaTime, shape.String
	case t == reflect.TypeFor[time.Duration]():
		return shape.ViaDuration, shape.String
	case t == reflect.TypeFor[json.Number]():
		return shape.ViaNumber, shape.Number
	case t == reflect.TypeFor[yaml.Node](), pointer.Implements(reflect.TypeFor[yaml.Unmarshaler]()),
		pointer.Implements(reflect.TypeFor[callbackUnmarshaler]()):
		return shape.ViaYAML, shape.Any
	case pointer.Implements(reflect.TypeFor[json.Unmarshaler]()):
		return shape.ViaJSON, shape.Any
	case pointer.Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		return shape.ViaText, shape.String
	case t.Kind() == reflect.Slice && t.Elem() == reflect.TypeFor[byte]():
		return shape.ViaBase64, shape.String
	}
	return shape.ViaKind, shape.Any
}

func (c compiler) fillByKind(s *shape.Shape, t reflect.Type) (err error) {
	zero := reflect.Zero(t)
	switch kind := t.Kind(); {
	case kind == reflect.Bool:
		s.Kind = shape.Bool
	case kind == reflect.String:
		s.Kind = shape.String
	case zero.CanInt(), zero.CanUint():
		s.Kind = shape.Integer
	case zero.CanFloat():
		s.Kind = shape.Number
	case kind == reflect.Slice, kind == reflect.Array:
		s.Kind = shape.List
		s.Items, err = c.shape(t.Elem())
	case kind == reflect.Map && isKeyType(t.Key()):
		s.Kind = shape.Object
		err = c.fillEntries(s, t)
	case kind == reflect.Struct:
		err = c.fillStruct(s, t)
	case kind == reflect.Interface && t.NumMethod() == 0, c.opaque:
		s.Nullable, s.Dynamic = true, Of
	default:
		err = fmt.Errorf("no reply can fill a value of type %s", t)
	}
	return err
}

func (c compiler) fillEntries(s *shape.Shape, t reflect.Type) (err error) {
	if s.Key, err = c.shape(t.Key()); err == nil {
		s.Items, err = c.shape(t.Elem())
	}
	return err
}

func isKeyType(t reflect.Type) bool {
	zero := reflect.Zero(t)
	return t.Kind() == reflect.String || zero.CanInt() || zero.CanUint() ||
		reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}
