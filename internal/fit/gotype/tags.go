package gotype

import (
	"fmt"
	"slices"

	"github.com/agentdecode/agentdecode/internal/fit/rules"
	"github.com/agentdecode/agentdecode/internal/shape"
)

// readTags narrows the fields of a struct by their tags. The shapes of types are
// shared, so a field that is narrowed gets a copy.
func readTags(s *shape.Shape) error {
	if !s.IsStruct() {
		return nil
	}
	for i := range s.Fields {
		f := &s.Fields[i]
		for _, option := range optionsOf(f.Go) {
			if commas, ok := commaOptions[option]; ok {
				f.Shape = copyOf(f.Shape)
				f.Shape.Commas = commas
			}
		}
		f.Shape = withOneOf(f.Shape, f.Rules)
		demanded, err := readSchemaTag(f)
		if err != nil {
			return fieldError(s.Type, f.Go, fmt.Errorf("jsonschema tag: %w", err))
		}
		if text := f.Go.Tag.Get(defaultTag); text != "" && text != "-" {
			f.Default = parseDefault(text, f.Shape)
		}
		if demanded || f.IsTag || f.Rules.Requires() {
			f.Required, f.Default = true, nil
		} else if f.Default != nil {
			f.Required = false
		}
	}
	return nil
}

// withOneOf returns s with the values that oneof rules allow, so that the aligner
// can match their spelling.
func withOneOf(s *shape.Shape, set *rules.Set) *shape.Shape {
	if set == nil || s.Via != shape.ViaKind || s.IsStruct() {
		return s
	}
	rule, ok := set.Find("oneof")
	if !ok {
		return withItems(s, func(items *shape.Shape) *shape.Shape { return withOneOf(items, set.Items) })
	}
	values := rule.Words()
	if rule.Omit == rules.OmitZero || rule.Omit == rules.OmitEmpty && !s.Nullable {
		values = append(values, "")
	}
	return withEnum(s, values)
}

// withEnum returns s, if it is text, limited to those of the values that it takes.
func withEnum(s *shape.Shape, values []string) *shape.Shape {
	if s.Kind != shape.String || values == nil {
		return s
	}
	narrowed := copyOf(s)
	narrowed.Enum = slices.DeleteFunc(slices.Clone(values), func(v string) bool { return s.Enum != nil && !slices.Contains(s.Enum, v) })
	return narrowed
}

// withItems returns s with its items narrowed, if it has any.
func withItems(s *shape.Shape, narrow func(*shape.Shape) *shape.Shape) *shape.Shape {
	if s.Items == nil {
		return s
	}
	if items := narrow(s.Items); items != s.Items {
		s = copyOf(s)
		s.Items = items
	}
	return s
}
