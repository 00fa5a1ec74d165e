package gotype

import (
	"encoding"
	"encoding/json"
	"fmt"
	"net/url"
	"reflect"
	"slices"
	"time"

	"github.com/agentdecode/agentdecode/internal/fit/bind"
	"github.com/agentdecode/agentdecode/internal/opaque"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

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

func (b builder) shapeOf(u use) (s *shape.Shape, err error) {
	if s, ok := b.seen[u]; ok {
		return s, nil
	}
	s = &shape.Shape{}
	b.seen[u] = s // before its parts, which may refer back to it
	u.t = b.unwrap(s, u.t)
	s.Type, s.ID, s.Name, s.Checks = u.t, u, u.t.Name(), hasCheck(u.t)
	s.Via, s.Kind = b.via(u.t)
	switch {
	case u.t.Kind() == reflect.Pointer:
		err = unfillable(u.t)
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
	b.built = append(b.built, s)
	return s, err
}

// fork returns a copy of s for one field to change. It too will get what its type's methods declare.
func (b builder) fork(s *shape.Shape) *shape.Shape {
	s = copyOf(s)
	b.built = append(b.built, s)
	return s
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
	return scalarKind(t) == shape.String || scalarKind(t) == shape.Integer || unmarshalsText(t)
}

// via returns how a value of type t is made and, unless that is by its kind, from what.
func (b builder) via(t reflect.Type) (shape.Via, shape.Kind) {
	own := b.within == shape.ViaKind // no method around it has a say
	switch {
	case t.Kind() == reflect.Struct && t.NumField() == 1 && t.Field(0).Type == reflect.TypeFor[opaque.Box[tree.Tree]]():
		return shape.ViaTree, shape.Any
	case t == reflect.TypeFor[time.Time]():
		return shape.ViaTime, shape.String
	case t == reflect.TypeFor[time.Duration]() && b.within != shape.ViaJSON:
		return shape.ViaDuration, shape.String
	case t == reflect.TypeFor[url.URL]() && own:
		return shape.ViaURL, shape.String
	case t == reflect.TypeFor[json.Number]():
		return shape.ViaNumber, shape.Number
	case own && (isSum(t) || hasBlankOption(t, fieldsOption)): // its methods are not called
	case b.within != shape.ViaJSON && bind.UnmarshalsYAML(t):
		return shape.ViaYAML, shape.Any
	case b.within != shape.ViaYAML && reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]()):
		return shape.ViaJSON, shape.Any
	case unmarshalsText(t):
		return shape.ViaText, shape.String
	case own && hasMethod(t, "UnmarshalYAML"): // in a form that fillByMethod refuses
		return shape.ViaYAML, shape.Any
	case t.Kind() == reflect.Slice && t.Elem() == reflect.TypeFor[byte]():
		return shape.ViaBase64, shape.String
	}
	return shape.ViaKind, shape.Any
}

func unmarshalsText(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

// wrapperOf returns the layout of a type that is made like sql.NullString: a value,
// the flag Valid, a Scan method and no say of its own in how it is read. Otherwise it is nil.
func (b builder) wrapperOf(t reflect.Type) *shape.Wrapper {
	if t.Kind() != reflect.Struct || b.within != shape.ViaKind || !hasMethod(t, "Scan") || hasCheck(t) {
		return nil
	}
	fields := slices.DeleteFunc(reflect.VisibleFields(t), func(f reflect.StructField) bool {
		return f.Anonymous && f.Type.Kind() == reflect.Struct
	})
	if via, _ := b.via(t); via != shape.ViaKind || len(fields) != 2 {
		return nil
	}
	value, valid := fields[0], fields[1]
	isPlain := value.IsExported() && !value.Anonymous && value.Tag == ""
	if !isPlain || valid.Name != "Valid" || valid.Type.Kind() != reflect.Bool {
		return nil
	}
	return &shape.Wrapper{Value: value.Index, Valid: valid.Index}
}
