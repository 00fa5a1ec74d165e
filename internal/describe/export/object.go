package export

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/invopop/jsonschema"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/fit/rules"
	"github.com/agentdecode/agentdecode/internal/shape"
)

// A site is the field, or the part of one, whose schema is being written.
type site struct {
	name    string       // as Type.Field
	parent  *shape.Shape // the struct that has the field
	subject string       // such as "item"; empty for the field itself
	words   *[]string    // sentences for the field's description
}

func (at *site) part(subject string) *site {
	part := *at
	part.subject = subject
	return &part
}

// say puts a rule into words, for a model to read.
func (at *site) say(rule rules.Rule, s *shape.Shape) {
	start := "Must "
	if at.subject != "" {
		start = "Each " + at.subject + " must "
	}
	demand := rule.Describe(s.Type, at.parent.KeyOf)
	if rule.Name == "unique" && rule.Param != "" && s.Items != nil {
		demand = "not repeat a value of " + s.Items.KeyOf(rule.Param)
	}
	*at.words = append(*at.words, start+demand+".")
}

// omit records a rule that JSON Schema cannot express.
func (e *exporter) omit(rule rules.Rule, s *shape.Shape, at *site) {
	at.say(rule, s)
	e.omitted = append(e.omitted, fmt.Sprintf("the rule %s of %s has no keyword in JSON Schema", rule.Text, at.name))
}

func (e *exporter) object(s *shape.Shape) *jsonschema.Schema {
	schema := &jsonschema.Schema{
		Type:                 schemadoc.TypeObject,
		Properties:           jsonschema.NewProperties(),
		AdditionalProperties: jsonschema.FalseSchema,
	}
	owner := cmp.Or(s.Name, "struct")
	for i := range s.Fields {
		field := &s.Fields[i]
		at := &site{name: owner + "." + field.Go.Name, parent: s, words: new([]string)}
		own, conditions := e.splitPresence(field, at)
		property := &jsonschema.Schema{Type: schemadoc.TypeString}
		if field.IsTag {
			property.Const = field.Shape.Enum[0]
		} else {
			property = e.value(field.Shape, own, at, field.Constraint)
		}
		annotate(property, field, *at.words)
		schema.Properties.Set(field.Key, property)
		schema.AllOf = append(schema.AllOf, conditions...)
		if field.Required {
			schema.Required = append(schema.Required, field.Key)
		}
	}
	if s.Items != nil {
		schema.AdditionalProperties = e.value(s.Items, nil, &site{name: owner})
	}
	return schema
}

// annotate gives a property its default, and what its tags and rules say in words.
func annotate(property *jsonschema.Schema, field *shape.Field, words []string) {
	description := strings.TrimSpace(field.Description)
	if description != "" && len(words) > 0 && !strings.ContainsAny(description[len(description)-1:], ".!?") {
		description += "."
	}
	property.Title = field.Title
	property.Description = strings.TrimSpace(description + " " + strings.Join(words, " "))
	if field.Examples != nil {
		property.Examples = field.Examples
	}
	if field.Default != nil {
		property.Default = json.RawMessage(field.Default.AppendJSON(nil))
	}
}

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
	if !rule.IsPresence || then == nil || len(tests) == 0 || slices.Contains(tests, nil) {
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
	if field == nil || field.Default != nil {
		return nil
	}
	s := field.Shape
	if zeroOf(s) == nil || s.Wrapper != nil || text == "nil" && s.Nullable {
		return nil
	}
	var value any = text
	switch s.Kind {
	case shape.Bool:
		value = text == "true"
	case shape.Integer, shape.Number:
		value, _ = number(text, s.Kind) // the rule was tried when it was read
	}
	schema := having(field.Key, &jsonschema.Schema{Enum: []any{value}})
	if !s.Nullable && fmt.Sprint(value) == fmt.Sprint(zeroOf(s)) {
		schema.Required = nil // leaving it out gives that value too
	}
	return schema
}

// given returns the schema of a struct whose field is not zero, or nil.
func given(field *shape.Field) *jsonschema.Schema {
	if field == nil || field.Default != nil {
		return nil
	}
	empty, s := []any{nil}, field.Shape
	switch {
	case field.Go.Type.Kind() == reflect.Pointer, s.Wrapper != nil:
	case zeroOf(s) != nil:
		empty = append(empty, zeroOf(s))
	case s.Via != shape.ViaKind, s.Commas == shape.Joined, s.Type.Kind() != reflect.Slice && s.Type.Kind() != reflect.Map:
		return nil
	}
	return having(field.Key, &jsonschema.Schema{Not: &jsonschema.Schema{Enum: empty}})
}

// having returns the schema of a struct that has the key, with such a value.
func having(key string, value *jsonschema.Schema) *jsonschema.Schema {
	schema := &jsonschema.Schema{Required: []string{key}, Properties: jsonschema.NewProperties()}
	schema.Properties.Set(key, value)
	return schema
}
