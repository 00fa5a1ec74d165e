package gotype

import (
	"errors"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/describe/contract"
	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// newConstraint compiles what marshals to a JSON Schema, and returns its shape too. It
// fails unless the whole can be enforced. A shallow one looks only at a value and at the
// kinds of its collections, which keeps the check of a recursive type linear.
func newConstraint(schema any, shallow bool) (*shape.Constraint, *shape.Shape, error) {
	doc, err := tree.Marshal(schema)
	if err != nil {
		return nil, nil, err
	}
	c, err := contract.Compile(doc, contract.Options{})
	if err != nil {
		return nil, nil, err
	}
	for _, u := range c.Unchecked() {
		// In JSON Schema, a keyword or a format that is not known is a mere note.
		if schemadoc.IsKeyword(u.Keyword) && u.Keyword != "format" || strings.HasPrefix(u.Keyword, "$") {
			return nil, nil, errors.New(u.String())
		}
	}
	constraint := &shape.Constraint{Doc: doc, Check: c.Check}
	if shallow {
		constraint.Check = func(n *tree.Node, at diag.Path, log *diag.Log) { c.Check(pruned(n), at, log) }
	}
	return constraint, c.Shape(), nil
}

// pruned returns n with the lists and mappings in it emptied.
func pruned(n *tree.Node) *tree.Node {
	if !slices.ContainsFunc(n.Kids, func(kid *tree.Node) bool { return len(kid.Kids) > 0 }) {
		return n
	}
	top, kids := *n, make([]tree.Node, len(n.Kids))
	top.Kids = make([]*tree.Node, len(kids))
	for i, kid := range n.Kids {
		kids[i] = *kid
		kids[i].Kids, top.Kids[i] = nil, &kids[i]
	}
	return &top
}

// areDisjoint reports whether no value is of both kinds.
func areDisjoint(a, b shape.Kind) bool {
	wide := func(kind shape.Kind) bool { return kind == shape.Any || kind == shape.Union }
	numeric := func(kind shape.Kind) bool { return kind == shape.Integer || kind == shape.Number }
	return a != b && !wide(a) && !wide(b) && (!numeric(a) || !numeric(b))
}

// copyOf returns a copy of a finished shape. The shape of a type is shared, so a field
// whose tags narrow it needs its own.
func copyOf(s *shape.Shape) *shape.Shape {
	narrowed := &shape.Shape{Nullable: s.Nullable, Name: s.Name, GoType: s.GoType}
	narrowed.SetForm(s)
	return narrowed
}

// withEnum returns s, if it is text, limited to those of the values that it takes.
func withEnum(s *shape.Shape, values []string) *shape.Shape {
	if s == nil || s.Kind != shape.String || values == nil {
		return s
	}
	narrowed := copyOf(s)
	isRuledOut := func(value string) bool { return s.Enum != nil && !slices.Contains(s.Enum, value) }
	narrowed.Enum = slices.DeleteFunc(slices.Clone(values), isRuledOut)
	return narrowed
}

// withItems returns s with other items.
func withItems(s, items *shape.Shape) *shape.Shape {
	if items != s.Items {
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
