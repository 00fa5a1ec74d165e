package gotype

import (
	"fmt"
	"reflect"

	"github.com/agentdecode/agentdecode/internal/diag"

	"github.com/agentdecode/agentdecode/internal/shape"
)

// A graph holds the shapes that one type needs.
type graph struct {
	*Compiler
	seen  map[use]*shape.Shape
	built []*shape.Shape // each after its parts, as far as cycles allow

	callCheck func(pointer any) []diag.Problem // once a type with a Check method is met
}

// A builder adds shapes to a graph.
type builder struct {
	*graph
	// within is set inside a type that unmarshals itself. Its method fills the parts,
	// so they are read as the library of that method would, and may be of any type.
	within  shape.Via
	anyKeys bool // nothing limits the keys that this method is given
}

// A use is a type in a place that decides its shape.
type use struct {
	t       reflect.Type
	within  shape.Via
	anyKeys bool

	// Of a variant: the key of its sum type, the value of that which picks it, and what that means.
	key, value, description string
}

func (b builder) shape(t reflect.Type) (*shape.Shape, error) {
	return b.shapeOf(use{t: t, within: b.within, anyKeys: b.anyKeys})
}

func (b builder) shapeOf(u use) (*shape.Shape, error) {
	if s, ok := b.seen[u]; ok {
		return s, nil
	}
	s := &shape.Shape{}
	b.seen[u] = s // before its parts, which may refer back to it
	err := b.fill(s, u)
	b.built = append(b.built, s)
	return s, err
}

func (b builder) fill(s *shape.Shape, u use) error {
	u.t = b.unwrap(s, u.t)
	if u.t.Kind() == reflect.Pointer {
		return unfillable(u.t)
	}
	s.Type, s.ID, s.Name, s.Checks = u.t, u, u.t.Name(), b.hasCheck(u.t)
	s.Via, s.Kind = b.via(u.t)
	var err error
	switch {
	case s.Via == shape.ViaKind:
		err = b.fillByKind(s)
	case s.Via == shape.ViaTree:
		s.Nullable = true
	case s.Via.IsMethod():
		err = b.fillByMethod(s, u)
	}
	if err == nil && u.key != "" {
		err = addTag(s, u)
	}
	return err
}

// unwrap returns the type behind the pointers and the wrapper of t, and notes those in s.
func (b builder) unwrap(s *shape.Shape, t reflect.Type) reflect.Type {
	const maxPointers = 8 // ends the walk through type P *P
	for range maxPointers {
		if t.Kind() == reflect.Pointer {
			t = t.Elem()
		} else if wrapper := b.wrapperOf(t); wrapper != nil && s.Wrapper == nil {
			t, s.Wrapper = t.FieldByIndex(wrapper.Value).Type, wrapper
		} else {
			break
		}
		s.Nullable = true
	}
	return t
}

func (b builder) fillByKind(s *shape.Shape) (err error) {
	t := s.Type
	s.Kind = scalarKind(t)
	switch kind := t.Kind(); {
	case s.Kind != shape.Any:
	case kind == reflect.Slice, kind == reflect.Array:
		s.Kind = shape.List
		s.Items, err = b.shape(t.Elem())
	case kind == reflect.Map && isKeyType(t.Key()):
		s.Kind = shape.Object
		err = b.fillEntries(s, t)
	case kind == reflect.Struct && isSum(t):
		err = b.fillSum(s)
	case kind == reflect.Struct:
		err = b.fillStruct(s)
	case kind == reflect.Interface && t.NumMethod() == 0, b.within != shape.ViaKind:
		s.Nullable, s.Dynamic = true, writing.Of
	default:
		err = unfillable(t)
	}
	return err
}

// scalarKind returns the kind of a basic type, and Any for every other.
func scalarKind(t reflect.Type) shape.Kind {
	switch zero := reflect.Zero(t); {
	case t.Kind() == reflect.Bool:
		return shape.Bool
	case t.Kind() == reflect.String:
		return shape.String
	case zero.CanInt(), zero.CanUint():
		return shape.Integer
	case zero.CanFloat():
		return shape.Number
	}
	return shape.Any
}

func unfillable(t reflect.Type) error {
	if t.Kind() == reflect.Interface {
		return fmt.Errorf("no reply can fill a value of type %s; for a choice among structs, see decode.OneOf", t)
	}
	return fmt.Errorf("no reply can fill a value of type %s", t)
}

func (b builder) fillEntries(s *shape.Shape, t reflect.Type) (err error) {
	if s.Key, err = b.shape(t.Key()); err == nil {
		s.Items, err = b.shape(t.Elem())
	}
	return err
}

func isKeyType(t reflect.Type) bool {
	zero := reflect.Zero(t)
	return t.Kind() == reflect.String || zero.CanInt() || zero.CanUint() || unmarshalsText(t)
}
