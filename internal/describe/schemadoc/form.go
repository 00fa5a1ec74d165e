package schemadoc

import (
	"slices"

	"github.com/agentdecode/agentdecode/internal/tree"
)

// A Form is one way to meet a schema: one type, and the schemas whose own
// keywords all hold for it.
type Form struct {
	Type    string
	Values  []*tree.Node // of that type, if enum or const limits them; they must not be changed
	Partial bool         // a union was too large to be among its parts

	parts []*tree.Node // outermost first
	u     *Unfolder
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
func (f Form) Text(keyword string) string { return tree.TextOf(f.Get(keyword)) }

// Default returns the default or nil, also for null, which says no more than leaving a key out.
func (f Form) Default() *tree.Node {
	if value := f.Get("default"); value != nil && value.Kind != tree.Null {
		return value
	}
	return nil
}

// ListsKeys reports whether the form has any Properties.
func (f Form) ListsKeys() bool {
	return slices.ContainsFunc(f.parts, func(part *tree.Node) bool {
		return len(Kids(part.Get("properties"))) > 0 || len(Kids(part.Get("required"))) > 0
	})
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
	f.u.work += len(properties)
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
	evaluatesMore := f.Partial || slices.ContainsFunc(f.parts, func(part *tree.Node) bool {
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

// Exclusive reports whether the form is an option of a oneOf, so that a value
// of this form must not also be one of another.
func (f Form) Exclusive() bool {
	return slices.ContainsFunc(f.parts, func(part *tree.Node) bool {
		return Has(part, "oneOf") && !isCondition(part.Get("oneOf"), part)
	})
}

// Filled returns the forms without those that allow only null or "", unless there
// are no others.
func Filled(forms []Form) []Form {
	filled := slices.DeleteFunc(slices.Clone(forms), func(form Form) bool {
		return form.Type == TypeNull || len(form.Values) == 1 && isEmpty(form.Values[0])
	})
	if len(filled) == 0 {
		return forms
	}
	return filled
}

// Objects returns the forms that are objects.
func Objects(forms []Form) []Form {
	return slices.DeleteFunc(slices.Clone(forms), func(form Form) bool { return form.Type != TypeObject })
}

// AnyIs reports whether one of the forms is of the type.
func AnyIs(forms []Form, typ string) bool {
	return slices.ContainsFunc(forms, func(form Form) bool { return form.Type == typ })
}
