package gotype

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"

	"github.com/invopop/jsonschema"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/fit/bind"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// readMethods adds to s what its type declares by Enum and by invopop's methods.
func readMethods(s *shape.Shape) error {
	if s.ID == nil { // the parts of a type, which has a shape of its own
		return nil
	}
	for _, read := range []func(*shape.Shape) error{readOwnSchema, readExtension, readEnum} {
		if err := read(s); err != nil {
			return fmt.Errorf("type %s: %w", s.Type, err)
		}
	}
	return nil
}

func hasOwnSchema(t reflect.Type) bool {
	return hasMethod(t, "JSONSchema") || hasMethod(t, "JSONSchemaAlias")
}

// readOwnSchema has s checked against the schema of the method JSONSchema or JSONSchemaAlias.
// A type that could read anything is also fitted to it.
func readOwnSchema(s *shape.Shape) error {
	own, err := ownSchema(s)
	if own == nil || err != nil {
		return err
	}
	constraint, form, err := newConstraint(own, false)
	if err != nil {
		return fmt.Errorf("its own schema: %w", err)
	}
	s.Constraints = append(s.Constraints, constraint)
	if s.Kind == shape.Any && s.Via.IsMethod() {
		s.SetForm(form)
		s.Nullable, s.Inner = s.Nullable || form.Nullable, cmp.Or(s.Inner, untyped())
	} else if areDisjoint(form.Kind, s.Kind) {
		return fmt.Errorf("its own schema asks for %s, but it is read as %s", form.Kind, s.Kind)
	}
	narrow(s, form)
	return nil
}

// ownSchema returns what marshals to the schema that the type of s gives for itself, or nil.
func ownSchema(s *shape.Shape) (any, error) {
	if s.Via == shape.ViaURL {
		return &jsonschema.Schema{Format: "uri"}, nil
	}
	switch value := reflect.New(s.Type).Interface().(type) {
	case interface{ JSONSchemaProperty(string) any }:
		return nil, errors.New("the method JSONSchemaProperty cannot be enforced; describe the type with JSONSchema")
	case interface{ JSONSchemaAlias() any }:
		return (&jsonschema.Reflector{Anonymous: true}).Reflect(value.JSONSchemaAlias()), nil
	}
	method := reflect.New(s.Type).MethodByName("JSONSchema")
	if !method.IsValid() {
		return nil, nil
	}
	if method.Type().NumIn() != 0 || method.Type().NumOut() == 0 {
		return nil, errors.New("the method JSONSchema must take nothing and return the schema")
	}
	results := method.Call(nil)
	if err, failed := results[len(results)-1].Interface().(error); failed {
		return nil, fmt.Errorf("method JSONSchema: %w", err)
	}
	if data, ok := results[0].Interface().([]byte); ok {
		return json.RawMessage(data), nil
	}
	return results[0].Interface(), nil
}

func hasMethod(t reflect.Type, name string) bool {
	_, ok := reflect.PointerTo(t).MethodByName(name)
	return ok
}

func hasCheck(t reflect.Type) bool { return hasMethod(t, "Check") }

// readExtension has s checked against what invopop adds to the schema of the type as a
// whole: the groups of oneof_required and anyof_required, and what JSONSchemaExtend changes.
func readExtension(s *shape.Shape) error {
	extender, extends := reflect.New(s.Type).Interface().(interface{ JSONSchemaExtend(*jsonschema.Schema) })
	grouped := s.IsStruct() && slices.ContainsFunc(s.Fields, isGrouped)
	if !extends && !grouped {
		return nil
	}
	schema := outline(s)
	before, err := tree.Marshal(&jsonschema.Schema{Items: schema.Items, Properties: schema.Properties})
	if extends {
		extender.JSONSchemaExtend(schema)
	}
	after, afterErr := tree.Marshal(schema)
	if err = errors.Join(err, afterErr); err != nil {
		return err
	}
	constraint, form, err := newConstraint(json.RawMessage(changes(before, after).AppendJSON(nil)), !extends)
	if err != nil {
		return fmt.Errorf("method JSONSchemaExtend: %w", err)
	}
	s.Constraints = append(s.Constraints, constraint)
	narrow(s, form)
	return nil
}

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

var groupOption = regexp.MustCompile(`(^|,)(one|any)of_required=`)

func isGrouped(f shape.Field) bool { return groupOption.MatchString(f.Go.Tag.Get(schemaTag)) }

// changes returns the keywords of the schema after that differ from those before, and
// likewise for its items and each of its properties. A property that was removed may no
// longer be given.
func changes(before, after *tree.Node) *tree.Node {
	if before == nil || before.Kind != tree.Map || after.Kind != tree.Map {
		return after
	}
	changed := schemadoc.Map()
	for _, entry := range after.Kids {
		switch old := before.Get(entry.Key); {
		case entry.Key == "properties" && old != nil:
			properties := schemadoc.Map()
			for _, property := range old.Kids {
				schemadoc.Set(properties, property.Key, schemadoc.Bool(false))
			}
			for _, property := range entry.Kids {
				schemadoc.Set(properties, property.Key, changes(old.Get(property.Key), property))
			}
			schemadoc.Set(changed, entry.Key, properties)
		case entry.Key == "items":
			schemadoc.Set(changed, entry.Key, changes(old, entry))
		case old == nil || !tree.Equal(old, entry):
			schemadoc.Set(changed, entry.Key, entry)
		}
	}
	return changed
}

// readEnum limits s to the values of the method Enum() []T, or Enum() []any.
func readEnum(s *shape.Shape) error {
	method := reflect.New(s.Type).MethodByName("Enum")
	if !method.IsValid() || method.Type().NumIn() != 0 || method.Type().NumOut() != 1 {
		return nil
	}
	result := method.Type().Out(0)
	listsOwn := result.Kind() == reflect.Slice && result.Elem() == s.Type
	listsAny := result == reflect.TypeFor[[]any]() && !s.IsStruct()
	if !listsOwn && !listsAny {
		return nil // another convention, such as protobuf's, or the method of an embedded field
	}
	values, err := enumValues(s, method.Call(nil)[0])
	if err != nil {
		return fmt.Errorf("method Enum: %w", err)
	}
	constraint, form, err := newConstraint(&jsonschema.Schema{Enum: values}, false)
	if err != nil {
		return fmt.Errorf("method Enum: %w", err)
	}
	if s.Kind == shape.Any && form.Kind.IsScalar() {
		s.Kind = form.Kind
	}
	s.Enum = withEnum(s, form.Enum).Enum
	constraint.Fitted = s.Enum != nil
	s.Constraints = append(s.Constraints, constraint)
	return nil
}

// enumValues returns the items of list as they are written, and sees that s reads them back.
func enumValues(s *shape.Shape, list reflect.Value) (values []any, err error) {
	plain := copyOf(s)
	plain.Wrapper = nil
	for _, item := range list.Seq2() {
		written := plain
		if item.Kind() == reflect.Interface {
			if item = item.Elem(); item.IsValid() && item.Type() != s.Type {
				written = untyped()
			}
		}
		n, err := bind.Tree(item, written)
		if err != nil {
			return nil, err
		}
		values = append(values, n.Any())
		var log diag.Log
		(&bind.Binder{Log: &log}).Fill(reflect.New(s.Type).Elem(), n, plain)
		if log.Failed() {
			return nil, fmt.Errorf("%s; a type that unmarshals itself must also marshal itself", log.Problems[0].Message)
		}
	}
	if values == nil {
		return nil, errors.New("it returns no value")
	}
	return values, nil
}
