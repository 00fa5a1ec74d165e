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
	"sync"
	"time"

	"github.com/go-playground/validator/v10"
	"github.com/go-playground/validator/v10/non-standard/validators"
)

// A Rule is one part of a validate tag, such as min=3.
type Rule struct {
	Name  string // empty for alternatives such as uuid|url
	Param string
	Text  string // as written
}

// A Set holds the rules for one value and, after dive, for its parts.
type Set struct {
	OmitEmpty bool // a zero value is exempt
	Rules     []Rule
	Keys      *Set
	Items     *Set
}

var engine = sync.OnceValue(func() *validator.Validate {
	v := validator.New(validator.WithRequiredStructEnabled())
	_ = v.RegisterValidation("notblank", validators.NotBlank) // fails only for an empty or reserved name
	return v
})

// Parse reads the validate tag of a field of type t in the struct parent.
// It returns nil if there is no rule.
func Parse(tag string, t, parent reflect.Type) (*Set, error) {
	if tag == "" || tag == "-" {
		return nil, nil
	}
	return parse(strings.Split(tag, ","), t, parent)
}

func parse(parts []string, t, parent reflect.Type) (*Set, error) {
	t = indirect(t)
	set := &Set{}
	for i, part := range parts {
		switch part {
		case "omitempty", "omitzero":
			set.OmitEmpty = true
		case "omitnil", "structonly", "nostructlevel":
		case "dive":
			return set, set.dive(parts[i+1:], t, parent)
		default:
			rule := newRule(part)
			if err := rule.verify(t, parent); err != nil {
				return nil, err
			}
			set.Rules = append(set.Rules, rule)
		}
	}
	return set, nil
}

func (s *Set) dive(parts []string, t, parent reflect.Type) (err error) {
	if k := t.Kind(); k != reflect.Slice && k != reflect.Array && k != reflect.Map {
		return fmt.Errorf("dive needs a slice, array or map, not %s", t)
	}
	if len(parts) > 0 && parts[0] == "keys" {
		end := slices.Index(parts, "endkeys")
		if end < 0 || t.Kind() != reflect.Map {
			return errors.New("keys needs a map and a closing endkeys")
		}
		if s.Keys, err = parse(parts[1:end], t.Key(), parent); err != nil {
			return err
		}
		parts = parts[end+1:]
	}
	s.Items, err = parse(parts, t.Elem(), parent)
	return err
}

func newRule(text string) Rule {
	if strings.Contains(text, "|") {
		return Rule{Text: text}
	}
	name, param, _ := strings.Cut(text, "=")
	return Rule{Name: name, Param: strings.NewReplacer("0x2C", ",", "0x7C", "|").Replace(param), Text: text}
}

// verify finds a fault in the rule now, which the validator would show only
// once data reaches it, or never.
func (r Rule) verify(t, parent reflect.Type) error {
	if r.Text == "" {
		return errors.New("a rule is empty")
	}
	for _, name := range r.Fields() {
		first, _, _ := strings.Cut(name, ".")
		if _, ok := parent.FieldByName(first); !ok {
			return fmt.Errorf("rule %s: %s has no field %s", r.Text, parent, first)
		}
	}
	if isStruct(t) && !r.IsPresence() {
		return fmt.Errorf("rule %s does not apply to a struct", r.Text)
	}
	sample := reflect.Zero(t)
	switch t.Kind() {
	case reflect.Interface: // any data may come, so only the rule's name can be tried
		if _, err := r.Holds(reflect.ValueOf(""), reflect.Zero(parent)); err != nil && strings.Contains(err.Error(), "Undefined") {
			return err
		}
		return nil
	case reflect.Slice:
		if t.Elem().Kind() != reflect.Pointer {
			sample = reflect.MakeSlice(t, 1, 1)
		}
	default:
	}
	_, err := r.Holds(sample, reflect.Zero(parent))
	return err
}

// Holds reports whether v, which is or lies in a field of parent, meets the rule.
// It fails if the rule cannot apply to such a value.
func (r Rule) Holds(v, parent reflect.Value) (ok bool, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			ok, err = false, fmt.Errorf("rule %s: %v", r.Text, cause)
		}
	}()
	var value any
	if isStruct(indirect(v.Type())) {
		value = !v.IsZero() // given a struct, the validator would check its fields instead
	} else {
		value = v.Interface()
	}
	if !r.IsCrossField() {
		return engine().Var(value, r.Text) == nil, nil
	}
	return engine().VarWithValue(value, parent.Interface(), r.Text) == nil, nil
}

// IsPresence reports whether the rule says when a value must or must not be given.
func (r Rule) IsPresence() bool {
	return strings.HasPrefix(r.Name, "required") || strings.HasPrefix(r.Name, "excluded_") || r.Name == "isdefault"
}

// IsCrossField reports whether the rule may look at other fields.
func (r Rule) IsCrossField() bool {
	return r.Name == "" || r.IsPresence() && r.Param != "" || strings.Contains(r.Name, "field")
}

// Fields returns the Go names of the other fields that the rule looks at.
func (r Rule) Fields() []string {
	if !r.IsCrossField() {
		return nil
	}
	words := r.Words()
	if !strings.HasSuffix(r.Name, "_if") && !strings.HasSuffix(r.Name, "_unless") {
		return words
	}
	var names []string
	for pair := range slices.Chunk(words, 2) {
		names = append(names, pair[0])
	}
	return names
}

// Words splits the parameter at spaces that are not within single quotes.
func (r Rule) Words() []string {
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

func indirect(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t
}

func isStruct(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && !t.ConvertibleTo(reflect.TypeFor[time.Time]())
}
