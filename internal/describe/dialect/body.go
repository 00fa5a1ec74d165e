package dialect

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// body writes out one form.
func (r *reshaper) body(form schemadoc.Form, at place) *tree.Node {
	out := schemadoc.Map()
	if form.Type != schemadoc.TypeAny {
		schemadoc.Set(out, "type", schemadoc.Text(form.Type))
	} else if !r.untyped {
		return r.fail(at, "takes any value, which this dialect cannot express; give it a type")
	}
	switch form.Type {
	case schemadoc.TypeNull:
		return out
	case schemadoc.TypeObject:
		r.object(out, form, at)
	case schemadoc.TypeArray:
		r.array(out, form, at)
	}
	r.enum(out, form, at)
	return r.constrain(out, form, at)
}

func (r *reshaper) enum(out *tree.Node, form schemadoc.Form, at place) {
	values, limited := form.Values()
	switch {
	case !limited:
	case form.Type == schemadoc.TypeString, form.Type == schemadoc.TypeInteger, form.Type == schemadoc.TypeNumber:
		r.size.enumValues += len(values)
		schemadoc.Set(out, "enum", schemadoc.List(values...))
	default:
		r.leave(at, "be one of "+string(schemadoc.List(values...).AppendJSON(nil)))
	}
}

// constrain adds the constraints that the provider enforces. The others go into
// the description, where the model can still read them.
func (r *reshaper) constrain(out *tree.Node, form schemadoc.Form, at place) *tree.Node {
	var sentences []string
	for _, entry := range form.Constraints() {
		if entry == form.Get(entry.Key) && form.Type != schemadoc.TypeAny && r.keeps(entry, form) {
			schemadoc.Set(out, entry.Key, entry)
			continue
		}
		words, telling := schemadoc.Words(entry)
		r.leave(at, words)
		if telling {
			sentences = append(sentences, "Must "+words+".")
		}
	}
	return describe(out, strings.Join(sentences, " "))
}

func (r *reshaper) object(out *tree.Node, form schemadoc.Form, at place) {
	at.depth++
	r.size.depth = max(r.size.depth, at.depth)
	properties, required := schemadoc.Map(), schemadoc.List()
	for _, property := range form.Properties() {
		if schema := r.property(property, at.to("."+property.Key)); schema != nil {
			properties.Kids = append(properties.Kids, schemadoc.Entry(property.Key, schema))
			if property.Required || r.allRequired {
				required.Kids = append(required.Kids, schemadoc.Text(property.Key))
			}
		}
	}
	r.size.properties += len(properties.Kids)
	schemadoc.Set(out, "properties", properties)
	schemadoc.Set(out, "required", required)
	schemadoc.Set(out, "additionalProperties", r.rest(form, len(properties.Kids) > 0, at))
}

// property returns the schema of a property, or nil if it must be left out.
func (r *reshaper) property(property schemadoc.Property, at place) *tree.Node {
	forms := r.Forms(property.Schemas...)
	if !property.Required {
		if len(forms) == 0 {
			return nil
		}
		at.optionals++
		isNull := func(f schemadoc.Form) bool { return f.Type == schemadoc.TypeNull }
		if r.allRequired && !slices.ContainsFunc(forms, isNull) {
			forms = append(forms, schemadoc.Form{Type: schemadoc.TypeNull})
		}
	}
	return r.union(forms, at)
}

// rest returns an object's additionalProperties. One that lists keys is closed,
// unless it asks for others and the dialect allows them.
func (r *reshaper) rest(form schemadoc.Form, listsKeys bool, at place) *tree.Node {
	schemas, open := form.Rest()
	switch {
	case !open, listsKeys && (!r.untyped || len(schemas) == 0):
		return schemadoc.Bool(false)
	case !r.untyped:
		return r.fail(at, "takes any keys, which this dialect cannot express; list its keys")
	}
	at.optionals++
	if schema := r.union(r.Forms(schemas...), at.to(".*")); len(schema.Kids) > 0 {
		return schema
	}
	return schemadoc.Bool(true)
}

func (r *reshaper) array(out *tree.Node, form schemadoc.Form, at place) {
	at = at.to("[]")
	rest := r.Forms(form.Item(form.PrefixLen())...)
	if form.PrefixLen() == 0 {
		schemadoc.Set(out, "items", r.union(rest, at))
		return
	}
	// A tuple that leaves its further items untyped is given none.
	rest = slices.DeleteFunc(rest, func(f schemadoc.Form) bool { return f.Type == schemadoc.TypeAny })
	prefix := schemadoc.List()
	for i := range form.PrefixLen() {
		if forms := r.Forms(form.Item(i)...); r.tuples {
			prefix.Kids = append(prefix.Kids, r.union(forms, at))
		} else {
			rest = append(rest, forms...)
		}
	}
	if r.tuples {
		schemadoc.Set(out, "prefixItems", prefix)
	}
	if !r.tuples || len(rest) == 0 {
		r.leave(at, "have the type that its position asks for, and no more of them than the schema allows")
	}
	if len(rest) > 0 {
		schemadoc.Set(out, "items", r.union(rest, at))
	}
}
