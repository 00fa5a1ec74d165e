package contract

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// replaceKeywords puts our own checks in the place of those that the validator is slow or wrong at.
func replaceKeywords(s *jsonschema.Schema) {
	const fewValues = 16
	if s.UniqueItems {
		s.UniqueItems, s.Extensions = false, append(s.Extensions, uniqueItems{})
	}
	if names := s.PropertyNames; names != nil {
		s.PropertyNames, s.Extensions = nil, append(s.Extensions, propertyNames{names})
	}
	if s.Enum != nil && len(s.Enum.Values) > fewValues {
		e := enum{s.Enum.Values, map[string]bool{}}
		for _, value := range e.values {
			e.canonical[canonical(value)] = true
		}
		s.Enum, s.Extensions = nil, append(s.Extensions, e)
	}
}

// uniqueItems replaces the validator's own, whose hash ignores signs and
// nesting, so that some lists cost it quadratic time.
type uniqueItems struct{}

func (uniqueItems) Validate(ctx *jsonschema.ValidatorContext, v any) {
	items, _ := v.([]any)
	first := make(map[string]int, len(items))
	for i, item := range items {
		key := canonical(item)
		if twin, seen := first[key]; seen {
			ctx.AddError(&kind.UniqueItems{Duplicates: [2]int{twin, i}})
			return
		}
		first[key] = i
	}
}

// propertyNames replaces the validator's own, whose errors hold a location
// that later steps overwrite.
type propertyNames struct{ schema *jsonschema.Schema }

func (p propertyNames) Validate(ctx *jsonschema.ValidatorContext, v any) {
	entries, _ := v.(map[string]any)
	for key := range entries {
		if p.schema.Validate(key) != nil {
			ctx.AddError(&kind.PropertyNames{Property: key})
		}
	}
}

// enum replaces the validator's own, which compares a value with each allowed one.
type enum struct {
	values    []any
	canonical map[string]bool
}

func (e enum) Validate(ctx *jsonschema.ValidatorContext, v any) {
	if !e.canonical[canonical(v)] {
		ctx.AddError(&kind.Enum{Got: v, Want: e.values})
	}
}

// canonical writes v so that just the values equal to it read the same.
func canonical(v any) string { return string(appendCanonical(nil, v)) }

func appendCanonical(b []byte, v any) []byte {
	switch v := v.(type) {
	case string:
		return strconv.AppendQuote(b, v)
	case json.Number:
		return fmt.Append(b, tree.ParseDecimal(v.String()))
	case []any:
		b = append(b, '[')
		for _, item := range v {
			b = appendCanonical(b, item)
		}
		return append(b, ']')
	case map[string]any:
		b = append(b, '(')
		for _, key := range slices.Sorted(maps.Keys(v)) {
			b = appendCanonical(strconv.AppendQuote(b, key), v[key])
		}
		return append(b, ')')
	default:
		return fmt.Append(b, v)
	}
}

// tagged replaces an anyOf or oneOf whose mappings one key tells apart. The validator's
// own tries every option, which multiplies the work at each level of a recursive
// union, and reports the faults of them all.
type tagged struct {
	key      string
	variants map[string]*jsonschema.Schema // by the canonical form of the tag
	whole    *jsonschema.Schema            // the union as written, for a value whose tag picks none
}

// fixedKeys holds for a schema those of its keys to which it allows only fixed values.
// Many unions may refer to one wide schema, which is gone through once.
type fixedKeys map[*jsonschema.Schema][]shape.Field

func (fixed fixedKeys) of(s *jsonschema.Schema) []shape.Field {
	fields, known := fixed[s]
	if !known {
		for _, key := range slices.Sorted(maps.Keys(s.Properties)) {
			if values := fixedValues(s.Properties[key]); values != nil {
				fields = append(fields, shape.Field{Key: key, Shape: &shape.Shape{Enum: values}})
			}
		}
		fixed[s] = fields
	}
	return fields
}

// tagUnions replaces the unions of s that have a tag.
func (fixed fixedKeys) tagUnions(s *jsonschema.Schema) {
	if t := fixed.newTagged(s.AnyOf, &jsonschema.Schema{Location: s.Location, AnyOf: s.AnyOf}); t != nil {
		s.AnyOf, s.Extensions = nil, append(s.Extensions, t)
	}
	if t := fixed.newTagged(s.OneOf, &jsonschema.Schema{Location: s.Location, OneOf: s.OneOf}); t != nil {
		s.OneOf, s.Extensions = nil, append(s.Extensions, t)
	}
}

// newTagged returns the union of the options, or nil if no key tells them apart.
func (fixed fixedKeys) newTagged(options []*jsonschema.Schema, whole *jsonschema.Schema) *tagged {
	var outlines []*shape.Shape
	schemas := map[*shape.Shape]*jsonschema.Schema{}
	for _, option := range options {
		if outline := fixed.outlineOf(option); outline != nil {
			outlines, schemas[outline] = append(outlines, outline), option
		}
	}
	var union shape.Shape
	if union.SetOptions(outlines); union.Tag == nil {
		return nil
	}
	t := &tagged{key: union.Tag.Key, variants: map[string]*jsonschema.Schema{}, whole: whole}
	for i, value := range union.Tag.Shape.Enum {
		t.variants[value] = schemas[union.Options[i]]
	}
	return t
}

// outlineOf returns an Object with those keys to which s allows only fixed values, or
// nil if s takes no mapping.
func (fixed fixedKeys) outlineOf(s *jsonschema.Schema) *shape.Shape {
	outline := &shape.Shape{Kind: shape.Object}
	for ; s != nil; s = s.Ref {
		if s.Types != nil && !slices.Contains(s.Types.ToStrings(), schemadoc.TypeObject) {
			return nil
		}
		outline.Fields = append(outline.Fields, fixed.of(s)...)
	}
	return outline
}

// fixedValues returns the canonical forms of the only values that s allows, or nil.
func fixedValues(s *jsonschema.Schema) (values []string) {
	switch {
	case s.Const != nil:
		return []string{canonical(*s.Const)}
	case s.Enum != nil:
		for _, value := range s.Enum.Values {
			values = append(values, canonical(value))
		}
	case s.Ref != nil:
		return fixedValues(s.Ref)
	}
	return values
}

// pick returns the one option that a mapping with this tag can meet, or else the whole union.
func (t *tagged) pick(tag any) *jsonschema.Schema {
	switch tag.(type) {
	case nil, []any, map[string]any:
		return t.whole
	}
	return cmp.Or(t.variants[canonical(tag)], t.whole)
}

// pickFor is pick for a node of any kind.
func (t *tagged) pickFor(n *tree.Node) *jsonschema.Schema {
	if tag := n.Get(t.key); tag != nil && tag.IsScalar() {
		return t.pick(tag.Any())
	}
	return t.whole
}

func (t *tagged) Validate(ctx *jsonschema.ValidatorContext, v any) {
	entries, _ := v.(map[string]any)
	if faults := faultsOf(ctx.Validate(t.pick(entries[t.key]), v, nil)); faults != nil {
		ctx.AddErrors([]*jsonschema.ValidationError{faults}, &kind.AllOf{})
	}
}
