package gotype

import (
	"slices"

	"github.com/agentdecode/agentdecode/internal/shape"
)

// copyOf returns a copy of a finished shape. The shape of a type is shared, so a field
// whose tags narrow it needs its own.
func copyOf(s *shape.Shape) *shape.Shape {
	narrowed := &shape.Shape{Nullable: s.Nullable, Name: s.Name, GoType: s.GoType}
	narrowed.SetForm(s)
	return narrowed
}

// withEnum returns s, if it is text, limited to those of the values that it takes.
func withEnum(s *shape.Shape, values []string) *shape.Shape {
	if s.Kind != shape.String || values == nil {
		return s
	}
	narrowed := copyOf(s)
	isRuledOut := func(value string) bool { return s.Enum != nil && !slices.Contains(s.Enum, value) }
	narrowed.Enum = slices.DeleteFunc(slices.Clone(values), isRuledOut)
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

// narrow gives s and its fields the enums of form, whose spelling can then be matched, and its defaults.
func narrow(s, form *shape.Shape) {
	s.Enum = withEnum(s, form.Enum).Enum
	if !s.IsStruct() {
		return
	}
	for i := range s.Fields {
		f := &s.Fields[i]
		if at := form.Exact(f.Key); at >= 0 {
			f.Shape = withEnum(f.Shape, form.Fields[at].Shape.Enum)
		}
		if at := slices.IndexFunc(form.Suggested, func(other *shape.Field) bool { return other.Key == f.Key }); at >= 0 {
			f.Default = form.Suggested[at].Default
		}
	}
}
