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

var omits = map[string]Omit{"omitnil": OmitNil, "omitempty": OmitEmpty, "omitzero": OmitZero}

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
			group.IsPresence = group.IsPresence || rule.IsPresence
			group.IsCrossField = group.IsCrossField || rule.IsCrossField
		}
		return group
	}
	name, param, _ := strings.Cut(text, "=")
	if own[name] != nil {
		return Rule{Param: unescape.Replace(param), Text: text, own: own[name], IsCrossField: true}
	}
	rule := Rule{Name: name, Param: unescape.Replace(param), Text: text}
	rule.IsPresence = strings.HasPrefix(name, "required") || strings.HasPrefix(name, "excluded_") ||
		name == "isdefault" || name == "skip_unless"
	rule.IsCrossField = strings.Contains(name, "_") && rule.IsPresence || strings.Contains(name, "field")
	return rule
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

// verify finds a fault in the rule now, which the validator would show only
// once data reaches it, or never.
func (r *Rule) verify(t, parent reflect.Type) error {
	for _, alternative := range r.alternatives { // the validator stops at the first that holds
		if err := alternative.verify(t, parent); err != nil {
			return err
		}
	}
	switch {
	case r.alternatives != nil, r.own != nil:
		return nil
	case r.Name == "":
		return errors.New("a rule is empty")
	case r.Name == "keys", r.Name == "endkeys":
		return errors.New("keys must follow dive, and end with endkeys")
	case r.Name == "unique" && r.Param != "" && t.Kind() != reflect.Slice && t.Kind() != reflect.Array:
		return fmt.Errorf("rule %s needs a slice or array of structs", r.Text)
	case isStruct(t) && !r.IsPresence:
		return fmt.Errorf("rule %s does not apply to a struct; use a Check method, or a rule of your own", r.Text)
	}
	if err := r.verifyFields(t, parent); err != nil {
		return err
	}
	var err error
	for _, sample := range samples(t) {
		if _, err = r.Holds(sample, zeroStruct(parent)); err == nil {
			break
		}
	}
	return err
}

// samples returns values of type t, to one of which a sound rule applies.
func samples(t reflect.Type) []reflect.Value {
	switch {
	case t.Kind() == reflect.Interface:
		return []reflect.Value{reflect.ValueOf([]any{}), reflect.ValueOf(0.0), reflect.ValueOf("")}
	case t.Kind() == reflect.Slice && t.Elem().Kind() != reflect.Pointer:
		return []reflect.Value{reflect.MakeSlice(t, 1, 1)}
	}
	return []reflect.Value{reflect.Zero(t)}
}

// zeroStruct returns a zero t in which every promoted field can be reached.
func zeroStruct(t reflect.Type) reflect.Value {
	v := reflect.New(t).Elem()
	for _, f := range reflect.VisibleFields(t) {
		part, err := v.FieldByIndexErr(f.Index)
		if err == nil && f.Anonymous && part.Kind() == reflect.Pointer && part.CanSet() {
			part.Set(reflect.New(f.Type.Elem()))
		}
	}
	return v
}

// verifyFields checks the names of other fields. The validator takes one that it
// cannot find for an empty one, and values of two kinds for different.
func (r *Rule) verifyFields(t, parent reflect.Type) error {
	names := r.Fields()
	single := !r.IsPresence || r.Name == "excluded_without"
	switch {
	case r.IsCrossField && len(names) == 0:
		return fmt.Errorf("rule %s needs the Go name of a field", r.Text)
	case single && len(names) > 1:
		return fmt.Errorf("rule %s takes just one field", r.Text)
	}
	for _, name := range names {
		other, err := fieldType(parent, name)
		if err != nil {
			return fmt.Errorf("rule %s: %w", r.Text, err)
		}
		known := t.Kind() != reflect.Interface && other.Kind() != reflect.Interface
		if strings.HasSuffix(r.Name, "field") && known && other.Kind() != t.Kind() {
			return fmt.Errorf("rule %s cannot compare %s with %s", r.Text, t, other)
		}
	}
	return nil
}

// fieldType returns the type at a path such as Range.Start or Items[0] in the struct t.
func fieldType(t reflect.Type, path string) (reflect.Type, error) {
	for step := range strings.SplitSeq(path, ".") {
		name, _, _ := strings.Cut(step, "[")
		var field reflect.StructField
		if t.Kind() == reflect.Struct {
			field, _ = t.FieldByName(name)
		}
		if field.Type == nil || !field.IsExported() {
			return nil, fmt.Errorf("%s has no exported field %s", t, name)
		}
		t = indirect(field.Type)
		for range strings.Count(step, "[") {
			if !isCollection(t) {
				return nil, fmt.Errorf("%s has no items", t)
			}
			t = indirect(t.Elem())
		}
	}
	return t, nil
}
