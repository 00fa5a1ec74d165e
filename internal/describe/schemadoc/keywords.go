package schemadoc

import (
	"math/big"
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"

	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// An operand is the kind of value that a keyword takes.
type operand uint8

const (
	unknown  operand = iota
	consumed         // it serves only to resolve references
	aNote            // text that constrains nothing
	aSample          // any value that constrains nothing
	aSchema
	aSchemaList
	aSchemaMap
	aRef
	aType
	aValue
	aValueList
	aNumber
	aDivisor
	aCount
	aFlag
	aPattern
	aFormat
	aKeyList
	aKeyListMap
)

var keywords = func() map[string]operand {
	all := map[string]operand{}
	for op, names := range map[operand]string{
		consumed:    "$schema $id id $anchor $dynamicAnchor $recursiveAnchor $vocabulary definitions",
		aNote:       "title description $comment",
		aSample:     "default examples example deprecated readOnly writeOnly discriminator propertyOrdering",
		aSchema:     "items contains unevaluatedItems additionalProperties unevaluatedProperties propertyNames not if then else",
		aSchemaList: "allOf anyOf oneOf prefixItems",
		aSchemaMap:  "properties patternProperties dependentSchemas $defs",
		aRef:        "$ref",
		aType:       "type",
		aValue:      "const",
		aValueList:  "enum",
		aNumber:     "minimum maximum exclusiveMinimum exclusiveMaximum",
		aDivisor:    "multipleOf",
		aCount:      "minLength maxLength minItems maxItems minContains maxContains minProperties maxProperties",
		aFlag:       "uniqueItems nullable",
		aPattern:    "pattern",
		aFormat:     "format",
		aKeyList:    "required",
		aKeyListMap: "dependentRequired",
	} {
		for name := range strings.FieldsSeq(names) {
			all[name] = op
		}
	}
	return all
}()

// IsKeyword reports whether name is a keyword that a document may hold.
func IsKeyword(name string) bool { return keywords[name] != unknown }

// inPlace lists the keywords whose schemas apply to the value itself, not to its parts.
var inPlace = []string{"allOf", "anyOf", "oneOf", "not", "if", "then", "else", "dependentSchemas"}

// Formats holds a sample of each format that the validator asserts.
var Formats = map[string]string{
	"date": "2025-01-31", "date-time": "2025-01-31T09:30:00Z", "time": "09:30:00Z", "duration": "PT1H30M",
	"period": "2025-01-31T09:30:00Z/PT1H", "email": "ada@example.com", "hostname": "example.com",
	"ipv4": "192.0.2.1", "ipv6": "2001:db8::1", "uuid": "123e4567-e89b-42d3-a456-426614174000", "semver": "1.2.3",
	"uri": "https://example.com/", "iri": "https://example.com/", "uri-reference": "/docs/a", "iri-reference": "/docs/a",
	"uri-template": "/docs/{id}", "json-pointer": "/a", "relative-json-pointer": "0/a",
}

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
var typeNames = map[string]string{
	"any": TypeAny, "null": TypeNull, "none": TypeNull, "nonetype": TypeNull,
	"boolean": TypeBoolean, "bool": TypeBoolean,
	"integer": TypeInteger, "int": TypeInteger, "long": TypeInteger,
	"number": TypeNumber, "float": TypeNumber, "double": TypeNumber,
	"string": TypeString, "str": TypeString,
	"array": TypeArray, "list": TypeArray, "tuple": TypeArray, "set": TypeArray,
	"object": TypeObject, "dict": TypeObject, "map": TypeObject,
}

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

// oneOrMore returns the items of a list, or else the node alone.
func oneOrMore(n *tree.Node) []*tree.Node {
	if n.Kind == tree.List {
		return n.Kids
	}
	return []*tree.Node{n}
}

// allowsType reports whether the type keyword of schema, if any, takes in typ.
func allowsType(schema *tree.Node, typ string) bool {
	types := schema.Get("type")
	return types == nil || slices.ContainsFunc(oneOrMore(types), func(t *tree.Node) bool { return within(typ, t.Text) })
}

var unicodeEscape = regexp.MustCompile(`\\(?:u[0-9a-fA-F]{4}|u\{[0-9a-fA-F]+\}|.)`)

// CompilePattern compiles a pattern for Go's engine, which needs linear time
// and so has no look-around and no back-references.
func CompilePattern(pattern string) (*regexp.Regexp, error) {
	return regexp.Compile(inGoSyntax(pattern))
}

// ParsePattern parses a pattern as CompilePattern does.
func ParsePattern(pattern string) (*syntax.Regexp, error) {
	return syntax.Parse(inGoSyntax(pattern), syntax.Perl)
}

func inGoSyntax(pattern string) string {
	return unicodeEscape.ReplaceAllStringFunc(pattern, func(escape string) string {
		if digits, ok := strings.CutPrefix(escape, `\u`); ok && digits != "" {
			return `\x{` + strings.Trim(digits, "{}") + "}"
		}
		return escape
	})
}

// Unwieldy reports whether n is a number too long for exact arithmetic to be
// quick. Every float64 lies well within the limit.
func Unwieldy(n *tree.Node) bool {
	const maxDigits = 1000
	if n.Kind != tree.Number {
		return false
	}
	if len(n.Text) > maxDigits {
		return true
	}
	i := strings.IndexAny(n.Text, "eE")
	if i < 0 || strings.HasPrefix(n.Text, "0x") {
		return false
	}
	exponent, err := strconv.Atoi(n.Text[i+1:])
	return err != nil || exponent < -maxDigits || exponent > maxDigits
}

// Decimal writes a number that came from a document, where it had finitely many digits.
func Decimal(n *big.Rat) string {
	digits, _ := n.FloatPrec()
	return n.FloatString(digits)
}

// HoldsUnwieldy reports whether n or any part of it is Unwieldy.
func HoldsUnwieldy(n *tree.Node) bool {
	return Unwieldy(n) || slices.ContainsFunc(n.Kids, HoldsUnwieldy)
}
