package export

import (
	"cmp"
	"encoding/json"
	"fmt"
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
	if at.words == nil {
		return
	}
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
