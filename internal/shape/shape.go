// Package shape describes what is wanted of a reply. A shape is compiled once,
// from a Go type or a JSON Schema, and never changes afterwards, so it is safe for
// concurrent use. It is looser than a schema: it says what a value is fitted to, and
// leaves bounds and patterns to the checks that follow.
package shape

import (
	"cmp"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A Kind is the type of value that a shape takes.
type Kind uint8

// The kinds of shape.
const (
	Any Kind = iota
	Null
	Bool
	Integer
	Number
	String
	List
	Object
	Union
)

// String names the kind as a message does: as its nodes are named, unless it has a name of its own.
func (k Kind) String() string { return cmp.Or(ownNames[k], k.Node().String()) }

var ownNames = [...]string{Any: "any value", Bool: "true or false", Integer: "a whole number", Union: "one of several types"}

// IsScalar reports whether k takes only one kind of scalar.
func (k Kind) IsScalar() bool { return Any < k && k < List }

// Node returns the kind of node that holds a value of kind k. That of a Union is a
// mapping, as for one with a Tag.
func (k Kind) Node() tree.Kind { return nodeKinds[k] }

var nodeKinds = [...]tree.Kind{
	Bool: tree.Bool, Integer: tree.Number, Number: tree.Number, String: tree.String,
	List: tree.List, Object: tree.Map, Union: tree.Map,
}

// Commas says how a list of strings relates to comma-separated text.
type Commas uint8

// The ways in which a list treats commas.
const (
	NoCommas Commas = iota
	Split           // a list is right, and comma-separated text is repaired
	Joined          // comma-separated text is right, and a list is repaired
)

// A Shape is the form of one value. Shapes may refer to each other in cycles,
// though never through Options alone.
type Shape struct {
	Kind         Kind
	Nullable     bool     // it takes null too; always so for the kind Null
	Name         string   // of the Go type or schema; a reply may use it as an outer key
	Enum         []string // the values that a String may take, if they are limited
	Prefix       []*Shape // the first items of a List, where each has its own shape
	Items        *Shape   // the items of a List; what an Object holds under other keys, or nil if it is closed
	Fields       []Field  // of an Object
	Ignored      []string // keys of an Object that are set aside
	NeverIgnores bool     // an unknown key of the Object is refused whatever the caller allows: it may be data out of place
	Suggested    []*Field // of a schema's Object: the keys with a default, which only the schema's check can supply
	Options      []*Shape // of a Union; one that is itself a Union has a Tag
	Tag          *Field   // of a Union of mappings: the key that picks the option; see Choose
	Commas       Commas

	// Tidy, if set, brings a value that a format lets a model write in several ways
	// into the one form that the shape describes, before that is applied. It returns
	// why it cannot, with a path that starts at the value, or nil.
	Tidy func(n *tree.Node, log *diag.Log) *diag.Problem

	GoType

	indexes indexes
}

// A Field is one named key of an Object.
type Field struct {
	Key      string
	Aliases  []string
	Required bool
	Shape    *Shape
	Default  *tree.Node // what stands for it when it is left out, or nil

	GoField
}

// Untyped takes any value.
var Untyped = &Shape{Kind: Any, Nullable: true}

// Closed reports whether s is an Object that takes only its Fields.
func (s *Shape) Closed() bool { return s.Kind == Object && s.Items == nil }

// IsMapping reports whether s takes only mappings: it is an Object or a tagged union.
func (s *Shape) IsMapping() bool { return s.Kind == Object || s.Tag != nil }

// HasRequired reports whether s has a key that must be given.
func (s *Shape) HasRequired() bool {
	return s.Tag != nil && s.Tag.Required || len(s.Required()) > 0
}

// Item returns the shape of a List's item i.
func (s *Shape) Item(i int) *Shape {
	if i < len(s.Prefix) {
		return s.Prefix[i]
	}
	return s.Items
}

// Keys lists the keys of the Fields.
func (s *Shape) Keys() []string {
	keys := make([]string, len(s.Fields))
	for i := range s.Fields {
		keys[i] = s.Fields[i].Key
	}
	return keys
}
