package schemadoc

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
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

// Alone returns a schema that holds just one of the form's Constraints.
func (f Form) Alone(entry *tree.Node) *tree.Node {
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

// Words completes the sentence "the value must …" for one of a form's
// Constraints. It reports whether the words alone tell how to meet it.
func Words(entry *tree.Node) (words string, telling bool) {
	switch key := entry.Key; {
	case key == "pattern" && entry.Text == NotBlank:
		return diag.Demand("notblank", ""), true
	case entry.IsScalar() && keywords[key] != aSchema:
		return Demand(key, entry.Text), true
	case key == "not" && len(entry.Kids) == 1 && entry.Get("const") != nil:
		return "not be " + entry.Get("const").Describe(), true
	case key == "not" && len(entry.Kids) == 1 && entry.Get("pattern") != nil:
		return "not " + Demand("pattern", entry.Get("pattern").Text), true
	case key == "propertyNames" && entry.Get("pattern") != nil:
		return "have keys that " + Demand("pattern", entry.Get("pattern").Text), true
	case key == "dependentRequired":
		var pairs []string
		for _, dependency := range entry.Kids {
			pairs = append(pairs, keyList(dependency)+" whenever it has "+diag.Printable(dependency.Key))
		}
		return "have " + strings.Join(pairs, ", and "), len(pairs) > 0
	case (key == "anyOf" || key == "oneOf") && !slices.ContainsFunc(entry.Kids, asksMoreThanKeys):
		var options []string
		for _, option := range entry.Kids {
			options = append(options, keyList(option.Get("required")))
		}
		howMany := map[string]string{"anyOf": "at least", "oneOf": "exactly"}[key]
		return "have " + howMany + " one of: " + strings.Join(options, ", "), true
	case key == "if" && entry.Get("$comment") != nil:
		return "meet the condition: " + diag.Printable(entry.Get("$comment").Text), false
	case key == "if":
		return "meet the schema's conditions (if and then)", false
	}
	return "meet the schema's " + entry.Key, false
}

// units holds what each bound on a length counts.
var units = map[string]string{
	"minLength": "character", "maxLength": "character",
	"minItems": "item", "maxItems": "item", "minProperties": "key", "maxProperties": "key",
}

// Demand completes the sentence "the value must …" for a keyword that holds no schema.
func Demand(keyword, operand string) string {
	const longestOperand = 200
	if len(operand) > longestOperand {
		operand = diag.Clip(operand)
	}
	if unit, ok := units[keyword]; ok {
		operand = diag.Length(operand, unit)
	}
	return diag.Demand(keyword, diag.Printable(operand))
}

func keyList(keys *tree.Node) string {
	var names []string
	for _, key := range Kids(keys) {
		names = append(names, diag.Printable(key.Text))
	}
	return strings.Join(names, " and ")
}

func asksMoreThanKeys(option *tree.Node) bool { return Has(option, "not", "properties") }
