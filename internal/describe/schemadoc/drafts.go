package schemadoc

import (
	"slices"

	"github.com/agentdecode/agentdecode/internal/tree"
)

// modernize returns src with the keywords of drafts 3 to 7 respelt as in
// 2020-12. It leaves src, and the schemas within it, as they are.
func modernize(src *tree.Node) *tree.Node {
	// Generated schemas write null for a keyword that is not set.
	isUnset := func(entry *tree.Node) bool {
		return entry.Kind == tree.Null && entry.Key != "const" && entry.Key != "default" && entry.Key != "type"
	}
	out := Map(slices.DeleteFunc(slices.Clone(src.Kids), isUnset)...)
	modernizeItems(out)
	modernizeBound(out, "exclusiveMinimum", "minimum")
	modernizeBound(out, "exclusiveMaximum", "maximum")
	modernizeDependencies(out)
	modernizeRequired(out)
	return out
}

func modernizeItems(schema *tree.Node) {
	items, rest := schema.Get("items"), schema.Get("additionalItems")
	Delete(schema, "additionalItems") // it means nothing unless items is a list
	if items == nil || items.Kind != tree.List {
		return
	}
	Delete(schema, "items")
	if len(items.Kids) > 0 {
		Set(schema, "prefixItems", items)
	}
	if rest != nil {
		Set(schema, "items", rest)
	}
}

func modernizeBound(schema *tree.Node, exclusive, inclusive string) {
	flag, bound := schema.Get(exclusive), schema.Get(inclusive)
	switch {
	case Is(flag, true) && bound != nil:
		Set(schema, exclusive, bound)
		Delete(schema, inclusive)
	case Is(flag, false):
		Delete(schema, exclusive)
	}
}

func modernizeDependencies(schema *tree.Node) {
	dependencies := schema.Get("dependencies")
	if dependencies == nil || dependencies.Kind != tree.Map {
		return
	}
	Delete(schema, "dependencies")
	split := map[string][]*tree.Node{}
	for _, entry := range dependencies.Kids {
		keyword := "dependentSchemas"
		if entry.Kind == tree.List || entry.Kind == tree.String {
			keyword = "dependentRequired"
		}
		split[keyword] = append(split[keyword], entry)
	}
	for _, keyword := range []string{"dependentRequired", "dependentSchemas"} {
		if entries := split[keyword]; entries != nil {
			Set(schema, keyword, Map(slices.Concat(Kids(schema.Get(keyword)), entries)...))
		}
	}
}

// modernizeRequired moves the required: true of each property to its object.
func modernizeRequired(schema *tree.Node) {
	var keys []*tree.Node
	switch required := schema.Get("required"); {
	case required == nil:
	case required.Kind == tree.Bool:
		Delete(schema, "required")
	default:
		keys = slices.Clone(tree.OneOrMore(required))
	}
	for _, property := range Kids(schema.Get("properties")) {
		if Is(property.Get("required"), true) {
			keys = append(keys, Text(property.Key))
		}
	}
	if len(keys) > 0 {
		Set(schema, "required", List(keys...))
	}
}

// applyNullable turns OpenAPI's nullable into the keywords that mean the same.
func applyNullable(schema *tree.Node) *tree.Node {
	nullable := Is(schema.Get("nullable"), true)
	Delete(schema, "nullable")
	if !nullable {
		return schema
	}
	if Has(schema, inPlace...) || Has(schema, "$ref", "const") {
		return AnyOf(schema, OfType(TypeNull))
	}
	if !allowsType(schema, TypeNull) {
		Set(schema, "type", List(append(tree.OneOrMore(schema.Get("type")), Text(TypeNull))...))
	}
	if enum := schema.Get("enum"); enum != nil && !contains(enum.Kids, &tree.Node{}) {
		enum.Kids = append(enum.Kids, &tree.Node{})
	}
	return schema
}
