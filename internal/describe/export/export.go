// Package export writes the JSON Schema of a Go type with invopop/jsonschema.
// Keys, presence and rules come from the type's shape, which the decoder obeys
// too, so invopop is never asked to walk a struct by rules of its own.
package export

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"

	"github.com/invopop/jsonschema"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/fit/gotype"
	"github.com/agentdecode/agentdecode/internal/fit/rules"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

const (
	durationPattern = `^[-+]?(0|(([0-9]+\.?[0-9]*|\.[0-9]+)(h|m|s|ms|us|µs|μs|ns))+)$`
	base64Pattern   = `^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$`
)

// Schema returns the JSON Schema of t, and a sentence for each rule that it
// lacks. It fails for a type that no reply can fill and for a bad struct tag.
func Schema(t reflect.Type) (doc *tree.Node, omitted []string, err error) {
	s, err := gotype.Of(t)
	if err != nil {
		return nil, nil, err
	}
	defer func() { // invopop, or a type's own JSONSchema method
		if cause := recover(); cause != nil {
			doc, omitted, err = nil, nil, fmt.Errorf("describing %s: %v", t, cause)
		}
	}()
	e := &exporter{
		names: schemadoc.Names{},
		defs:  jsonschema.Definitions{},
		refs:  map[reflect.Type]string{s.Type: "#"},
		open:  map[reflect.Type]bool{},
	}
	root := e.body(s, nil, &site{name: t.String()})
	if s.Kind == shape.Object && s.Type.PkgPath() != "" {
		root.Title = s.Name
	}
	root.Definitions = e.defs
	data, err := json.Marshal(root)
	if err == nil {
		doc, err = tree.FromJSON(data)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("describing %s: %w", t, err)
	}
	schemadoc.Walk(doc, orderKeywords)
	return doc, e.omitted, nil
}

// orderKeywords puts first what a reader wants first.
func orderKeywords(schema *tree.Node) {
	rank := map[string]int{
		"title": -5, "description": -4, "type": -3, "properties": -2, "required": -1,
		"maximum": 1, "exclusiveMaximum": 1, "maxLength": 1, "maxItems": 1, "items": 2, "allOf": 2,
	}
	slices.SortStableFunc(schema.Kids, func(a, b *tree.Node) int { return rank[a.Key] - rank[b.Key] })
}

// An exporter writes the schemas that one type needs.
type exporter struct {
	names   schemadoc.Names
	defs    jsonschema.Definitions
	refs    map[reflect.Type]string // by type, since two types may share a name
	open    map[reflect.Type]bool   // the lists and maps being written
	omitted []string
}

// value returns the schema of a value of shape s under the rules of set.
func (e *exporter) value(s *shape.Shape, set *rules.Set, at *site) *jsonschema.Schema {
	var schema *jsonschema.Schema
	if e.needsDefinition(s, set) {
		schema = &jsonschema.Schema{Ref: e.define(s)}
	} else {
		schema = e.body(s, set, at)
	}
	options := e.applyRules(schema, s, set, at)
	if s.Nullable && !set.Requires() && !isEmpty(schema) {
		options = append(options, &jsonschema.Schema{Type: schemadoc.TypeNull})
	}
	if len(options) == 1 {
		return schema
	}
	return &jsonschema.Schema{AnyOf: options}
}

func isEmpty(schema *jsonschema.Schema) bool { return reflect.ValueOf(*schema).IsZero() }

// needsDefinition reports whether s is a named struct, or a list or map within
// itself. Rules for its parts end the recursion, as there are only so many.
func (e *exporter) needsDefinition(s *shape.Shape, set *rules.Set) bool {
	if s.Via != shape.ViaKind || s.Name == "" {
		return false
	}
	return s.Type.Kind() == reflect.Struct || e.open[s.Type] && (set == nil || set.Items == nil)
}

func (e *exporter) define(s *shape.Shape) (ref string) {
	if _, ok := e.refs[s.Type]; !ok {
		name := e.names.Take(s.Name)
		e.refs[s.Type] = schemadoc.DefsPrefix + name // before its parts, which may refer back to it
		e.defs[name] = e.body(s, nil, &site{name: s.Name})
	}
	return e.refs[s.Type]
}

