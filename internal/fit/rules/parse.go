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
			group.presence = group.presence || rule.presence
			group.crossField = group.crossField || rule.crossField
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
