package schemadoc

import (
	"slices"

	"github.com/agentdecode/agentdecode/internal/tree"
)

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
func (f Form) Variants() []Variant {
	// Where any other keys are allowed, one that a variant lacks could come back among them.
	constraints := f.Constraints()
	if _, open := f.Rest(); constraints == nil || open && f.Get("additionalProperties") != nil {
		return []Variant{{}}
	}
	optional := map[string]bool{}
	for _, p := range f.Properties() {
		optional[p.Key] = !p.Required
	}
	isFixed := func(key string) bool { return !optional[key] }
	var keys, filled []string
	var settled, conditions []*tree.Node
	for _, entry := range constraints {
		condition, trial := f.alone(entry), &presence{}
		trial.meets(condition)
		more := slices.Compact(slices.Sorted(slices.Values(slices.Concat(keys, trial.asked))))
		if !trial.readsValues && len(more) <= maxConditionKeys && !slices.ContainsFunc(trial.asked, isFixed) {
			keys, filled = more, append(filled, trial.filled...)
			settled, conditions = append(settled, entry), append(conditions, condition)
		}
	}
	var found []Variant
	for combination := range 1 << len(keys) {
		trial := &presence{given: map[string]bool{}}
		for i, key := range keys {
			trial.given[key] = combination>>i&1 == 1
		}
		if trial.count(conditions) == len(conditions) {
			found = append(found, Variant{trial.given, filled, settled})
		}
	}
	if found == nil {
		return []Variant{{}}
	}
	return found
}

// A presence tries conditions on an object of which only the keys are known. It
// cuts no test short, so that one trial finds all that a condition asks about.
type presence struct {
	given       map[string]bool
	asked       []string
	filled      []string
	readsValues bool // a condition asks about more than which keys are given
}

func (p *presence) has(key string) bool {
	if len(p.asked) <= maxConditionKeys && !slices.Contains(p.asked, key) {
		p.asked = append(p.asked, key)
	}
	return p.given[key]
}

// count returns how many of the schemas are met.
func (p *presence) count(schemas []*tree.Node) (met int) {
	for _, schema := range schemas {
		if p.meets(schema) {
			met++
		}
	}
	return met
}

func (p *presence) meets(schema *tree.Node) bool {
	ok := !Is(schema, false)
	for _, entry := range Kids(schema) {
		ok = p.meetsKeyword(entry, schema) && ok
	}
	return ok
}

func (p *presence) hasAll(keys *tree.Node) bool {
	ok := true
	for _, key := range keys.Kids {
		ok = p.has(key.Text) && ok
	}
	return ok
}

func (p *presence) meetsKeyword(entry, schema *tree.Node) bool {
	ok := true
	switch entry.Key {
	case "required":
		return p.hasAll(entry)
	case "not":
		return !p.meets(entry)
	case "allOf":
		return p.count(entry.Kids) == len(entry.Kids)
	case "anyOf":
		return p.count(entry.Kids) > 0
	case "oneOf":
		return p.count(entry.Kids) == 1
	case "if":
		test, then, otherwise := p.meets(entry), p.meets(schema.Get("then")), p.meets(schema.Get("else"))
		return test && then || !test && otherwise
	case "dependentRequired":
		for _, others := range entry.Kids {
			given, complete := p.has(others.Key), p.hasAll(others)
			ok = ok && (complete || !given)
		}
	case "properties":
		for _, property := range entry.Kids {
			p.has(property.Key)
			p.filled, p.readsValues = append(p.filled, property.Key), p.readsValues || !rulesOutEmpty(property)
		}
	case "then", "else", "$comment", "title", "description":
	default:
		p.readsValues = true
	}
	return ok
}

// rulesOutEmpty reports whether all that schema does is to forbid null, "" or both.
func rulesOutEmpty(schema *tree.Node) bool {
	not := schema.Get("not")
	return len(schema.Kids) == 1 && not.Get("enum") != nil && len(not.Kids) == 1 &&
		!slices.ContainsFunc(not.Get("enum").Kids, func(value *tree.Node) bool { return !IsEmpty(value) })
}
