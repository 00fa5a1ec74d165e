package gotype

import (
	"cmp"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/invopop/jsonschema"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/shape"
)

// readSchemaTag gives a field what its tags for invopop, or for the MCP SDK, declare. It
// reports whether they demand its key.
func readSchemaTag(f *shape.Field) (required bool, err error) {
	tag := f.Go.Tag
	f.Description = cmp.Or(f.Description, tag.Get(descriptionTag))
	if tag.Get(schemaTag) == "" && tag.Get(extrasTag) == "" {
		return false, nil
	}
	options, err := schemaOptions(f)
	if err != nil {
		return false, err
	}
	schema := reflectField(f, options).Properties.Value(f.Key)
	f.Title, f.Description, f.Examples = schema.Title, cmp.Or(schema.Description, f.Description), schema.Examples
	if schema.Default != nil {
		if f.Default, err = Tree(schema.Default); err != nil {
			return false, err
		}
	}
	if slices.Contains(options, "nullable") {
		f.Shape = copyOf(f.Shape)
		f.Shape.Nullable = true
	}
	schema.Title, schema.Description, schema.Examples, schema.Default = "", "", nil, nil
	return slices.Contains(options, "required"), constrainField(f, schema)
}

// constrainField has the field checked against all in schema that its shape does not say.
func constrainField(f *shape.Field, schema *jsonschema.Schema) (err error) {
	if err := dropType(schema, f.Shape); err != nil || reflect.ValueOf(*schema).IsZero() {
		return err
	}
	if f.Constraint, _, err = newConstraint(schema, !schema.UniqueItems && schema.Extras == nil); err != nil {
		return err
	}
	f.Shape = withEnum(f.Shape, texts(schema.Enum))
	isJustEnum := len(f.Constraint.Doc.Kids) == 1 && texts(schema.Enum) != nil
	f.Constraint.Fitted = isJustEnum && f.Shape.Kind == shape.String
	if schema.Items != nil {
		f.Shape = withItems(f.Shape, withEnum(f.Shape.Items, texts(schema.Items.Enum)))
	}
	return nil
}

// dropType removes from schema the types that the shape sees to, and refuses one that it rules out.
func dropType(schema *jsonschema.Schema, s *shape.Shape) error {
	kind, named := schemadoc.Kinds[schema.Type]
	if kind == s.Kind && named {
		schema.Type = ""
	} else if areDisjoint(kind, s.Kind) {
		return fmt.Errorf("type=%s rules out every value of the field, which is read as %s", schema.Type, s.Kind)
	}
	if schema.Items == nil || s.Items == nil {
		return nil
	}
	err := dropType(schema.Items, s.Items)
	if reflect.ValueOf(*schema.Items).IsZero() {
		schema.Items = nil
	}
	return err
}

// texts returns the values if all are text, and else nil.
func texts(values []any) (all []string) {
	for _, value := range values {
		text, ok := value.(string)
		if !ok {
			return nil
		}
		all = append(all, text)
	}
	return all
}

var (
	// tagPart matches up to a comma that has no backslash before it.
	tagPart = regexp.MustCompile(`(?:\\,|[^,])+`)
	// anOption matches the start of an option, and captures the space before it and its name.
	anOption = regexp.MustCompile(`^(\s*)(\w+)=`)

	// bareOptions maps the options that need no value to how invopop reads them.
	bareOptions = map[string]string{
		"required": "required", "required=true": "required", "nullable": "nullable", "uniqueItems": "uniqueItems=true",
		"optional": "", "omitempty": "", "required=false": "", "uniqueItems=false": "",
	}
	// harmless are the options that constrain nothing if invopop passes over them.
	harmless = strings.Fields("type title description example examples format readOnly writeOnly deprecated")
)

// schemaOptions returns the jsonschema tag of f as invopop's options. Plain text at its
// start, as the MCP SDK has it, is the description, and a description keeps its commas.
// It fails for a part that invopop would pass over, and so leave unenforced.
func schemaOptions(f *shape.Field) (options []string, err error) {
	parts := tagPart.FindAllString(f.Go.Tag.Get(schemaTag), -1)
	plain, inText := false, false
	for _, part := range parts {
		bare, isBare := bareOptions[part]
		match := anOption.FindStringSubmatch(part)
		switch {
		case isBare:
			options, inText = append(options, bare), false
		case match != nil && match[1] == "" && (slices.Contains(harmless, match[2]) || hasEffect(f, parts, part)):
			options, inText = append(options, part), match[2] == "description" || match[2] == "title"
		case inText && (plain || match == nil || match[1] != "" && !schemadoc.IsKeyword(match[2])):
			options[len(options)-1] += `\,` + part
		case match == nil && !slices.ContainsFunc(options, anOption.MatchString):
			options, plain, inText = append(options, "description="+strings.TrimSpace(part)), true, true
		default:
			return nil, fmt.Errorf(`%q has no effect on a field that is read as %s; `+
				`mend it, or write a comma within a value as \\,`, part, f.Shape.Kind)
		}
	}
	return options, nil
}

// hasEffect reports whether invopop makes anything of one of the parts of a tag.
func hasEffect(f *shape.Field, parts []string, part string) bool {
	types := slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return !strings.HasPrefix(part, "type=") })
	return !reflect.DeepEqual(reflectField(f, types), reflectField(f, append(types, part)))
}

// reflectField has invopop describe a struct with just the field f, and these options.
func reflectField(f *shape.Field, options []string) *jsonschema.Schema {
	return reflectFields([]shape.Field{*f}, [][]string{options})
}

// reflectFields has invopop describe a struct of the fields, each with its options. They
// have stand-ins for their types, so that invopop walks no type by rules of its own.
func reflectFields(fields []shape.Field, options [][]string) *jsonschema.Schema {
	standIns, keys := make([]reflect.StructField, len(fields)), map[string]string{}
	for i, f := range fields {
		own := slices.DeleteFunc(slices.Clone(options[i]), func(option string) bool { return option == "nullable" })
		tag := fmt.Sprintf("%s:%q %s:%q", schemaTag, strings.Join(own, ","), extrasTag, f.Go.Tag.Get(extrasTag))
		name := "F" + strconv.Itoa(i)
		standIns[i] = reflect.StructField{Name: name, Type: standIn(f.Shape, true), Tag: reflect.StructTag(tag)}
		keys[name] = f.Key
	}
	reflector := jsonschema.Reflector{
		Anonymous: true, RequiredFromJSONSchemaTags: true, AllowAdditionalProperties: true,
		KeyNamer: func(name string) string { return keys[name] },
	}
	schema := reflector.ReflectFromType(reflect.StructOf(standIns))
	schema.Version, schema.Definitions, schema.Required = "", nil, nil
	return schema
}

var standIns = map[shape.Kind]any{
	shape.Bool: false, shape.Integer: 0, shape.Number: 0.0, shape.String: "",
	shape.List: []any{}, shape.Object: map[string]any{},
}

// standIn returns a basic type of the kind of s. That of a type which may read
// anything by its own method is the one that it has in Go.
func standIn(s *shape.Shape, withItems bool) reflect.Type {
	kind := s.Kind
	if kind == shape.Any && s.Via.IsMethod() {
		kind = scalarKind(s.Type)
		if unmarshalsText(s.Type) {
			kind = shape.String
		}
	}
	switch {
	case kind == shape.List && withItems:
		return reflect.SliceOf(standIn(s.Items, false))
	case standIns[kind] != nil:
		return reflect.TypeOf(standIns[kind])
	}
	return reflect.TypeFor[any]()
}
