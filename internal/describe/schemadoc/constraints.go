package schemadoc

import (
	"slices"

	"github.com/agentdecode/agentdecode/internal/tree"
)

// NotBlank is the pattern of text that is more than white space.
const NotBlank = `\S`

// constrained holds the type of each keyword that limits a value without giving it
// another structure.
var constrained = byWord(map[string]string{
	TypeNumber: "minimum exclusiveMinimum maximum exclusiveMaximum multipleOf",
	TypeString: "format pattern minLength maxLength",
	TypeArray:  "minItems maxItems uniqueItems contains unevaluatedItems",
	TypeObject: "minProperties maxProperties propertyNames patternProperties dependentRequired dependentSchemas",
})

// Constraints returns the entries that limit the form beyond its type, values,
// properties and items.
func (f Form) Constraints() []*tree.Node {
	var entries []*tree.Node
	for _, part := range f.parts {
		for _, entry := range part.Kids {
			if f.isLimitedBy(entry, part) {
				entries = append(entries, entry)
			}
		}
	}
	return entries
}

func (f Form) isLimitedBy(entry, part *tree.Node) bool {
	switch entry.Key {
	case "not", "if":
		return true
	case "anyOf", "oneOf":
		return isCondition(entry, part)
	}
	typ, ok := constrained[entry.Key]
	return ok && (f.Type == TypeAny || within(f.Type, typ)) && (entry.Key != "uniqueItems" || entry.True())
}

// alone returns a schema that holds just one of the form's Constraints.
func (f Form) alone(entry *tree.Node) *tree.Node {
	for _, part := range f.parts {
		if entry.Key == "if" && part.Get("if") == entry {
			branches := []*tree.Node{entry, part.Get("then"), part.Get("else")}
			return Map(slices.DeleteFunc(branches, func(n *tree.Node) bool { return n == nil })...)
		}
	}
	return Map(entry)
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
