// Package gotype compiles a Go type to a shape, with all that its tags and methods
// declare. What cannot be honoured is an error that names the type or field.
package gotype

import (
	"fmt"
	"reflect"
	"sync"

	"github.com/agentdecode/agentdecode/internal/fit/bind"
	"github.com/agentdecode/agentdecode/internal/fit/rules"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A Compiler makes the shapes of Go types, each once. It is safe for concurrent use.
type Compiler struct {
	Rules rules.Funcs // the caller's own, for validate tags

	lenient bool     // about rules that it does not know
	cache   sync.Map // reflect.Type to compiled
}

type compiled struct {
	shape *shape.Shape
	err   error
}

var (
	// Standard knows just the validator's rules.
	Standard = &Compiler{}
	// writing serves the values that are only written, whose rules may be anyone's.
	writing = &Compiler{lenient: true}
)

// untyped returns the shape by which any value is written as its own type has it.
func untyped() *shape.Shape { return &shape.Shape{GoType: shape.GoType{Dynamic: writing.Of}} }

// Of is Standard.Of.
func Of(t reflect.Type) (*shape.Shape, error) { return Standard.Of(t) }

// Tree returns the tree that would decode to value.
func Tree(value any) (*tree.Node, error) { return bind.Tree(reflect.ValueOf(value), untyped()) }

// Of returns the shape of a Go type. It fails for a type that no reply can fill,
// and for a tag or method that cannot be honoured.
func (c *Compiler) Of(t reflect.Type) (*shape.Shape, error) {
	entry, _ := c.cache.Load(t)
	result, ok := entry.(compiled)
	if !ok {
		result.shape, result.err = c.compile(t)
		c.cache.Store(t, result)
	}
	return result.shape, result.err
}

func (c *Compiler) compile(t reflect.Type) (root *shape.Shape, err error) {
	defer func() { // in a method of the caller's, or in invopop
		if cause := recover(); cause != nil {
			root, err = nil, fmt.Errorf("reading the tags and methods of %s: panic: %v", t, cause)
		}
	}()
	b := builder{graph: &graph{Compiler: c, seen: map[use]*shape.Shape{}}}
	if root, err = b.shape(t); err != nil {
		return nil, err
	}
	// Each step needs the one before it done for every shape, since types may hold each other.
	for _, step := range []func(*shape.Shape) error{readMethods, readTags, fitDefaults} {
		for _, s := range b.built {
			if err := step(s); err != nil {
				return nil, err
			}
		}
	}
	markUnruled(root)
	return root, nil
}

// A graph holds the shapes that one type needs.
type graph struct {
	*Compiler
	seen  map[use]*shape.Shape
	built []*shape.Shape // each after its parts, as far as cycles allow
}

// A builder adds shapes to a graph.
type builder struct {
	*graph
	// within is set inside a type that unmarshals itself. Its method fills the parts,
	// so they are read as the library of that method would, and may be of any type.
	within shape.Via
	blind  bool // nothing says which keys that method is given
}

// A use is a type in a place that decides its shape.
type use struct {
	t              reflect.Type
	within         shape.Via
	blind          bool
	key, tag, note string // of a variant
}

func (b builder) shape(t reflect.Type) (*shape.Shape, error) {
	return b.shapeOf(use{t: t, within: b.within, blind: b.blind})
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
	s.Type, s.ID, s.Name, s.Checks = u.t, u, u.t.Name(), hasCheck(u.t)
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

// methodOf returns the method of that name of a new T, which is not valid if there is none.
func methodOf(t reflect.Type, name string) reflect.Value { return reflect.New(t).MethodByName(name) }

func hasMethod(t reflect.Type, name string) bool {
	_, ok := reflect.PointerTo(t).MethodByName(name)
	return ok
}

func hasCheck(t reflect.Type) bool { return hasMethod(t, "Check") }

// copyOf returns a copy of a finished shape, for a field whose tags narrow it.
func copyOf(s *shape.Shape) *shape.Shape {
	narrowed := &shape.Shape{Nullable: s.Nullable, Name: s.Name, GoType: s.GoType}
	narrowed.SetForm(s)
	return narrowed
}
