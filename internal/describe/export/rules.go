package export

import (
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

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
	switch {
	case zeroOf(s) != nil:
		written = &jsonschema.Schema{Type: scalars[s.Kind].typ, Enum: []any{zeroOf(s)}}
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
	case kind == shape.List && name == "unique" && zeroOf(s.Items) != nil:
		return schemadoc.With("uniqueItems", schemadoc.Bool(true))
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
	switch n, name := schemadoc.Number(text.String()), rule.Name; {
	case name == "required":
		return allBut(schemadoc.Integer(0))
	case name == "oneof":
		var values []*tree.Node
		for _, word := range schemadoc.Distinct(rule.Words()) {
			if n, ok := number(word, shape.Integer); ok && n.String() == word { // the validator compares the text
				values = append(values, schemadoc.Number(word))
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

// patterns holds the rules that a pattern expresses. In each, % stands for the parameter.
var patterns = map[string]string{
	"notblank":    schemadoc.NotBlank,
	"startswith":  `^%`,
	"endswith":    `%$`,
	"contains":    `%`,
	"alpha":       `^[a-zA-Z]+$`,
	"alphanum":    `^[a-zA-Z0-9]+$`,
	"number":      `^[0-9]+$`,
	"numeric":     `^[-+]?[0-9]+(\.[0-9]+)?$`,
	"hexadecimal": `^(0[xX])?[0-9a-fA-F]+$`,
}

// antonyms holds the rules that forbid what a rule of patterns asks for.
var antonyms = map[string]string{"excludes": "contains", "startsnotwith": "startswith", "endsnotwith": "endswith"}

// formats holds the rules, as written, that a format expresses.
var formats = map[string]string{
	"email": "email", "url": "uri", "uuid": "uuid", "ipv4": "ipv4", "ipv6": "ipv6", "hostname_rfc1123": "hostname",
	"datetime=2006-01-02": "date", "datetime=2006-01-02T15:04:05Z07:00": "date-time",
}

func forString(rule rules.Rule) *tree.Node {
	patternOf := func(name string) *tree.Node {
		return schemadoc.With("pattern", schemadoc.Text(strings.Replace(patterns[name], "%", regexp.QuoteMeta(rule.Param), 1)))
	}
	switch name := rule.Name; {
	case name == "required":
		return schemadoc.With("minLength", schemadoc.Integer(1))
	case name == "oneof":
		return only(schemadoc.Texts(schemadoc.Distinct(rule.Words())...).Kids...)
	case name == "eq":
		return only(schemadoc.Text(rule.Param))
	case name == "ne":
		return allBut(schemadoc.Text(rule.Param))
	case patterns[name] != "":
		return patternOf(name)
	case antonyms[name] != "":
		return schemadoc.With("not", patternOf(antonyms[name]))
	case formats[rule.Text] != "":
		return schemadoc.With("format", schemadoc.Text(formats[rule.Text]))
	}
	return forSize(rule, "Length")
}

// joined returns the schema of a list written as comma-separated text. The
// pattern holds the prefix and the least length of the items.
func (e *exporter) joined(s *shape.Shape, set *rules.Set, at *site) *jsonschema.Schema {
	*at.words = append(*at.words, "Separate the items with commas.")
	schema := &jsonschema.Schema{Type: schemadoc.TypeString}
	if set.Items == nil {
		return schema
	}
	var prefix string
	var least int64
	for _, rule := range set.Items.Rules {
		switch low, _, ok := sizes(rule); {
		case rule.Name == "startswith" && prefix == "" && !strings.ContainsAny(rule.Param, ", "):
			prefix = rule.Param
			at.part("item").say(rule, s.Items)
		case rule.Name == "min" && ok:
			least = max(least, low)
		default:
			e.omit(rule, s.Items, at.part("item"))
		}
	}
	const maxRepeat = 1000 // of Go's regexp
	item := regexp.QuoteMeta(prefix) + `[^,]*`
	if more := int(min(least, maxRepeat)) - utf8.RuneCountInString(prefix); more > 0 {
		item = fmt.Sprintf(`%s[^,]{%d,}[^,\s]\s*`, regexp.QuoteMeta(prefix), more-1)
		item = strings.Replace(item, "{0,}", "*", 1)
	}
	schema.Pattern = fmt.Sprintf(`^(\s*%s(,\s*%[1]s)*)?$`, item)
	return schema
}
