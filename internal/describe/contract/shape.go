package contract

import (
	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A shaper builds the shapes that one document needs, each once however many places
// refer to it.
type shaper struct {
	*schemadoc.Unfolder
	seen map[string]*shape.Shape
}

// shape returns the shape of a value that meets all the schemas. If no value
// can, it is Untyped, and Check does the refusing.
func (b shaper) shape(schemas ...*tree.Node) *shape.Shape {
	forms := b.Forms(schemas...)
	if len(forms) == 0 || schemadoc.AnyIs(forms, schemadoc.TypeAny) {
		return shape.Untyped
	}
	key := b.FormKey(forms...)
	if s, ok := b.seen[key]; ok {
		return s
	}
	s := &shape.Shape{Nullable: schemadoc.AnyIs(forms, schemadoc.TypeNull), Name: forms[0].Text("title")}
	b.seen[key] = s // before its parts, which may refer back to it
	switch groups := group(forms); len(groups) {
	case 0:
		s.Kind = shape.Null
	case 1:
		b.fill(s, groups[0])
	default:
		s.Name = tree.TextOf(schemas[0].Get("title"))
		options := make([]*shape.Shape, len(groups))
		for i, forms := range groups {
			options[i] = &shape.Shape{}
			b.fill(options[i], forms)
		}
		s.SetOptions(options)
	}
	return s
}

// group returns the options of a union, null apart. The scalars of one type
// make one option, and each list or mapping makes its own.
func group(forms []schemadoc.Form) [][]schemadoc.Form {
	var groups [][]schemadoc.Form
	scalars := map[string]int{}
	for _, form := range forms {
		i, seen := scalars[form.Type]
		switch {
		case form.Type == schemadoc.TypeNull:
		case seen && form.Type != schemadoc.TypeArray && form.Type != schemadoc.TypeObject:
			groups[i] = append(groups[i], form)
		default:
			scalars[form.Type] = len(groups)
			groups = append(groups, []schemadoc.Form{form})
		}
	}
	return groups
}

func (b shaper) fill(s *shape.Shape, group []schemadoc.Form) {
	form := group[0]
	s.Kind, s.Name = schemadoc.Kinds[form.Type], form.Text("title")
	switch form.Type {
	case schemadoc.TypeString:
		s.Enum = enumOf(group)
	case schemadoc.TypeArray:
		for i := range form.PrefixLen() {
			s.Prefix = append(s.Prefix, b.shape(form.Item(i)...))
		}
		s.Items = b.shape(form.Item(len(s.Prefix))...)
	case schemadoc.TypeObject:
		for _, p := range form.Properties() {
			s.Fields = append(s.Fields, shape.Field{Key: p.Key, Required: p.Required, Shape: b.shape(p.Schemas...)})
			if forms := b.Forms(p.Schemas...); len(forms) > 0 && forms[0].Default() != nil {
				s.Suggested = append(s.Suggested, &shape.Field{Key: p.Key, Default: forms[0].Default()})
			}
		}
		if rest, open := form.Rest(); open {
			s.Items = b.shape(rest...)
		}
	}
}

// enumOf returns the strings that the forms allow, or nil if one allows any.
func enumOf(forms []schemadoc.Form) (enum []string) {
	for _, form := range forms {
		if form.Values == nil {
			return nil
		}
		enum = append(enum, schemadoc.TextsOf(form.Values)...)
	}
	return schemadoc.Distinct(enum)
}
