package schemadoc

import (
	"slices"

	"github.com/agentdecode/agentdecode/internal/find/syntax"
)

// modernize returns src with the keywords of drafts 3 to 7 respelt as in
// 2020-12. It leaves src, and the schemas within it, as they are.
func modernize(src *syntax.Node) *syntax.Node {
	out := Map(slices.Clone(src.Kids)...)
	// Generated schemas write null for a keyword that is not set.
	out.Kids = slices.DeleteFunc(out.Kids, func(entry *syntax.Node) bool {
		return entry.Kind == syntax.Null && entry.Key != "const" && entry.Key != "default" && entry.Key != "type"
	})
	modernizeItems(out)
	modernizeBound(out, "exclusiveMinimum", "minimum")
	modernizeBound(out, "exclusiveMaximum", "maximum")
	modernizeDependencies(out)
	modernizeRequired(out)
	return out
}

func modernizeItems(schema *syntax.Node) {
	items, rest := schema.Get("items"), schema.Get("additionalItems")
	Delete(schema, "additionalItems") // it means nothing unless items is a list
	if items == nil || items.Kind != syntax.List {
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

func modernizeBound(schema *syntax.Node, exclusive, inclusive string) {
	flag, bound := schema.Get(exclusive), schema.Get(inclusive)
	switch {
	case Is(flag, true) && bound != nil:
		Set(schema, exclusive, bound)
		Delete(schema, inclusive)
	case Is(flag, false):
		Delete(schema, exclusive)
	}
}

func modernizeDependencies(schema *syntax.Node) {
	dependencies := schema.Get("dependencies")
	if dependencies == nil || dependencies.Kind != syntax.Map {
		return
	}
	Delete(schema, "dependencies")
	split := map[string][]*syntax.Node{}
	for _, entry := range dependencies.Kids {
		keyword := "dependentSchemas"
		if entry.Kind == syntax.List || entry.Kind == syntax.String {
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
func modernizeRequired(schema *syntax.Node) {
	var keys []*syntax.Node
	switch required := schema.Get("required"); {
	case required == nil:
	case required.Kind == syntax.Bool:
		Delete(schema, "required")
	default:
		keys = slices.Clone(oneOrMore(required))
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
func applyNullable(schema *syntax.Node) *syntax.Node {
	nullable := Is(schema.Get("nullable"), true)
	Delete(schema, "nullable")
	if !nullable {
		return schema
	}
	if Has(schema, inPlace...) || Has(schema, "$ref", "const") {
		return Map(Entry("anyOf", List(schema, Map(Entry("type", Text(TypeNull))))))
	}
	if !allowsType(schema, TypeNull) {
		Set(schema, "type", List(append(oneOrMore(schema.Get("type")), Text(TypeNull))...))
	}
	if enum := schema.Get("enum"); enum != nil {
		enum.Kids = appendNew(enum.Kids, &syntax.Node{})
	}
	return schema
}
