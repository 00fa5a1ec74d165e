package schemadoc

import (
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"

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

// A judge tests values against one constraint, each once: many places may refer to a large one.
type judge struct {
	schema   *jsonschema.Schema
	verdicts map[string]bool // by the value's JSON
}

// meets asks the validator whether a value meets some of the form's Constraints, which
// must hold no $ref.
func (f Form) meets(value *tree.Node, constraints []*tree.Node) bool {
	for _, entry := range constraints {
		text := string(value.AppendJSON(nil))
		j, known := f.u.judges[entry]
		if !known {
			j.schema, _ = Compile(f.alone(entry)) // it is a part of a document that compiles
			j.verdicts = map[string]bool{}
			f.u.judges[entry] = j
		}
		if _, known := j.verdicts[text]; !known {
			j.verdicts[text] = j.schema.Validate(value.Any()) == nil
		}
		if !j.verdicts[text] {
			return false
		}
	}
	return true
}

// ScalarTest returns a test of a scalar against the simple ones of the form's Constraints.
func (f Form) ScalarTest() func(value *tree.Node) bool {
	simple := slices.DeleteFunc(f.Constraints(), func(entry *tree.Node) bool {
		return entry.Key == "if" || !entry.IsScalar() && negated(entry, "const") == nil
	})
	return func(value *tree.Node) bool { return f.meets(value, simple) }
}

// negated returns the entry for keyword if a constraint says only that it must not hold.
func negated(constraint *tree.Node, keyword string) *tree.Node {
	if constraint.Key != "not" {
		return nil
	}
	return only(constraint, keyword)
}

// maxConditionKeys bounds the keys whose every combination is tried.
const maxConditionKeys = 4

// A Variant is one way to meet an object's conditions on which keys go together.
// The union of the variants says the same as the conditions.
type Variant struct {
	Given   map[string]bool // for each key that the conditions name
	Filled  []string        // the keys that count as given only with more than null or ""
	Settled []*tree.Node    // the constraints that it meets
}

// Variants returns the variants of an object, or one that settles nothing.
func (f Form) Variants() (variants []Variant) {
	keys, filled, settled := f.conditions()
	for combination := range 1 << len(keys) {
		given, trial := map[string]bool{}, Map()
		for i, key := range keys {
			if given[key] = combination>>i&1 == 1; given[key] {
				Set(trial, key, Bool(true))
			}
		}
		if f.meets(trial, settled) {
			variants = append(variants, Variant{given, filled, settled})
		}
	}
	if variants == nil {
		return []Variant{{}}
	}
	return variants
}

// conditions returns those Constraints that ask only which of a few optional keys are
// given, and those keys.
func (f Form) conditions() (keys, filled []string, conditions []*tree.Node) {
	// Where any other keys are allowed, one that a variant lacks could come back among them.
	constraints := f.Constraints()
	if _, open := f.Rest(); constraints == nil || open && f.Get("additionalProperties") != nil {
		return nil, nil, nil
	}
	optional := map[string]bool{}
	for _, p := range f.Properties() {
		optional[p.Key] = !p.Required
	}
	isFixed := func(key string) bool { return !optional[key] }
	for _, entry := range constraints {
		asked, askedFilled, ok := keysAsked(f.alone(entry))
		asked = slices.Compact(slices.Sorted(slices.Values(append(asked, keys...))))
		if ok && len(asked) <= maxConditionKeys && !slices.ContainsFunc(asked, isFixed) {
			keys, filled, conditions = asked, append(filled, askedFilled...), append(conditions, entry)
		}
	}
	return keys, filled, conditions
}

// keysAsked returns the keys that a condition asks about, and those of them that it wants
// filled. It reports whether it asks nothing else.
func keysAsked(condition *tree.Node) (keys, filled []string, ok bool) {
	for _, entry := range condition.Kids {
		switch entry.Key {
		case "required":
			keys = append(keys, TextsOf(entry.Kids)...)
		case "dependentRequired":
			for _, others := range entry.Kids {
				keys = append(append(keys, others.Key), TextsOf(others.Kids)...)
			}
		case "properties":
			for _, property := range entry.Kids {
				if !rulesOutEmpty(property) {
					return nil, nil, false
				}
				keys, filled = append(keys, property.Key), append(filled, property.Key)
			}
		case "not", "if", "then", "else", "allOf", "anyOf", "oneOf":
			for _, sub := range tree.OneOrMore(entry) {
				more, moreFilled, ok := keysAsked(sub)
				if !ok {
					return nil, nil, false
				}
				keys, filled = append(keys, more...), append(filled, moreFilled...)
			}
		case "title", "description", "$comment":
		default:
			return nil, nil, false
		}
	}
	return keys, filled, true
}

// rulesOutEmpty reports whether all that schema does is to forbid null, "" or both.
func rulesOutEmpty(schema *tree.Node) bool {
	empties := only(only(schema, "not"), "enum")
	return empties != nil && !slices.ContainsFunc(empties.Kids, func(value *tree.Node) bool { return !isEmpty(value) })
}
