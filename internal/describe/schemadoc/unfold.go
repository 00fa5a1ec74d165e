package schemadoc

import (
	"slices"
	"strconv"
	"strings"

	"github.com/agentdecode/agentdecode/internal/tree"
)

const (
	maxProduct = 256       // alternatives that the combination of unions may give
	maxWork    = 2_000_000 // schemas that one Unfolder handles
)

// An Unfolder resolves $ref, allOf, anyOf and oneOf in one document. Its work is
// bounded: past the bound, its forms are looser than the schema. It is not safe
// for concurrent use.
type Unfolder struct {
	targets map[string]*tree.Node
	ids     map[*tree.Node]int
	work    int
}

// NewUnfolder returns an Unfolder for a normalised document.
func NewUnfolder(doc *tree.Node) *Unfolder {
	return &Unfolder{targets: targets(doc), ids: map[*tree.Node]int{}}
}

// Spent reports whether the bound is reached, after which every form is TypeAny.
func (u *Unfolder) Spent() bool { return u.work > maxWork }

// Forms returns the ways in which a value can meet all the schemas at once.
// There is none if no value can.
func (u *Unfolder) Forms(schemas ...*tree.Node) []Form {
	alternatives := []Form{{}}
	for _, schema := range schemas {
		alternatives = u.product(alternatives, u.unfold(schema))
	}
	if u.Spent() {
		return []Form{{partial: true}}
	}
	var forms []Form
	for _, form := range alternatives {
		form.parts = distinct(form.parts)
		for _, typ := range form.types() {
			form.Type = typ
			forms = append(forms, form)
		}
	}
	return forms
}

// Key identifies a set of schemas, so that a caller can notice recursion.
func (u *Unfolder) Key(schemas []*tree.Node) string {
	ids := make([]string, len(schemas))
	for i, schema := range schemas {
		if u.ids[schema] == 0 {
			u.ids[schema] = len(u.ids) + 1
		}
		ids[i] = strconv.Itoa(u.ids[schema])
	}
	slices.Sort(ids)
	return strings.Join(slices.Compact(ids), " ")
}

// FormKey identifies a form by what it holds, whichever references
// lead to it.
func (u *Unfolder) FormKey(f Form) string {
	return f.Type + " " + u.Key(slices.DeleteFunc(slices.Clone(f.parts), func(part *tree.Node) bool {
		return !Has(part, "properties", "patternProperties", "additionalProperties", "required", "items", "prefixItems",
			"unevaluatedProperties", "enum", "const")
	}))
}

// unfold returns the alternatives of schema, as forms that have no type yet.
func (u *Unfolder) unfold(schema *tree.Node) []Form {
	if Is(schema, false) {
		return nil
	}
	u.work += 1 + len(Kids(schema.Get("properties")))
	if u.Spent() || schema.Kind == tree.Bool {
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
	if len(a)*len(b) > max(len(a), len(b), maxProduct) || u.Spent() {
		b = []Form{{partial: true}}
	}
	forms := make([]Form, 0, len(a)*len(b))
	for _, x := range a {
		for _, y := range b {
			u.work += len(x.parts) + len(y.parts)
			forms = append(forms, Form{parts: slices.Concat(x.parts, y.parts), partial: x.partial || y.partial})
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

// applied returns the schemas that schema applies to its own value.
func applied(schema *tree.Node, targets map[string]*tree.Node) []*tree.Node {
	var subs []*tree.Node
	if ref := schema.Get("$ref"); ref != nil {
		subs = append(subs, targets[ref.Text])
	}
	for keyword, sub := range Subschemas(schema) {
		if slices.Contains(inPlace, keyword) {
			subs = append(subs, sub)
		}
	}
	return subs
}

func distinct(nodes []*tree.Node) []*tree.Node {
	seen := make(map[*tree.Node]bool, len(nodes))
	return slices.DeleteFunc(slices.Clone(nodes), func(n *tree.Node) bool {
		repeat := seen[n]
		seen[n] = true
		return repeat
	})
}
