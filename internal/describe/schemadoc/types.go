package schemadoc

import (
	"slices"

	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// The types of JSON Schema, and TypeAny for a schema that allows them all.
const (
	TypeAny     = ""
	TypeNull    = "null"
	TypeBoolean = "boolean"
	TypeInteger = "integer"
	TypeNumber  = "number"
	TypeString  = "string"
	TypeArray   = "array"
	TypeObject  = "object"
)

// Kinds holds the kind of shape for each type, which also names it in a message.
var Kinds = map[string]shape.Kind{
	TypeAny: shape.Any, TypeNull: shape.Null, TypeBoolean: shape.Bool, TypeInteger: shape.Integer,
	TypeNumber: shape.Number, TypeString: shape.String, TypeArray: shape.List, TypeObject: shape.Object,
}

// typeNames maps the names that schemas use, in lower case, to types.
var typeNames = byWord(map[string]string{
	TypeAny: "any", TypeNull: "null none nonetype", TypeBoolean: "boolean bool", TypeString: "string str",
	TypeInteger: "integer int long", TypeNumber: "number float double",
	TypeArray: "array list tuple set", TypeObject: "object dict map",
})

// typeOf returns the narrowest type of a value.
func typeOf(value *tree.Node) string {
	if value.Kind == tree.Number && tree.ParseDecimal(value.Text).Exponent >= 0 {
		return TypeInteger
	}
	return [...]string{TypeNull, TypeBoolean, TypeNumber, TypeString, TypeArray, TypeObject}[value.Kind]
}

// HasType reports whether a value is of a type.
func HasType(value *tree.Node, typ string) bool { return within(typeOf(value), typ) }

// within reports whether every value of type inner is one of type outer.
func within(inner, outer string) bool {
	return outer == TypeAny || inner == outer || inner == TypeInteger && outer == TypeNumber
}

// allowsType reports whether the type keyword of schema, if any, takes in typ.
func allowsType(schema *tree.Node, typ string) bool {
	types := schema.Get("type")
	return types == nil || slices.ContainsFunc(oneOrMore(types), func(t *tree.Node) bool { return within(typ, t.Text) })
}
