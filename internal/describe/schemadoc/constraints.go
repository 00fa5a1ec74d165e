package schemadoc

import (
	"slices"

	"github.com/agentdecode/agentdecode/internal/tree"
)

// NotBlank is the pattern of text that is more than white space.
const NotBlank = `\S`

var numberKeywords = []string{"minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum", "multipleOf"}

// constraining lists, by type, the keywords that limit a value without giving
// it another structure.
var constraining = map[string][]string{
	TypeInteger: numberKeywords,
	TypeNumber:  numberKeywords,
	TypeString:  {"format", "pattern", "minLength", "maxLength"},
	TypeArray:   {"minItems", "maxItems", "uniqueItems", "contains", "unevaluatedItems"},
	TypeObject:  {"minProperties", "maxProperties", "propertyNames", "patternProperties", "dependentRequired", "dependentSchemas"},
}

// Constraints returns the entries that limit the form beyond its type, values,
// properties and items.
func (f Form) Constraints() []*tree.Node {
	var entries []*tree.Node
	for _, part := range f.parts {
		for _, entry := range part.Kids {
			own := slices.Contains(constraining[f.Type], entry.Key) ||
				f.Type == TypeAny && slices.ContainsFunc([]string{TypeNumber, TypeString, TypeArray, TypeObject},
					func(typ string) bool { return slices.Contains(constraining[typ], entry.Key) })
			condition := entry.Key == "not" || entry.Key == "if" ||
				(entry.Key == "anyOf" || entry.Key == "oneOf") && isCondition(entry, part)
			if own && (entry.Key != "uniqueItems" || entry.True()) || condition {
				entries = append(entries, entry)
			}
		}
	}
	return entries
}

// alone returns a schema that holds just one of the form's Constraints.
func (f Form) alone(entry *tree.Node) *tree.Node {
	alone := Map(entry)
	for _, part := range f.parts {
		if part.Get("if") == entry {
			alone.Kids = slices.DeleteFunc(append(alone.Kids, part.Get("then"), part.Get("else")), func(n *tree.Node) bool { return n == nil })
		}
	}
	return alone
}

// Partial reports whether a union was too large to be unfolded into the form.
func (f Form) Partial() bool { return f.partial }

// Exclusive reports whether the form is an option of a oneOf, so that a value
// of this form must not also be one of another.
func (f Form) Exclusive() bool {
	return slices.ContainsFunc(f.parts, func(part *tree.Node) bool {
		return Has(part, "oneOf") && !isCondition(part.Get("oneOf"), part)
	})
}
