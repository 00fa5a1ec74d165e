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
	return types == nil || slices.ContainsFunc(tree.OneOrMore(types), func(t *tree.Node) bool { return within(typ, t.Text) })
}

const notAPattern = " is not in the syntax of Go's regexp"

var unicodeEscape = regexp.MustCompile(`\\(?:u[0-9a-fA-F]{4}|u\{[0-9a-fA-F]+\}|.)`)

// CompilePattern compiles a pattern for Go's engine, which needs linear time
// and so has no look-around and no back-references.
func CompilePattern(pattern string) (*regexp.Regexp, error) {
	return regexp.Compile(inGoSyntax(pattern))
}

func isPattern(pattern string) bool {
	_, err := CompilePattern(pattern)
	return err == nil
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
