// Package rules reads validate tags and has validator/v10 apply them, one rule
// to one value at a time. That gives each failure an exact path, keeps one
// failure from hiding another, and turns the validator's panics into errors.
package rules

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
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

	alternatives []Rule
	crossField   bool
	presence     bool
}

// A Set holds the rules for one value and, after dive, for its parts.
type Set struct {
	OmitEmpty bool // a zero value is exempt
	Rules     []Rule
	Keys      *Set
	Items     *Set
}

var numberType = reflect.TypeFor[json.Number]()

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
	if !isCollection(t) || t.Kind() == reflect.Slice && t.Elem() == reflect.TypeFor[byte]() {
		return fmt.Errorf("dive needs a list or a map, not %s", t)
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
		group := Rule{Text: text}
		for part := range strings.SplitSeq(text, "|") {
			rule := newRule(part)
			group.alternatives = append(group.alternatives, rule)
			group.presence, group.crossField = group.presence || rule.presence, group.crossField || rule.crossField
		}
		return group
	}
	name, param, _ := strings.Cut(text, "=")
	rule := Rule{Name: name, Param: strings.NewReplacer("0x2C", ",", "0x7C", "|").Replace(param), Text: text}
	rule.presence = strings.HasPrefix(name, "required") || strings.HasPrefix(name, "excluded_") ||
		name == "isdefault" || name == "skip_unless"
	rule.crossField = strings.Contains(name, "_") && rule.IsPresence() || strings.Contains(name, "field")
	return rule
}

// Holds reports whether v meets the rule. A rule across fields finds them in the
// struct parent. It fails if the rule cannot apply to such a value.
func (r *Rule) Holds(v, parent reflect.Value) (ok bool, err error) {
	if r.alternatives != nil {
		return slices.ContainsFunc(r.alternatives, func(alternative Rule) bool {
			holds, _ := alternative.Holds(v, parent) // one that cannot apply is not met
			return holds
		}), nil
	}
	defer func() {
		if cause := recover(); cause != nil {
			ok, err = false, r.fault(fmt.Sprint(cause))
		}
	}()
	if !r.IsCrossField() {
		return engine().Var(r.operand(v), r.Text) == nil, nil
	}
	if parent.CanAddr() {
		parent = parent.Addr() // spares a copy of the struct
	}
	return engine().VarWithValue(r.operand(v), parent.Interface(), r.Text) == nil, nil
}

// fault puts a panic of the validator into words.
func (r *Rule) fault(cause string) error {
	if strings.HasPrefix(cause, "Undefined validation") {
		return fmt.Errorf("there is no rule %q", r.Name)
	}
	return fmt.Errorf("rule %s: %s", r.Text, cause)
}

// operand returns v as the validator must see it.
func (r *Rule) operand(v reflect.Value) any {
	if isStruct(indirect(v.Type())) {
		return !v.IsZero() // given a struct, it would check the fields instead
	}
	costlyToBox := v.Kind() == reflect.Slice || v.Kind() == reflect.String && v.Type() != numberType
	if costlyToBox && v.CanAddr() && !r.presence {
		v = v.Addr() // spares a copy; only presence would tell the pointer from the value
	}
	value := v.Interface()
	switch number := value.(type) {
	case json.Number:
		return r.number(number)
	case *json.Number:
		if number != nil {
			return r.number(*number)
		}
	}
	return value
}

// number has a rule that compares do so by size, where the validator would count digits.
func (r *Rule) number(n json.Number) any {
	if !slices.Contains([]string{"min", "max", "gt", "gte", "lt", "lte", "eq", "ne", "len"}, r.Name) {
		return n
	}
	if i, err := n.Int64(); err == nil {
		if _, err := strconv.ParseInt(r.Param, 0, 64); err == nil {
			return i
		}
	}
	f, _ := n.Float64() // infinite if it is too large, which still compares
	return f
}

// IsPresence reports whether the rule says when a value must or must not be given.
func (r *Rule) IsPresence() bool { return r.presence }

// Demands reports whether a value can break the rule by not being given.
func (r *Rule) Demands() bool { return r.IsPresence() && !strings.HasPrefix(r.Name, "excluded_") }

// IsCrossField reports whether the rule looks at other fields.
func (r *Rule) IsCrossField() bool { return r.crossField }

// Fields returns the Go names of the other fields that the rule looks at.
func (r *Rule) Fields() (names []string) {
	if !r.IsCrossField() {
		return nil
	}
	for _, alternative := range r.alternatives {
		names = append(names, alternative.Fields()...)
	}
	if !strings.HasSuffix(r.Name, "_if") && !strings.HasSuffix(r.Name, "_unless") {
		return append(names, r.Words()...)
	}
	for pair := range slices.Chunk(r.Words(), 2) {
		names = append(names, pair[0])
	}
	return names
}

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
