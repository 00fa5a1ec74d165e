// Package rules reads validate tags and has validator/v10 apply them, one rule
// to one value at a time. That gives each failure an exact path, keeps one
// failure from hiding another, and turns the validator's panics into errors.
package rules

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/go-playground/validator/v10"
)

// A Rule is one part of a validate tag, such as min=3.
type Rule struct {
	Name  string // empty for alternatives such as uuid|url, and for a rule of the caller
	Param string
	Text  string // as written
	Omit  Omit   // the values that it does not apply to

	own          validator.Func
	shortcut     shortcut
	alternatives []Rule
	crossField   bool
	presence     bool
}

// A Set holds the rules for one value and, after dive, for its parts.
type Set struct {
	Omit  Omit // the values whose parts are not looked at
	Rules []Rule
	Keys  *Set
	Items *Set
}

// An Omit is the values that a tag spares the rules after it. Each takes in those before it.
type Omit uint8

// The values that may be spared.
const (
	OmitNone  Omit = iota
	OmitNil        // nil
	OmitEmpty      // the zero value
	OmitZero       // an empty list or map, and a pointer to the zero value
)

var omits = map[string]Omit{"omitnil": OmitNil, "omitempty": OmitEmpty, "omitzero": OmitZero}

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

// Funcs holds the caller's own rules by name. One may take the place of the validator's.
type Funcs map[string]validator.Func

// Parse reads the validate tag of a field of type t in the struct parent.
// It returns nil if there is no rule.
func (own Funcs) Parse(tag string, t, parent reflect.Type) (*Set, error) {
	if tag == "" || tag == "-" {
		return nil, nil
	}
	return own.parse(strings.Split(tag, ","), t, parent)
}

func (own Funcs) parse(parts []string, t, parent reflect.Type) (*Set, error) {
	t = indirect(t)
	set := &Set{}
	for i, part := range parts {
		switch {
		case omits[part] != OmitNone:
			set.Omit = max(set.Omit, omits[part])
		case part == "structonly", part == "nostructlevel":
		case part == "dive":
			return set, own.dive(set, parts[i+1:], t, parent)
		default:
			rule := own.newRule(part)
			if err := rule.verify(t, parent); err != nil {
				return nil, err
			}
			rule.Omit, rule.shortcut = set.Omit, rule.shortcutFor(t)
			set.Rules = append(set.Rules, rule)
		}
	}
	return set, nil
}

func (own Funcs) dive(s *Set, parts []string, t, parent reflect.Type) (err error) {
	if !isCollection(t) || t.Kind() == reflect.Slice && t.Elem() == reflect.TypeFor[byte]() {
		return fmt.Errorf("dive needs a list or a map, not %s", t)
	}
	if len(parts) > 0 && parts[0] == "keys" {
		end := slices.Index(parts, "endkeys")
		if end < 0 || t.Kind() != reflect.Map {
			return errors.New("keys needs a map and a closing endkeys")
		}
		if s.Keys, err = own.parse(parts[1:end], t.Key(), parent); err != nil {
			return err
		}
		parts = parts[end+1:]
	}
	s.Items, err = own.parse(parts, t.Elem(), parent)
	return err
}

var unescape = strings.NewReplacer("0x2C", ",", "0x7C", "|")

func (own Funcs) newRule(text string) Rule {
	if strings.Contains(text, "|") {
		group := Rule{Text: text}
		for part := range strings.SplitSeq(text, "|") {
			rule := own.newRule(part)
			group.alternatives = append(group.alternatives, rule)
			group.presence, group.crossField = group.presence || rule.presence, group.crossField || rule.crossField
		}
		return group
	}
	name, param, _ := strings.Cut(text, "=")
	if own[name] != nil {
		return Rule{Param: unescape.Replace(param), Text: text, own: own[name], crossField: true}
	}
	rule := Rule{Name: name, Param: unescape.Replace(param), Text: text}
	rule.presence = strings.HasPrefix(name, "required") || strings.HasPrefix(name, "excluded_") ||
		name == "isdefault" || name == "skip_unless"
	rule.crossField = strings.Contains(name, "_") && rule.IsPresence() || strings.Contains(name, "field")
	return rule
}

// IsPresence reports whether the rule says when a value must or must not be given.
func (r *Rule) IsPresence() bool { return r.presence }

// Demands reports whether a value can break the rule by not being given.
func (r *Rule) Demands() bool { return r.IsPresence() && !strings.HasPrefix(r.Name, "excluded_") }

// IsCrossField reports whether the rule looks at other fields.
func (r *Rule) IsCrossField() bool { return r.crossField }

// Fields returns the Go names of the other fields that the rule looks at.
func (r *Rule) Fields() (names []string) {
	if !r.IsCrossField() || r.own != nil {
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

func indirect(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t
}

func isCollection(t reflect.Type) bool {
	return t.Kind() == reflect.Slice || t.Kind() == reflect.Array || t.Kind() == reflect.Map
}

func isStruct(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && !t.ConvertibleTo(reflect.TypeFor[time.Time]())
}
