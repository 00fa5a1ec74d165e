package schemadoc

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/tree"
)

const (
	maxProduct = 256       // alternatives that the combination of unions may give
	maxWork    = 2_000_000 // schemas, keys and values that one Unfolder handles
)

// An Unfolder resolves $ref, allOf, anyOf and oneOf in one document. Its work is
// bounded: past the bound, its forms are looser than the schema. It is not safe
// for concurrent use.
type Unfolder struct {
	targets map[string]*tree.Node // by $ref
	ids     map[*tree.Node]int
	enums   map[string][]Form    // the types and values of limited forms, which many places may share
	judges  map[*tree.Node]judge // the constraints that values were tested against
	work    int
}

// NewUnfolder returns an Unfolder for a normalised document.
func NewUnfolder(doc *tree.Node) *Unfolder {
	targets := map[string]*tree.Node{"#": doc}
	for _, def := range Kids(doc.Get("$defs")) {
		targets[DefsPrefix+def.Key] = def
	}
	return &Unfolder{targets: targets, ids: map[*tree.Node]int{}, enums: map[string][]Form{}, judges: map[*tree.Node]judge{}}
}

// spent reports whether the bound is reached, after which every form is TypeAny.
func (u *Unfolder) spent() bool { return u.work > maxWork }

// Forms returns the ways in which a value can meet all the schemas at once.
// There is none if no value can.
func (u *Unfolder) Forms(schemas ...*tree.Node) []Form {
	alternatives := []Form{{}}
	for _, schema := range schemas {
		alternatives = u.product(alternatives, u.unfold(schema))
	}
	if u.spent() {
		return []Form{{Partial: true, u: u}}
	}
	var forms []Form
	for _, form := range alternatives {
		form.parts = Distinct(form.parts)
		for _, typed := range u.byType(form) {
			typed.parts, typed.Partial, typed.u = form.parts, form.Partial, u
			forms = append(forms, typed)
		}
	}
	return forms
}

// byType returns a form for each type that f allows, with its values and no parts.
func (u *Unfolder) byType(f Form) (forms []Form) {
	var key string
	if enum := f.Get("enum"); enum != nil {
		key = u.keyBy(f, "enum", "const", "type")
		if known, ok := u.enums[key]; ok {
			return known
		}
		u.work += len(enum.Kids)
	}
	f.Values = f.allowed()
	for _, typ := range f.types() {
		values := slices.DeleteFunc(slices.Clone(f.Values), func(value *tree.Node) bool { return !HasType(value, typ) })
		forms = append(forms, Form{Type: typ, Values: values})
	}
	if key != "" {
		u.enums[key] = forms
	}
	return forms
}

// types returns the types that every part allows. If none states a type, it is
// inferred from the other keywords.
func (f Form) types() []string {
	var types []string
	add := func(typ string) {
		refuses := func(part *tree.Node) bool { return !allowsType(part, typ) }
		if !slices.Contains(types, typ) && !slices.ContainsFunc(f.parts, refuses) {
			types = append(types, typ)
		}
	}
	switch {
	case f.Get("enum") != nil, f.Get("const") != nil:
		for _, value := range f.Values {
			add(typeOf(value))
		}
	case f.Get("type") != nil:
		for _, entry := range f.All("type") {
			for _, typ := range tree.OneOrMore(entry) {
				add(typ.Text)
			}
		}
	case f.Get("properties") != nil:
		add(TypeObject)
	case f.Get("items") != nil, f.Get("prefixItems") != nil:
		add(TypeArray)
	default:
		add(TypeAny)
	}
	if slices.Contains(types, TypeNumber) {
		return slices.DeleteFunc(types, func(typ string) bool { return typ == TypeInteger })
	}
	return types
}

