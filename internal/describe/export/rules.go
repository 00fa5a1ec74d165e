package export

import (
	"encoding/json"
	"math"
	"math/big"
	"reflect"
	"strconv"

	"github.com/invopop/jsonschema"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/fit/rules"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// applyRules adds the rules of set to schema. It returns the ways to meet them:
// the schema, and the empty value if it is spared all the rules that it breaks.
func (e *exporter) applyRules(schema *jsonschema.Schema, s *shape.Shape, set *rules.Set, at *site) []*jsonschema.Schema {
	options := []*jsonschema.Schema{schema}
	if set == nil {
		return options
	}
	empty, written := emptyValue(s)
	spared, refused := false, false
	var parts []*jsonschema.Schema
	for _, rule := range set.Rules {
		if rule.Name == "required" && s.Nullable && s.Kind != shape.Any { // of a pointer, it rules out null alone
			continue
		}
		keywords := keywordsFor(rule, s)
		if keywords == nil {
			e.omit(rule, s, at)
			continue
		}
		parts = append(parts, e.embed(keywords))
		if holds, _ := rule.Holds(empty, reflect.Value{}); !holds {
			spared, refused = true, refused || !rule.Omit.Spares(empty)
		}
	}
	schema.AllOf = append(parts, schema.AllOf...)
	if written != nil && spared && !refused {
		return append(options, written)
	}
	return options
}

// emptyValue returns what 0, "", false, [] or {} decodes to, and its schema if s has one of them.
func emptyValue(s *shape.Shape) (v reflect.Value, written *jsonschema.Schema) {
	pointer := reflect.New(s.Type)
	switch zero, isScalar := zeroOf(s); {
	case isScalar:
		written = &jsonschema.Schema{Type: scalarTypes[s.Kind], Enum: []any{zero}}
	case s.Type.Kind() == reflect.Slice:
		pointer.Elem().Set(reflect.MakeSlice(s.Type, 0, 0))
		written = &jsonschema.Schema{Type: schemadoc.TypeArray, MaxItems: new(uint64)}
	case s.Type.Kind() == reflect.Map:
		pointer.Elem().Set(reflect.MakeMap(s.Type))
		written = &jsonschema.Schema{Type: schemadoc.TypeObject, AdditionalProperties: jsonschema.FalseSchema}
	}
	if s.Nullable {
		return pointer, written
	}
	return pointer.Elem(), written
}

// keywordsFor returns a schema that says what a rule says of a value of shape s, or nil.
func keywordsFor(rule rules.Rule, s *shape.Shape) *tree.Node {
	if s.Via != shape.ViaKind || s.Commas == shape.Joined || s.Type.Kind() == reflect.Struct {
		return nil
	}
	switch kind, name := s.Kind, rule.Name; {
	case kind == shape.String:
		return forString(rule)
	case kind == shape.Integer, kind == shape.Number:
		return forNumber(rule, kind)
	case kind == shape.Bool:
		return forBool(rule)
	case name == "required" && (kind == shape.Object || s.Type.Kind() == reflect.Slice):
		return schemadoc.Map() // an empty one is not nil
	case kind == shape.Object:
		return forSize(rule, "Properties")
	case kind == shape.List && name == "unique":
		if _, isScalar := zeroOf(s.Items); isScalar {
			return schemadoc.With("uniqueItems", schemadoc.Bool(true))
		}
	case kind == shape.List:
		return forSize(rule, "Items")
	}
	return nil
}

func forBool(rule rules.Rule) *tree.Node {
	switch value, err := strconv.ParseBool(rule.Param); {
	case rule.Name == "required":
		return only(schemadoc.Bool(true))
	case err == nil && (rule.Name == "eq" || rule.Name == "ne"):
		return only(schemadoc.Bool(value == (rule.Name == "eq")))
	}
	return nil
}

// forSize returns the bounds on the length of a string, list or map, whose keywords end in unit.
func forSize(rule rules.Rule, unit string) *tree.Node {
	low, high, ok := sizes(rule)
	if !ok {
		return nil
	}
	keywords := schemadoc.Map()
	if low > 0 {
		schemadoc.Set(keywords, "min"+unit, schemadoc.Integer(low))
	}
	if high < math.MaxInt64 {
		schemadoc.Set(keywords, "max"+unit, schemadoc.Integer(high))
	}
	return keywords
}

// sizes returns the lengths that a rule allows, if it is about length.
func sizes(rule rules.Rule) (low, high int64, ok bool) {
	n, err := strconv.ParseInt(rule.Param, 0, 32)
	ok = err == nil && n >= 0
	switch rule.Name {
	case "notblank":
		return 1, math.MaxInt64, true
	case "min", "gte":
		return n, math.MaxInt64, ok
	case "gt":
		return n + 1, math.MaxInt64, ok
	case "max", "lte":
		return 0, n, ok
	case "lt":
		return 0, n - 1, ok && n > 0
	}
	return n, n, ok && (rule.Name == "len" || rule.Name == "eq")
}

// numberBounds holds the keyword for each rule that bounds a number.
var numberBounds = map[string]string{
	"min": "minimum", "gte": "minimum", "gt": "exclusiveMinimum", "max": "maximum", "lte": "maximum", "lt": "exclusiveMaximum",
}

func forNumber(rule rules.Rule, kind shape.Kind) *tree.Node {
	text, ok := number(rule.Param, kind)
	switch n, name := (&tree.Node{Kind: tree.Number, Text: text.String()}), rule.Name; {
	case name == "required":
		return allBut(schemadoc.Integer(0))
	case name == "oneof":
		var values []*tree.Node
		for _, word := range schemadoc.Distinct(rule.Words()) {
			if n, ok := number(word, shape.Integer); ok && n.String() == word { // the validator compares the text
				values = append(values, &tree.Node{Kind: tree.Number, Text: word})
			}
		}
		return only(values...)
	case !ok:
	case name == "eq", name == "len":
		return only(n)
	case name == "ne":
		return allBut(n)
	case numberBounds[name] != "":
		return schemadoc.With(numberBounds[name], n)
	}
	return nil
}

// number reads a parameter as the validator does, which takes 0x10 and 010.
func number(param string, kind shape.Kind) (n json.Number, ok bool) {
	if kind == shape.Integer {
		whole, ok := new(big.Int).SetString(param, 0)
		return json.Number(whole.String()), ok
	}
	f, err := strconv.ParseFloat(param, 64)
	return json.Number(strconv.FormatFloat(f, 'g', -1, 64)), err == nil && !math.IsInf(f, 0) && !math.IsNaN(f)
}

// only returns the schema of the values, or nil if there are none.
func only(values ...*tree.Node) *tree.Node {
	if len(values) == 0 {
		return nil
	}
	return schemadoc.With("enum", schemadoc.List(values...))
}

func allBut(value *tree.Node) *tree.Node {
	return schemadoc.With("not", schemadoc.With("const", value))
}
