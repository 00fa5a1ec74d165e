package gotype

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/agentdecode/agentdecode/internal/shape"
)

// SumMarker is the type of the one field of decode.OneOf, which cannot be named here.
type SumMarker struct{}

func isMarker(field reflect.StructField) bool {
	t := field.Type
	return t.Kind() == reflect.Struct && t.NumField() == 1 && t.Field(0).Type == reflect.TypeFor[SumMarker]()
}

// isSum reports whether t is a struct with a decode.OneOf.
func isSum(t reflect.Type) bool { return slices.ContainsFunc(fieldsOf(t), isMarker) }

// fillSum makes s the tagged union of the structs that its fields point to.
func (b builder) fillSum(s *shape.Shape) error {
	if b.within != shape.ViaKind && !s.Via.IsMethod() {
		return fmt.Errorf("the sum type %s cannot be filled by the %s method of a type around it; "+
			"add to that type the field _ struct{} `decode:%q`, or give the sum type such a method",
			s.Type, libraries[b.within].unmarshal, fieldsOption)
	}
	b.within, b.anyKeys = shape.ViaKind, false
	fields := fieldsOf(s.Type)
	marker := fields[slices.IndexFunc(fields, isMarker)]
	key := b.namingOf(marker).key
	if key == "" {
		return fieldError(s.Type, marker, errors.New(`it needs a tag that names the key, such as json:"type"`))
	}
	var variants []shape.Variant
	for i, field := range fields {
		name := b.namingOf(field)
		if isMarker(field) || name.skip || name.unlisted || !field.IsExported() {
			continue
		}
		variant, err := b.variant(field, key, name.keyOr(field), variants)
		if err != nil {
			return fieldError(s.Type, field, err)
		}
		variants, s.Variants = append(variants, variant), append(s.Variants, i)
	}
	if len(variants) == 0 {
		return fmt.Errorf("the sum type %s has no variant", s.Type)
	}
	s.SetTagged(key, variants)
	return nil
}

func (b builder) variant(field reflect.StructField, key, value string, others []shape.Variant) (v shape.Variant, err error) {
	hasTag := func(name string) bool { return field.Tag.Get(name) != "" }
	switch t := field.Type; {
	case t.Kind() != reflect.Pointer || t.Elem().Kind() != reflect.Struct || isSum(t.Elem()):
		return v, errors.New("a variant must be a pointer to a struct that is not itself a sum type")
	case slices.ContainsFunc([]string{validateTag, schemaTag, defaultTag, decodeTag}, hasTag):
		return v, errors.New("a variant takes only its name and a jsonschema_description; put other tags on its fields")
	case slices.ContainsFunc(others, func(other shape.Variant) bool { return other.Value == value }):
		return v, fmt.Errorf("another variant is named %q", value)
	}
	v.Value = value
	v.Shape, err = b.shapeOf(use{t: field.Type.Elem(), key: key, value: value, description: field.Tag.Get(descriptionTag)})
	return v, err
}

// addTag makes the struct s a variant: its first key is the tag, with just one value.
// If the struct has a field for that key, the value goes there.
func addTag(s *shape.Shape, u use) error {
	if !s.IsStruct() || s.Wrapper != nil {
		return fmt.Errorf("the fields of %s do not describe its form, so it cannot be a variant", s.Type)
	}
	tag := shape.Field{Key: u.key, Shape: &shape.Shape{Kind: shape.String}}
	if i := slices.IndexFunc(s.Fields, func(f shape.Field) bool { return f.Key == u.key }); i >= 0 {
		tag = s.Fields[i]
		s.Fields = slices.Delete(s.Fields, i, i+1)
	}
	if tag.Shape.Kind != shape.String {
		return fieldError(s.Type, tag.Go, fmt.Errorf("it takes the key %q of a sum type, so it must be text", u.key))
	}
	tag.Shape = copyOf(tag.Shape)
	tag.Shape.Enum, tag.Shape.Nullable = []string{u.value}, false
	tag.Required, tag.IsTag, tag.Description = true, true, u.description
	s.Fields = slices.Insert(s.Fields, 0, tag)
	return nil
}
