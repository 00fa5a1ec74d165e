package export

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/invopop/jsonschema"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/fit/gotype"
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
func (at *site) say(rule rules.Rule, t reflect.Type) {
	if at.words == nil {
		return
	}
	start := "Must "
	if at.subject != "" {
		start = "Each " + at.subject + " must "
	}
	*at.words = append(*at.words, start+cmp.Or(uniqueBy(rule, t), rule.Describe(t, at.parent.KeyOf))+".")
}

// uniqueBy words the rule unique=Field of a list of structs, or returns "".
func uniqueBy(rule rules.Rule, t reflect.Type) string {
	if list, err := gotype.Of(t); err == nil && rule.Name == "unique" && rule.Param != "" && list.Items != nil {
		return "not repeat a value of " + list.Items.KeyOf(rule.Param)
	}
	return ""
}

// omit records a rule that JSON Schema cannot express.
func (e *exporter) omit(rule rules.Rule, t reflect.Type, at *site) {
	at.say(rule, t)
	e.note(fmt.Sprintf("the rule %s of %s has no keyword in JSON Schema", rule.Text, at.name))
}

func (e *exporter) omitAll(set *rules.Set, t reflect.Type, at *site) {
	if set != nil {
		for _, rule := range set.Rules {
			e.omit(rule, t, at)
		}
	}
}

func (e *exporter) note(sentence string) {
	if !slices.Contains(e.omitted, sentence) {
		e.omitted = append(e.omitted, sentence)
	}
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
		property := e.value(field.Shape, own, at)
		e.annotate(property, field, at)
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

// annotate gives a property what its tags and rules say in words. It takes no
// constraint from the jsonschema tag, which the decoder would not enforce.
func (e *exporter) annotate(property *jsonschema.Schema, field *shape.Field, at *site) {
	tagged := readTags(field)
	description := strings.TrimSpace(tagged.Description)
	if description != "" && len(*at.words) > 0 && !strings.ContainsAny(description[len(description)-1:], ".!?") {
		description += "."
	}
	property.Title = tagged.Title
	property.Description = strings.TrimSpace(description + " " + strings.Join(*at.words, " "))
	if tagged.Examples != nil {
		property.Examples = tagged.Examples
	}
	tagged.Type, tagged.Title, tagged.Description, tagged.Examples = "", "", "", nil
	if !isEmpty(tagged) {
		e.note(fmt.Sprintf("the jsonschema tag of %s gives only a title, description and examples; "+
			"the rest is neither exported nor enforced, so use a validate tag", at.name))
	}
}

// readTags has invopop read the tags of one field, on a stand-in for its type.
func readTags(field *shape.Field) *jsonschema.Schema {
	typ := map[shape.Kind]string{shape.Integer: schemadoc.TypeInteger, shape.Number: schemadoc.TypeNumber}[field.Shape.Kind]
	standIn := reflect.TypeFor[string]()
	tag := fmt.Sprintf("jsonschema:%q jsonschema_description:%q",
		field.Go.Tag.Get("jsonschema"), field.Go.Tag.Get("jsonschema_description"))
	reflector := jsonschema.Reflector{Anonymous: true, Mapper: func(t reflect.Type) *jsonschema.Schema {
		if t != standIn {
			return nil
		}
		return &jsonschema.Schema{Type: cmp.Or(typ, schemadoc.TypeString)}
	}}
	holder := reflect.StructOf([]reflect.StructField{{Name: "F", Type: standIn, Tag: reflect.StructTag(tag)}})
	tagged, ok := reflector.ReflectFromType(holder).Properties.Get("F")
	switch {
	case !ok:
		return &jsonschema.Schema{}
	case len(tagged.OneOf) == 2 && tagged.OneOf[1].Type == schemadoc.TypeNull: // the option nullable
		return tagged.OneOf[0]
	}
	return tagged
}
