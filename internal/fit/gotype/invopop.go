package gotype

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/invopop/jsonschema"

	"github.com/agentdecode/agentdecode/internal/shape"
)

// outline returns the top of the schema that invopop would give the type of s.
func outline(s *shape.Shape) *jsonschema.Schema {
	if !s.IsStruct() {
		return reflectField(&shape.Field{Key: "value", Shape: s}, nil).Properties.Value("value")
	}
	options := make([][]string, len(s.Fields))
	for i := range s.Fields {
		options[i], _ = schemaOptions(&s.Fields[i]) // readTags reports a fault
	}
	return reflectFields(s.Fields, options)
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
