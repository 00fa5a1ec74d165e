package shape

import (
	"reflect"

	"github.com/agentdecode/agentdecode/internal/fit/rules"
)

// GoType is the part of a Shape that only a Go type has.
type GoType struct {
	Type  reflect.Type // without pointers
	Via   Via
	Rest  []int  // the index of a struct's inline map, which holds Items
	Key   *Shape // of a map's keys
	Inner *Shape // the parts of a type that unmarshals itself, for their rules

	// Dynamic gives the shape of what an empty interface holds.
	Dynamic func(reflect.Type) (*Shape, error)

	Checks   bool    // the type has a Check method
	Parts    [][]int // the indexes of inline structs with a Check method that the type does not take over
	Pointers [][]int // the indexes of inline structs behind a pointer, the outer ones first
}

// GoField is the part of a Field that only a Go struct has.
type GoField struct {
	Go    reflect.StructField // Index leads through embedded structs
	Rules *rules.Set
	Omit  bool // it is not written when empty
}

// Via is the way in which a Go value is made from a node.
type Via uint8

// The ways to make a Go value.
const (
	ViaKind     Via = iota // by its reflect.Kind
	ViaTree                // it holds the node itself, as decode.Value does
	ViaTime                // time.Time, from RFC 3339
	ViaDuration            // time.Duration, from text such as 90s
	ViaNumber              // json.Number
	ViaBase64              // a byte slice
	ViaYAML                // its UnmarshalYAML, or it is a yaml.Node
	ViaJSON                // its UnmarshalJSON
	ViaText                // its UnmarshalText
)

// FieldNamed returns the field with that Go name, or nil.
func (s *Shape) FieldNamed(goName string) *Field {
	for i := range s.Fields {
		if s.Fields[i].Go.Name == goName {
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
