package shape

import (
	"reflect"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/fit/rules"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// GoType is the part of a Shape that only a Go type has.
type GoType struct {
	Type    reflect.Type // without pointers or Wrapper
	ID      any          // equal for the shapes that one definition describes
	Via     Via
	Wrapper *Wrapper // around the value, or nil

	Key      *Shape // of a map's keys
	Rest     []int  // the index of a struct's inline map, which holds Items
	Variants []int  // for each of a sum type's Options, the index of its field

	// Dynamic gives the shape of what an empty interface holds.
	Dynamic func(reflect.Type) (*Shape, error)

	Inner    *Shape // the parts of a type that unmarshals itself, for their rules, if they do not describe its form
	Marshals bool   // such a type has a method to write itself too

	Constraints []*Constraint // from the type's methods
	Ruleless    bool          // no rule applies at any depth of a value that was fitted to it
	Checks      bool          // the type has a Check method
	Parts       [][]int       // the indexes of inline structs with a Check method that the type does not take over
	Pointers    [][]int       // the indexes of inline structs behind a pointer, the outer ones first
}

// GoField is the part of a Field that only a Go struct has.
type GoField struct {
	Go         reflect.StructField      // Index leads through embedded structs; it is nil for a tag that no field holds
	IsTag      bool                     // its one value picks the struct as a variant
	Omits      func(reflect.Value) bool // the values that are not written; nil if all are
	Rules      *rules.Set
	Constraint *Constraint // from its jsonschema tag, or nil

	Title, Description string
	Examples           []any
}

// A Constraint is a JSON Schema that a Go type or field declares.
type Constraint struct {
	Doc   *tree.Node
	Check func(n *tree.Node, at diag.Path, log *diag.Log)
	// Fitted is set if it says no more than the shape, and so holds of every fitted node.
	Fitted bool
}

// A Wrapper is a struct such as sql.NullString, which stands for a value or null.
type Wrapper struct {
	Value, Valid []int // the indexes of its two fields
}

// Via is the way in which a Go value is made from a node.
type Via uint8

// The ways to make a Go value.
const (
	ViaKind     Via = iota // by its reflect.Kind
	ViaTree                // it holds the node itself, as decode.Value does
	ViaTime                // time.Time, from RFC 3339
	ViaDuration            // time.Duration, from text such as 90s
	ViaURL                 // url.URL
	ViaNumber              // json.Number
	ViaBase64              // a byte slice
	ViaQuoted              // from JSON in a string, as encoding/json reads a field with the option string
	ViaYAML                // its UnmarshalYAML, or it is a yaml.Node
	ViaJSON                // its UnmarshalJSON
	ViaText                // its UnmarshalText
)

// IsMethod reports whether the type unmarshals itself.
func (v Via) IsMethod() bool { return v >= ViaYAML }

// IsStruct reports whether the Fields of s are those of a Go struct, and describe its form.
func (s *Shape) IsStruct() bool {
	return s.Kind == Object && s.Type != nil && s.Type.Kind() == reflect.Struct && s.Inner == nil
}

// HasKeyRules reports whether s is a map whose type of key declares rules. Fitting sees to none.
func (s *Shape) HasKeyRules() bool { return s.Key != nil && (s.Key.Constraints != nil || s.Key.Checks) }

// SetForm has s take the values that other takes, null apart.
func (s *Shape) SetForm(other *Shape) {
	s.Kind, s.Enum, s.Commas = other.Kind, other.Enum, other.Commas
	s.Prefix, s.Items, s.Fields, s.Ignored = other.Prefix, other.Items, other.Fields, other.Ignored
	s.Options, s.Tag = other.Options, other.Tag
}

// FieldNamed returns the field with that Go name, or nil.
func (s *Shape) FieldNamed(goName string) *Field {
	for i := range s.Fields {
		if s.Fields[i].Go.Name == goName && goName != "" {
			return &s.Fields[i]
		}
	}
	return nil
}

// KeyOf returns the key of the field with that Go name, or else the name.
func (s *Shape) KeyOf(goName string) string {
	if field := s.FieldNamed(goName); field != nil {
		return field.Key
	}
	return goName
}
