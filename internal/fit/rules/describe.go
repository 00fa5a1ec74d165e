package rules

import (
	"cmp"
	"reflect"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
)

// Describe completes the sentence "the value must …" for a value of type t.
// keyOf gives the key under which a reply holds a Go field.
func (r *Rule) Describe(t reflect.Type, keyOf func(goName string) string) string {
	if r.alternatives != nil {
		var parts []string
		for _, alternative := range r.alternatives {
			parts = append(parts, alternative.Describe(t, keyOf))
		}
		return strings.Join(parts, " or ")
	}
	operand, forTime := r.operandText(indirect(t), keyOf), ""
	if indirect(t).Kind() == reflect.Struct {
		forTime = diag.Demand("time:"+r.Name, operand)
	}
	return cmp.Or(forTime, diag.Demand(r.Name, operand), "meet the rule "+r.Text)
}

// spelt holds the values of a condition that a reply has in another way.
var spelt = map[string]string{"": "empty", "nil": "left out"}

// operandText returns the keys or conditions that the rule names, or else its parameter with any unit.
func (r *Rule) operandText(t reflect.Type, keyOf func(goName string) string) string {
	keys := r.Fields()
	for i, name := range keys {
		keys[i] = keyOf(name)
	}
	switch kind := t.Kind(); {
	case r.Conditions() != nil:
		for i, condition := range r.Conditions() {
			keys[i] += " is " + cmp.Or(spelt[condition.Value], condition.Value)
		}
		if r.IsUnless() {
			return strings.Join(keys, " or ")
		}
		return strings.Join(keys, " and ")
	case len(keys) > 0:
		return strings.Join(keys, ", ")
	case comparisons[r.Name] == nil, t == numberType:
	case kind == reflect.String:
		return diag.Length(r.Param, "character")
	case kind == reflect.Slice, kind == reflect.Array, kind == reflect.Map:
		return diag.Length(r.Param, "item")
	}
	return r.Param
}
