package schemadoc

import (
	"slices"

	"github.com/agentdecode/agentdecode/internal/tree"
)

// A Form is one way to meet a schema: one type, and the schemas whose own
// keywords all hold for it.
type Form struct {
	Type   string
	Values []*tree.Node // of that type, if enum or const limits them; they must not be changed

	work    *int         // of its Unfolder
	parts   []*tree.Node // outermost first
	partial bool         // a union was too large to be among them
}

// A Property is one named key of an object.
type Property struct {
	Key      string
	Required bool
	Schemas  []*tree.Node // all of which its value meets
}

// Get returns the outermost entry for keyword, or nil.
func (f Form) Get(keyword string) *tree.Node {
	for _, part := range f.parts {
		if entry := part.Get(keyword); entry != nil {
			return entry
		}
	}
	return nil
}

// All returns every entry for keyword.
func (f Form) All(keyword string) []*tree.Node {
	var entries []*tree.Node
	for _, part := range f.parts {
		if entry := part.Get(keyword); entry != nil {
			entries = append(entries, entry)
		}
	}
	return entries
}

// Text returns the outermost text under keyword, such as the description, or "".
func (f Form) Text(keyword string) string { return TextOf(f.Get(keyword)) }

// Default returns the default or nil, also for null, which says no more than leaving a key out.
func (f Form) Default() *tree.Node {
	if value := f.Get("default"); value != nil && value.Kind != tree.Null {
		return value
	}
	return nil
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
			for _, typ := range oneOrMore(entry) {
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

// byType returns a form for each type that f allows, with its values and no parts.
func (f Form) byType() (forms []Form) {
	f.Values = f.allowed()
	for _, typ := range f.types() {
		values := slices.DeleteFunc(slices.Clone(f.Values), func(value *tree.Node) bool { return !HasType(value, typ) })
		forms = append(forms, Form{Type: typ, Values: values})
	}
	return forms
}

// ListsKeys reports whether the form has any Properties.
func (f Form) ListsKeys() bool {
	return slices.ContainsFunc(f.parts, func(part *tree.Node) bool {
		return len(Kids(part.Get("properties"))) > 0 || len(Kids(part.Get("required"))) > 0
	})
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
			byText[TextOf(value)] = append(byText[TextOf(value)], value)
		}
		unlisted := func(value *tree.Node) bool { return !contains(byText[TextOf(value)], value) }
		values = slices.DeleteFunc(slices.Clone(values), unlisted)
	}
	return values
}

// Properties returns the keys that are listed or required, in the order written.
func (f Form) Properties() []Property {
	var properties []Property
	index := map[string]int{}
	find := func(key string) *Property {
		if _, ok := index[key]; !ok {
			index[key] = len(properties)
			properties = append(properties, Property{Key: key})
		}
		return &properties[index[key]]
	}
	for _, listed := range f.All("properties") {
		for _, schema := range listed.Kids {
			property := find(schema.Key)
			property.Schemas = append(property.Schemas, schema)
		}
	}
	for _, required := range f.All("required") {
		for _, key := range required.Kids {
			find(key.Text).Required = true
		}
	}
	*f.work += len(properties)
	return properties
}

// Rest returns the schemas that hold under keys that are not Properties, and
// whether there can be such keys.
func (f Form) Rest() (schemas []*tree.Node, open bool) {
	for _, part := range f.parts {
		rest, patterns := part.Get("additionalProperties"), Kids(part.Get("patternProperties"))
		switch {
		case Is(rest, false) && len(patterns) == 0:
			return nil, false
		case Is(rest, false) && len(patterns) == 1:
			schemas = append(schemas, patterns[0])
		case rest != nil && len(patterns) == 0:
			schemas = append(schemas, rest)
		}
	}
	evaluatesMore := f.partial || slices.ContainsFunc(f.parts, func(part *tree.Node) bool {
		return Has(part, "additionalProperties", "patternProperties", "if", "dependentSchemas")
	})
	return schemas, evaluatesMore || !Is(f.Get("unevaluatedProperties"), false)
}

// PrefixLen returns how many of a list's first items have schemas of their own.
func (f Form) PrefixLen() int {
	length := 0
	for _, prefix := range f.All("prefixItems") {
		length = max(length, len(prefix.Kids))
	}
	return length
}

// Item returns the schemas that a list's item i meets.
func (f Form) Item(i int) []*tree.Node {
	var schemas []*tree.Node
	for _, part := range f.parts {
		if own := part.Get("prefixItems").Item(i); own != nil {
			schemas = append(schemas, own)
		} else if items := part.Get("items"); items != nil {
			schemas = append(schemas, items)
		}
	}
	return schemas
}

// Filled returns the forms without those that allow only null or "", unless there
// are no others.
func Filled(forms []Form) []Form {
	filled := slices.DeleteFunc(slices.Clone(forms), func(form Form) bool {
		return form.Type == TypeNull || len(form.Values) == 1 && IsEmpty(form.Values[0])
	})
	if len(filled) == 0 {
		return forms
	}
	return filled
}
