package export

import (
	"encoding/json"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strconv"

	"github.com/invopop/jsonschema"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/fit/rules"
	"github.com/agentdecode/agentdecode/internal/shape"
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
	for _, rule := range set.Rules {
		if rule.Name == "required" && s.Nullable && s.Kind != shape.Any { // of a pointer, it rules out null alone
			continue
		}
		if !apply(schema, s, rule) {
			e.omit(rule, s, at)
		} else if holds, _ := rule.Holds(empty, reflect.Value{}); !holds {
			spared, refused = true, refused || !rule.Omit.Spares(empty)
		}
	}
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

// apply adds the keywords for a rule and reports whether there are any.
func apply(schema *jsonschema.Schema, s *shape.Shape, rule rules.Rule) bool {
	if s.Via != shape.ViaKind || s.Commas == shape.Joined || s.Type.Kind() == reflect.Struct {
		return false
	}
	switch s.Kind {
	case shape.String:
		return applyToString(schema, rule)
	case shape.Integer, shape.Number:
		return applyToNumber(schema, s.Kind, rule)
	case shape.Bool:
		return applyToBool(schema, rule)
	case shape.List:
		return applyToList(schema, s, rule)
	case shape.Object:
		return rule.Name == "required" || applyToSize(&schema.MinProperties, &schema.MaxProperties, rule)
	default:
		return false
	}
}

func applyToBool(schema *jsonschema.Schema, rule rules.Rule) bool {
	value, err := strconv.ParseBool(rule.Param)
	switch {
	case rule.Name == "required":
		limitTo(schema, true)
	case err == nil && (rule.Name == "eq" || rule.Name == "ne"):
		limitTo(schema, value == (rule.Name == "eq"))
	default:
		return false
	}
	return true
}

func applyToList(schema *jsonschema.Schema, s *shape.Shape, rule rules.Rule) bool {
	switch rule.Name {
	case "required": // an empty slice is not nil
		return s.Type.Kind() == reflect.Slice
	case "unique":
		_, isScalar := zeroOf(s.Items)
		schema.UniqueItems = isScalar
		return isScalar
	}
	return applyToSize(&schema.MinItems, &schema.MaxItems, rule)
}

// applyToSize narrows the bounds on the length of a string, list or map.
func applyToSize(least, most **uint64, rule rules.Rule) bool {
	n, err := strconv.ParseUint(rule.Param, 0, 31)
	low, high := uint64(0), uint64(math.MaxUint64)
	switch name := rule.Name; {
	case name == "notblank":
		low = 1
	case err != nil:
		return false
	case name == "min", name == "gte":
		low = n
	case name == "gt":
		low = n + 1
	case name == "max", name == "lte":
		high = n
	case name == "lt" && n > 0:
		high = n - 1
	case name == "len", name == "eq":
		low, high = n, n
	default:
		return false
	}
	if low > 0 && (*least == nil || low > **least) {
		*least = &low
	}
	if high < math.MaxUint64 && (*most == nil || high < **most) {
		*most = &high
	}
	return true
}

func applyToNumber(schema *jsonschema.Schema, kind shape.Kind, rule rules.Rule) bool {
	n, ok := number(rule.Param, kind)
	switch name := rule.Name; {
	case name == "required":
		exclude(schema, 0)
	case name == "oneof":
		return limitToIntegers(schema, rule.Words())
	case !ok:
		return false
	case name == "min", name == "gte":
		narrow(&schema.Minimum, n, +1)
	case name == "max", name == "lte":
		narrow(&schema.Maximum, n, -1)
	case name == "gt":
		narrow(&schema.ExclusiveMinimum, n, +1)
	case name == "lt":
		narrow(&schema.ExclusiveMaximum, n, -1)
	case name == "eq", name == "len":
		limitTo(schema, n)
	case name == "ne":
		exclude(schema, n)
	default:
		return false
	}
	return true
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

// narrow moves a bound to n, if that is in the given direction.
func narrow(bound *json.Number, n json.Number, direction int) {
	if isBeyond(n.String(), bound.String(), direction) {
		*bound = n
	}
}

func limitToIntegers(schema *jsonschema.Schema, words []string) bool {
	var values []any
	for _, word := range words {
		if n, ok := number(word, shape.Integer); ok && n.String() == word { // the validator compares the text
			values = append(values, n)
		}
	}
	limitTo(schema, values...)
	return len(values) > 0
}

func limitTo(schema *jsonschema.Schema, values ...any) {
	if schema.Enum == nil {
		schema.Enum = slices.Compact(values)
	} else {
		schema.AllOf = append(schema.AllOf, &jsonschema.Schema{Enum: values})
	}
}

func exclude(schema *jsonschema.Schema, value any) { forbid(schema, &jsonschema.Schema{Const: value}) }

func forbid(schema, not *jsonschema.Schema) {
	if schema.Not == nil {
		schema.Not = not
	} else {
		schema.AllOf = append(schema.AllOf, &jsonschema.Schema{Not: not})
	}
}
