// Package export writes the JSON Schema of a Go type with invopop/jsonschema.
// Keys, presence and rules come from the type's shape, which the decoder obeys
// too, so invopop is never asked to walk a struct by rules of its own.
package export

import (
	"cmp"
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/invopop/jsonschema"

	"github.com/agentdecode/agentdecode/internal/describe/contract"
	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/fit/bind"
	"github.com/agentdecode/agentdecode/internal/fit/rules"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

const (
	durationPattern = `^[-+]?(0|(([0-9]+\.?[0-9]*|\.[0-9]+)(h|m|s|ms|us|µs|μs|ns))+)$`
	base64Pattern   = `^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$`
)

// Contract returns the JSON Schema of the Go type t, whose shape is s, with a sentence
// for each rule that it lacks.
func Contract(t reflect.Type, s *shape.Shape) (*contract.Contract, error) {
	e := &exporter{
		names:    schemadoc.Names{},
		embedded: map[string]*tree.Node{},
		defs:     jsonschema.Definitions{},
		refs:     map[any]string{s.ID: "#"},
		open:     map[reflect.Type]bool{},
	}
	root := e.body(s, nil, &site{name: t.String()})
	if s.Kind == shape.Object && s.Type.PkgPath() != "" {
		root.Title = s.Name
	}
	root.Definitions = e.defs
	doc, err := tree.Marshal(root)
	if err != nil {
		return nil, fmt.Errorf("describing %s: %w", t, err)
	}
	schemadoc.Walk(doc, e.absorb)
	schemadoc.Walk(doc, orderKeywords)
	return contract.Compile(doc, contract.Options{GoType: t, GoShape: s, Omitted: schemadoc.Distinct(e.omitted)})
}

// An exporter writes the schemas that one type needs.
type exporter struct {
	names    schemadoc.Names
	defs     jsonschema.Definitions
	refs     map[any]string        // by type, since two types may share a name
	open     map[reflect.Type]bool // the lists and maps being written
	omitted  []string
	embedded map[string]*tree.Node // by the $id of the schema that stands for each
}

// value returns the schema of a value of shape s under the rules and the constraints of its field.
func (e *exporter) value(s *shape.Shape, set *rules.Set, at *site, tagged ...*shape.Constraint) *jsonschema.Schema {
	var schema *jsonschema.Schema
	if e.needsDefinition(s, set) {
		schema = &jsonschema.Schema{Ref: e.define(s)}
	} else {
		schema = e.body(s, set, at)
	}
	options := e.applyRules(schema, s, set, at)
	for i, option := range options {
		if i > 0 {
			e.constrain(option, s.Constraints...)
		}
		e.constrain(option, tagged...)
	}
	if takesAny := reflect.ValueOf(*schema).IsZero(); s.Nullable && !set.Requires() && !takesAny {
		options = append(options, &jsonschema.Schema{Type: schemadoc.TypeNull})
	}
	if len(options) == 1 {
		return schema
	}
	return &jsonschema.Schema{AnyOf: options}
}

// needsDefinition reports whether s is a named struct, or a list or map within
// itself. Rules for its parts end the recursion, as there are only so many.
func (e *exporter) needsDefinition(s *shape.Shape, set *rules.Set) bool {
	if s.Name == "" || s.Inner != nil {
		return false
	}
	return s.IsStruct() || s.Variants != nil || e.open[s.Type] && (set == nil || set.Items == nil)
}

func (e *exporter) define(s *shape.Shape) (ref string) {
	if _, ok := e.refs[s.ID]; !ok {
		name := e.names.Take(s.Name)
		e.refs[s.ID] = schemadoc.DefsPrefix + name // before its parts, which may refer back to it
		e.defs[name] = e.body(s, nil, &site{name: s.Name})
	}
	return e.refs[s.ID]
}

// body returns the schema of the type itself. Of set it reads only the rules for parts.
func (e *exporter) body(s *shape.Shape, set *rules.Set, at *site) *jsonschema.Schema {
	set = cmp.Or(set, &rules.Set{})
	schema := &jsonschema.Schema{}
	switch {
	case s.IsStruct():
		schema = e.object(s)
	case s.Variants != nil: // the tag keeps them apart, so anyOf, which more providers take, says as much as oneOf
		for _, variant := range s.Options {
			schema.AnyOf = append(schema.AnyOf, e.value(variant, nil, at))
		}
	case s.Via != shape.ViaKind:
		schema = special(s)
	case s.Commas == shape.Joined:
		schema = e.joined(s, set, at)
	case s.Kind == shape.List, s.Kind == shape.Object:
		schema = e.collection(s, set, at)
	default:
		schema = scalar(s)
	}
	e.constrain(schema, s.Constraints...)
	return schema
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
	if (set != nil || key.Enum != nil) && key.Kind == shape.String {
		return e.value(key, set, at)
	}
	for _, rule := range cmp.Or(set, &rules.Set{}).Rules {
		e.omit(rule, key, at)
	}
	switch {
	case key.Kind != shape.Integer:
		return nil
	case reflect.Zero(key.Type).CanUint():
		return &jsonschema.Schema{Pattern: `^(0|[1-9][0-9]*)$`}
	}
	return &jsonschema.Schema{Pattern: `^(0|-?[1-9][0-9]*)$`}
}

// scalars holds the type and the zero value of each kind of scalar.
var scalars = map[shape.Kind]struct {
	typ  string
	zero any
}{
	shape.Bool: {schemadoc.TypeBoolean, false}, shape.String: {schemadoc.TypeString, ""},
	shape.Integer: {schemadoc.TypeInteger, 0}, shape.Number: {schemadoc.TypeNumber, 0},
}

// zeroOf returns the zero value of a scalar that is filled by its kind, or else nil.
func zeroOf(s *shape.Shape) any {
	if s.Via != shape.ViaKind {
		return nil
	}
	return scalars[s.Kind].zero
}

// scalar returns the schema of a scalar, with the range of a sized integer. The ends of
// the 64-bit range would only be noise to a model.
func scalar(s *shape.Shape) *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: scalars[s.Kind].typ}
	if s.Kind != shape.Integer {
		return schema
	}
	var least int64
	if reflect.Zero(s.Type).CanUint() {
		schema.Minimum = "0"
	} else {
		least = -1 << (s.Type.Bits() - 1)
	}
	if s.Type.Bits() < 64 {
		schema.Minimum, schema.Maximum = json.Number(fmt.Sprint(least)), json.Number(fmt.Sprint(least+1<<s.Type.Bits()-1))
	}
	return schema
}

