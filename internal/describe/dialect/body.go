package dialect

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// body writes out one form, as the union of its variants, since no provider reads conditions.
func (r *reshaper) body(form schemadoc.Form, at place) *tree.Node {
	if form.Type != schemadoc.TypeObject || !r.withVariants || r.objectRoot && at.path == "" {
		return r.variant(form, schemadoc.Variant{}, at)
	}
	var options []*tree.Node
	for _, v := range form.Variants() {
		options = append(options, r.variant(form, v, at))
	}
	r.hasVariants = r.hasVariants || len(options) > 1
	return anyOf(options)
}

func (r *reshaper) variant(form schemadoc.Form, v schemadoc.Variant, at place) *tree.Node {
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
		r.object(out, form, v, at)
	case schemadoc.TypeArray:
		r.array(out, form, at)
	}
	r.enum(out, form, at)
	out = r.constrain(out, form, v.Settled, at)
	if r.amend != nil {
		if err := r.amend(out); err != nil {
			return r.fail(at, err.Error())
		}
	}
	return out
}

func (r *reshaper) enum(out *tree.Node, form schemadoc.Form, at place) {
	switch values := form.Values; {
	case values == nil:
	case form.Type == schemadoc.TypeString, form.Type == schemadoc.TypeInteger, form.Type == schemadoc.TypeNumber:
		r.size[enumValues] += len(values)
		r.written += len(values) / valuesPerForm
		schemadoc.Set(out, "enum", schemadoc.List(values...))
	default:
		r.leave(at, "be one of "+string(schemadoc.List(values...).AppendJSON(nil)))
	}
}

// notEmpty is as much of "not blank" as a bound on the length can say.
var notEmpty = schemadoc.Entry("minLength", schemadoc.Integer(1))

// constrain adds the constraints that the provider enforces. The others go into
// the description, where the model can still read them.
func (r *reshaper) constrain(out *tree.Node, form schemadoc.Form, settled []*tree.Node, at place) *tree.Node {
	var sentences []string
	for _, entry := range form.Constraints() {
		if slices.Contains(settled, entry) {
			continue
		}
		if entry == form.Get(entry.Key) && form.Type != schemadoc.TypeAny && r.keeps(entry, form) {
			schemadoc.Set(out, entry.Key, entry)
			continue
		}
		if entry.Text == schemadoc.NotBlank && form.Get(notEmpty.Key) == nil && r.keeps(notEmpty, form) {
			schemadoc.Set(out, notEmpty.Key, notEmpty)
		}
		words, sufficient := form.Words(entry)
		r.leave(at, words)
		if sufficient {
			sentences = append(sentences, "Must "+words+".")
		}
	}
	return describe(out, strings.Join(sentences, " "))
}

func (r *reshaper) object(out *tree.Node, form schemadoc.Form, v schemadoc.Variant, at place) {
	at.depth++
	r.size[levels] = max(r.size[levels], at.depth)
	listed, required := schemadoc.Map(), schemadoc.List()
	for _, property := range form.Properties() {
		forms := r.Forms(property.Schemas...)
		given, named := v.Given[property.Key]
		if named && !given || len(forms) == 0 && !property.Required {
			continue
		}
		if given && slices.Contains(v.Filled, property.Key) {
			forms = r.filled(property)
		}
		property.Required = property.Required || given
		listed.Kids = append(listed.Kids, schemadoc.Entry(property.Key, r.property(property, forms, at.to("."+property.Key))))
		if property.Required || r.allRequired {
			required.Kids = append(required.Kids, schemadoc.Text(property.Key))
		}
	}
	schemadoc.Set(out, "properties", listed)
	schemadoc.Set(out, "required", required)
	schemadoc.Set(out, "additionalProperties", r.rest(form, len(listed.Kids)+len(v.Given) > 0, at))
}

// filled returns the forms of a property that holds neither null nor "".
func (r *reshaper) filled(property schemadoc.Property) []schemadoc.Form {
	return schemadoc.Filled(r.Forms(slices.Concat(property.Schemas, []*tree.Node{schemadoc.Map(notEmpty)})...))
}

// property returns the schema of a property, and counts it towards the limits.
func (r *reshaper) property(property schemadoc.Property, forms []schemadoc.Form, at place) *tree.Node {
	r.size[properties]++
	if !property.Required {
		at.optionals++
		r.size[optionalKeys]++
		if r.allRequired && !schemadoc.AnyIs(forms, schemadoc.TypeNull) {
			forms = append(forms, schemadoc.Form{Type: schemadoc.TypeNull})
		}
	}
	schema := r.union(forms, at)
	if schemadoc.Has(schema, "anyOf") {
		r.size[unions]++
	}
	return schema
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