// body returns the schema of the type itself. Of set it reads only the rules for parts.
func (e *exporter) body(s *shape.Shape, set *rules.Set, at *site) *jsonschema.Schema {
	if set == nil {
		set = &rules.Set{}
	}
	switch {
	case s.Via != shape.ViaKind:
		return special(s)
	case s.Commas == shape.Joined:
		return e.joined(s, set, at)
	case s.Type.Kind() == reflect.Struct:
		return e.object(s)
	case s.Kind == shape.List, s.Kind == shape.Object:
		return e.collection(s, set, at)
	}
	return scalar(s)
}

func (e *exporter) collection(s *shape.Shape, set *rules.Set, at *site) *jsonschema.Schema {
	defer func(was bool) { e.open[s.Type] = was }(e.open[s.Type])
	e.open[s.Type] = true
	items := e.value(s.Items, set.Items, at.part("item"))
	if s.Kind == shape.Object {
		keys := e.keys(s.Key, set.Keys, at.part("key"))
		return &jsonschema.Schema{Type: schemadoc.TypeObject, AdditionalProperties: items, PropertyNames: keys}
	}
	schema := &jsonschema.Schema{Type: schemadoc.TypeArray, Items: items}
	if s.Type.Kind() == reflect.Array {
		length := uint64(s.Type.Len())
		schema.MinItems, schema.MaxItems = &length, &length
	}
	return schema
}

// keys returns the schema for the keys of a map, or nil if any text will do.
func (e *exporter) keys(key *shape.Shape, set *rules.Set, at *site) *jsonschema.Schema {
	if set != nil && key.Kind == shape.String {
		return e.value(key, set, at)
	}
	e.omitAll(set, key.Type, at)
	switch {
	case key.Kind != shape.Integer:
		return nil
	case reflect.Zero(key.Type).CanUint():
		return &jsonschema.Schema{Pattern: `^(0|[1-9][0-9]*)$`}
	}
	return &jsonschema.Schema{Pattern: `^(0|-?[1-9][0-9]*)$`}
}

// scalar has invopop reflect the basic type behind s, and adds the range of a
// sized integer. The ends of the 64-bit range would only be noise to a model.
func scalar(s *shape.Shape) *jsonschema.Schema {
	sample, ok := map[shape.Kind]any{shape.Bool: false, shape.Integer: 0, shape.Number: 0.0, shape.String: ""}[s.Kind]
	if !ok {
		return &jsonschema.Schema{}
	}
	schema := &jsonschema.Schema{Type: jsonschema.Reflect(sample).Type}
	if s.Kind != shape.Integer {
		return schema
	}
	unused := 64 - s.Type.Bits()
	switch {
	case reflect.Zero(s.Type).CanUint() && unused == 0:
		schema.Minimum = "0"
	case reflect.Zero(s.Type).CanUint():
		schema.Minimum, schema.Maximum = "0", json.Number(strconv.FormatUint(math.MaxUint64>>unused, 10))
	case unused > 0:
		schema.Minimum = json.Number(strconv.FormatInt(math.MinInt64>>unused, 10))
		schema.Maximum = json.Number(strconv.FormatInt(math.MaxInt64>>unused, 10))
	}
	return schema
}

// special returns the schema of a type that is not filled by its kind. One that
// unmarshals itself may describe itself with invopop's JSONSchema method.
func special(s *shape.Shape) *jsonschema.Schema {
	switch s.Via {
	case shape.ViaTime:
		return &jsonschema.Schema{Type: schemadoc.TypeString, Format: "date-time"}
	case shape.ViaDuration:
		return &jsonschema.Schema{Type: schemadoc.TypeString, Pattern: durationPattern, Examples: []any{"1h30m"}}
	case shape.ViaBase64:
		return &jsonschema.Schema{Type: schemadoc.TypeString, Pattern: base64Pattern, Examples: []any{"aGk="}}
	default:
	}
	if custom, ok := reflect.New(s.Type).Interface().(interface{ JSONSchema() *jsonschema.Schema }); ok {
		return &jsonschema.Schema{AllOf: []*jsonschema.Schema{custom.JSONSchema()}} // which may be shared
	}
	return scalar(s)
}