// samples holds a value for each text type of the standard library whose zero shows nothing.
var samples = map[string]string{
	"net.IP": "192.0.2.1", "net/netip.Addr": "192.0.2.1", "net/netip.AddrPort": "192.0.2.1:80", "net/netip.Prefix": "192.0.2.0/24",
}

// special returns the schema of a type that is not filled by its kind.
func special(s *shape.Shape) *jsonschema.Schema {
	switch s.Via {
	case shape.ViaTime:
		return &jsonschema.Schema{Type: schemadoc.TypeString, Format: "date-time"}
	case shape.ViaDuration:
		return &jsonschema.Schema{Type: schemadoc.TypeString, Pattern: durationPattern, Examples: []any{"1h30m"}}
	case shape.ViaBase64:
		return &jsonschema.Schema{Type: schemadoc.TypeString, Pattern: base64Pattern, Examples: []any{"aGk="}}
	}
	zero := writtenZero(s)
	if zero == nil || s.Constraints != nil {
		return &jsonschema.Schema{Type: scalars[s.Kind].typ}
	}
	schema := &jsonschema.Schema{Type: schemadoc.TypeString}
	if zero.Kind == tree.Number {
		schema.Type = schemadoc.TypeNumber
	}
	if sample, ok := samples[s.Type.PkgPath()+"."+s.Type.Name()]; ok {
		schema.Examples = []any{sample}
	} else if zero.Text != "" {
		schema.Examples = []any{zero.Any()}
	}
	return schema
}

// writtenZero returns how a type that reads itself from text, such as a decimal, writes
// its zero value, if that is as text or a number. Its JSON method may take both.
func writtenZero(s *shape.Shape) *tree.Node {
	pointer := reflect.New(s.Type)
	if _, ok := pointer.Interface().(encoding.TextUnmarshaler); !ok || !s.Marshals || s.Wrapper != nil {
		return nil
	}
	if zero, err := bind.Tree(pointer, s); err == nil && (zero.Kind == tree.String || zero.Kind == tree.Number) {
		return zero
	}
	return nil
}
