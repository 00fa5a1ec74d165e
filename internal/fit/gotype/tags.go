package gotype

import (
	"fmt"

	"github.com/agentdecode/agentdecode/internal/fit/rules"
	"github.com/agentdecode/agentdecode/internal/shape"
)

// readTags narrows the fields of a struct by their tags.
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
