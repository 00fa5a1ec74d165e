package export

import (
	"fmt"
	"reflect"
	"slices"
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
		if rule.Demands() && rule.Omit.Spares(reflect.Zero(field.Go.Type)) {
			continue // the values that would break it are spared
		}
		if condition := presence(rule, field, at.parent); condition != nil {
			sayPresence(rule, field, at)
			condition.If.Comments = field.Key + " must " + rule.Describe(field.Go.Type, at.parent.KeyOf)
			conditions = append(conditions, condition)
		} else {
			rest.Rules = append(rest.Rules, rule)
		}
	}
	return &rest, conditions
}

// sayPresence puts a rule about presence into words. The two that make a field the
// alternative to another share one sentence.
func sayPresence(rule rules.Rule, field *shape.Field, at *site) {
	without, _ := field.Rules.Find("required_without")
	with, _ := field.Rules.Find("excluded_with")
	switch paired := with.Param == without.Param && len(with.Fields()) == 1; {
	case paired && rule.Name == without.Name:
		*at.words = append(*at.words, "Give either this or "+at.parent.KeyOf(with.Param)+", not both.")
	case !paired || rule.Name != with.Name:
		at.say(rule, field.Shape)
	}
}

// presence returns the rule as if and then, or nil if it is of another kind or
// names a field whose values have no one spelling.
func presence(rule rules.Rule, field *shape.Field, parent *shape.Shape) *jsonschema.Schema {
	then, tests := given(field), testsOf(rule, parent)
	if !rule.IsPresence() || then == nil || len(tests) == 0 || slices.Contains(tests, nil) {
		return nil
	}
	if !rule.Demands() {
		then = &jsonschema.Schema{Not: then}
	}
	switch {
	case len(tests) == 1:
		return &jsonschema.Schema{If: tests[0], Then: then}
	case strings.HasSuffix(rule.Name, "_all"), rule.Conditions() != nil:
		return &jsonschema.Schema{If: &jsonschema.Schema{AllOf: tests}, Then: then}
	}
	return &jsonschema.Schema{If: &jsonschema.Schema{AnyOf: tests}, Then: then}
}

// testsOf returns for each field that a rule names the schema of a struct in which
// that field sets the rule off, or nil.
func testsOf(rule rules.Rule, parent *shape.Shape) (tests []*jsonschema.Schema) {
	for i, name := range rule.Fields() {
		test := given(parent.FieldNamed(name))
		if conditions := rule.Conditions(); conditions != nil {
			test = equal(parent.FieldNamed(name), conditions[i].Value)
		}
		if test != nil && (rule.IsUnless() || strings.Contains(rule.Name, "_without")) {
			test = &jsonschema.Schema{Not: test}
		}
		tests = append(tests, test)
	}
	return tests
}

// equal returns the schema of a struct whose field has the value that a condition writes as text, or nil.
func equal(field *shape.Field, text string) *jsonschema.Schema {
	if field == nil || field.Default != nil || field.Shape.Wrapper != nil {
		return nil
	}
	zero, ok := zeroOf(field.Shape)
	var value any = text
	switch field.Shape.Kind {
	case shape.Bool:
		value = text == "true"
	case shape.Integer, shape.Number:
		value, _ = number(text, field.Shape.Kind) // the rule was tried when it was read
	default:
	}
	if !ok || text == "nil" && field.Shape.Nullable {
		return nil
	}
	schema := &jsonschema.Schema{Properties: jsonschema.NewProperties()}
	schema.Properties.Set(field.Key, &jsonschema.Schema{Enum: []any{value}})
	if field.Shape.Nullable || fmt.Sprint(value) != fmt.Sprint(zero) { // or else leaving it out gives that value too
		schema.Required = []string{field.Key}
	}
	return schema
}

// given returns the schema of a struct whose field is not zero, or nil.
func given(field *shape.Field) *jsonschema.Schema {
	if field == nil || field.Default != nil {
		return nil
	}
	empty, s := []any{nil}, field.Shape
	switch zero, isScalar := zeroOf(s); {
	case field.Go.Type.Kind() == reflect.Pointer, s.Wrapper != nil:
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
