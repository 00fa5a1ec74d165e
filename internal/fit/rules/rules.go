// Package rules reads validate tags and has validator/v10 apply them, one rule
// to one value at a time. That gives each failure an exact path, keeps one
// failure from hiding another, and turns the validator's panics into errors.
package rules

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/go-playground/validator/v10"

	"github.com/agentdecode/agentdecode/internal/diag"
)

// A Rule is one part of a validate tag, such as min=3.
type Rule struct {
	Name  string // empty for alternatives such as uuid|url, and for a rule of the caller
	Param string
	Text  string // as written
	Omit  Omit   // the values that it does not apply to

	IsPresence   bool // it says when a value must or must not be given
	IsCrossField bool // it may look at other fields

	own          validator.Func
	shortcut     shortcut
	alternatives []Rule
}

// A Set holds the rules for one value and, after dive, for its parts.
type Set struct {
	Omit  Omit // the values whose parts are not looked at
	Rules []Rule
	Keys  *Set
	Items *Set
}

// An Omit says which values the rules after it in a tag do not apply to. Each constant
// takes in those before it.
type Omit uint8

// The values that may be spared.
const (
	OmitNone  Omit = iota
	OmitNil        // nil
	OmitEmpty      // the zero value
	OmitZero       // an empty list or map, and a pointer to the zero value
)

// Spares reports whether v is one of the values.
func (o Omit) Spares(v reflect.Value) bool {
	if o == OmitNone {
		return false
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return v.IsNil() || o == OmitZero && o.Spares(v.Elem())
	case reflect.Slice, reflect.Map:
		return v.IsNil() || o == OmitZero && v.Len() == 0
	default:
		return o >= OmitEmpty && v.IsZero()
	}
}

// Demands reports whether a value can break the rule by not being given.
func (r *Rule) Demands() bool { return r.IsPresence && !strings.HasPrefix(r.Name, "excluded_") }

// Fields returns the Go names of the other fields that the rule looks at.
func (r *Rule) Fields() (names []string) {
	if !r.IsCrossField || r.own != nil {
		return nil
	}
	for _, alternative := range r.alternatives {
		names = append(names, alternative.Fields()...)
	}
	conditions := r.Conditions()
	if conditions == nil {
		return append(names, r.Words()...)
	}
	for _, condition := range conditions {
		names = append(names, condition.Field)
	}
	return names
}

// A Condition is that another field, given by its Go name, has a value.
type Condition struct{ Field, Value string }

// Conditions returns those of a rule such as required_if, and nil for any other.
func (r *Rule) Conditions() (conditions []Condition) {
	if strings.HasSuffix(r.Name, "_if") || strings.HasSuffix(r.Name, "_unless") {
		for pair := range slices.Chunk(r.Words(), 2) {
			conditions = append(conditions, Condition{pair[0], pair[len(pair)-1]})
		}
	}
	return conditions
}

// IsUnless reports whether the rule applies when none of its Conditions is met.
// Otherwise it applies when all are, and despite its name so does skip_unless.
func (r *Rule) IsUnless() bool { return r.Name == "required_unless" || r.Name == "excluded_unless" }

// Words splits the parameter at spaces that are not within single quotes.
func (r *Rule) Words() []string {
	var words []string
	for i, part := range strings.Split(r.Param, "'") {
		if i%2 == 1 {
			words = append(words, part)
		} else {
			words = append(words, strings.Fields(part)...)
		}
	}
	return words
}

// Find returns the rule of that name. s may be nil.
func (s *Set) Find(name string) (Rule, bool) {
	if s != nil {
		for _, rule := range s.Rules {
			if rule.Name == name {
				return rule, true
			}
		}
	}
	return Rule{}, false
}

// Dives reports whether there are rules for the parts of a value. s may be nil.
func (s *Set) Dives() bool { return s != nil && (s.Items != nil || s.Keys != nil) }

// Requires reports whether a value must always be given. s may be nil.
func (s *Set) Requires() bool {
	rule, ok := s.Find("required")
	return ok && rule.Omit == OmitNone
}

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
