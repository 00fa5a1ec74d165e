package export

import (
	"reflect"
	"strings"

	"github.com/invopop/jsonschema"

	"github.com/agentdecode/agentdecode/internal/fit/rules"
	"github.com/agentdecode/agentdecode/internal/shape"
)

// splitPresence takes the rules such as required_with out of a field's rules,
// and returns them as conditions on the struct.
func (e *exporter) splitPresence(field *shape.Field, at *site) (own *rules.Set, conditions []*jsonschema.Schema) {
	if field.Rules == nil {
		return nil, nil
	}
	rest := *field.Rules
	rest.Rules = nil
	for _, rule := range field.Rules.Rules {
		if condition := presence(rule, field, at.parent); condition != nil {
			at.say(rule, field.Go.Type)
			condition.If.Comments = field.Key + " must " + rule.Describe(field.Go.Type, at.parent.KeyOf)
			conditions = append(conditions, condition)
		} else {
			rest.Rules = append(rest.Rules, rule)
		}
	}
	return &rest, conditions
}

// presence returns the rule as if and then, or nil if it is of another kind or
// names a field whose zero value has no one spelling.
func presence(rule rules.Rule, field *shape.Field, parent *shape.Shape) *jsonschema.Schema {
	verb, when, _ := strings.Cut(rule.Name, "_")
	when, all := strings.CutSuffix(when, "_all")
	then := given(field)
	if !rule.IsPresence() || when != "with" && when != "without" || then == nil {
		return nil
	}
	if verb == "excluded" {
		then = &jsonschema.Schema{Not: then}
	}
	var tests []*jsonschema.Schema
	for _, name := range rule.Fields() {
		test := given(parent.FieldNamed(name))
		if test == nil {
			return nil
		}
		if when == "without" {
			test = &jsonschema.Schema{Not: test}
		}
		tests = append(tests, test)
	}
	switch {
	case len(tests) == 1:
		return &jsonschema.Schema{If: tests[0], Then: then}
	case len(tests) == 0, rule.Name == "excluded_without": // the validator takes just one name there
		return nil
	case all:
		return &jsonschema.Schema{If: &jsonschema.Schema{AllOf: tests}, Then: then}
	}
	return &jsonschema.Schema{If: &jsonschema.Schema{AnyOf: tests}, Then: then}
}

// given returns the schema of a struct whose field is not zero, or nil.
func given(field *shape.Field) *jsonschema.Schema {
	if field == nil {
		return nil
	}
	empty, s := []any{nil}, field.Shape
	switch zero, isScalar := zeroOf(s); {
	case field.Go.Type.Kind() == reflect.Pointer:
	case isScalar:
		empty = append(empty, zero)
	case s.Via != shape.ViaKind, s.Commas == shape.Joined, s.Type.Kind() != reflect.Slice && s.Type.Kind() != reflect.Map:
		return nil
	}
	schema := &jsonschema.Schema{Required: []string{field.Key}, Properties: jsonschema.NewProperties()}
	schema.Properties.Set(field.Key, &jsonschema.Schema{Not: &jsonschema.Schema{Enum: empty}})
	return schema
}

// zeroOf returns the zero value of a scalar that is filled by its kind.
func zeroOf(s *shape.Shape) (zero any, ok bool) {
	zero, ok = map[shape.Kind]any{shape.Bool: false, shape.Integer: 0, shape.Number: 0, shape.String: ""}[s.Kind]
	return zero, ok && s.Via == shape.ViaKind
}