// allowed returns the values that every enum and const allows, or nil.
func (f Form) allowed() []*tree.Node {
	lists := f.All("enum")
	for _, constant := range f.All("const") {
		lists = append(lists, List(constant))
	}
	if len(lists) == 0 {
		return nil
	}
	values := lists[0].Kids
	for _, list := range lists[1:] {
		byText := map[string][]*tree.Node{}
		for _, value := range list.Kids {
			byText[tree.TextOf(value)] = append(byText[tree.TextOf(value)], value)
		}
		unlisted := func(value *tree.Node) bool { return !contains(byText[tree.TextOf(value)], value) }
		values = slices.DeleteFunc(slices.Clone(values), unlisted)
	}
	return values
}

// unfold returns the alternatives of schema, as forms that have no type yet.
func (u *Unfolder) unfold(schema *tree.Node) []Form {
	if Is(schema, false) {
		return nil
	}
	u.work++
	if u.spent() || schema.Kind == tree.Bool {
		return []Form{{}}
	}
	forms := []Form{{parts: []*tree.Node{schema}}}
	if ref := schema.Get("$ref"); ref != nil {
		forms = u.product(forms, u.unfold(u.targets[ref.Text]))
	}
	for _, sub := range Kids(schema.Get("allOf")) {
		forms = u.product(forms, u.unfold(sub))
	}
	for _, keyword := range []string{"anyOf", "oneOf"} {
		if union := schema.Get(keyword); union != nil && !isCondition(union, schema) {
			var options []Form
			for _, option := range union.Kids {
				options = append(options, u.unfold(option)...)
			}
			forms = u.product(forms, options)
		}
	}
	return forms
}

// product combines each of the forms a with each of b. If those are too many it
// leaves b out.
func (u *Unfolder) product(a, b []Form) []Form {
	if len(a)*len(b) > max(len(a), len(b), maxProduct) || u.spent() {
		b = []Form{{Partial: true}}
	}
	forms := make([]Form, 0, len(a)*len(b))
	for _, x := range a {
		for _, y := range b {
			u.work += len(x.parts) + len(y.parts)
			forms = append(forms, Form{parts: slices.Concat(x.parts, y.parts), Partial: x.Partial || y.Partial})
		}
	}
	return forms
}

// isCondition reports whether a union only says which keys of an object go
// together, and so gives the object no forms of its own.
func isCondition(union, schema *tree.Node) bool {
	listed := schema.Get("properties")
	unlisted := func(property *tree.Node) bool { return listed.Get(property.Key) == nil }
	return !slices.ContainsFunc(union.Kids, func(option *tree.Node) bool {
		composite := Has(option, "$ref", "allOf", "anyOf", "oneOf", "patternProperties", "additionalProperties")
		addsShape := Has(option, "type") && listed == nil || slices.ContainsFunc(Kids(option.Get("properties")), unlisted)
		return composite || addsShape || !Has(option, "required", "not")
	})
}

// FormKey identifies forms by what they hold, whichever references lead to them, so that
// a caller can notice recursion and share its work.
func (u *Unfolder) FormKey(forms ...Form) string {
	var key strings.Builder
	for _, f := range forms {
		fmt.Fprint(&key, f.Type, f.Partial, u.keyBy(f, "properties", "patternProperties", "additionalProperties",
			"unevaluatedProperties", "required", "if", "dependentSchemas", "items", "prefixItems", "enum", "const"))
	}
	return key.String()
}

// ConstraintKey identifies the Constraints of a form, which FormKey leaves out.
func (u *Unfolder) ConstraintKey(f Form) string { return u.keyOf(f.Constraints()) }

// keyBy identifies those parts of a form that have any of the keywords.
func (u *Unfolder) keyBy(f Form, keywords ...string) string {
	return u.keyOf(slices.DeleteFunc(slices.Clone(f.parts), func(part *tree.Node) bool { return !Has(part, keywords...) }))
}

// keyOf identifies a set of nodes.
func (u *Unfolder) keyOf(nodes []*tree.Node) string {
	ids := make([]int, len(nodes))
	for i, n := range nodes {
		u.ids[n] = cmp.Or(u.ids[n], len(u.ids)+1)
		ids[i] = u.ids[n]
	}
	slices.Sort(ids)
	return fmt.Sprint(ids)
}
