package rules

import (
	"reflect"
	"slices"
	"strconv"
	"unicode/utf8"
)

// A shortcut is a quick test that only values which meet a rule pass. The commonest rules
// have one, since asking the validator costs more than reading the value did. It still
// judges every value that does not pass.
type shortcut func(v reflect.Value) bool

// Passes reports whether the shortcuts alone show that v meets all the rules, which may
// be nil, and none is left for its parts.
func (s *Set) Passes(v reflect.Value) bool {
	if s == nil {
		return true
	}
	for i := range s.Rules {
		if !s.Rules[i].passes(v) {
			return false
		}
	}
	return !s.Dives()
}

func (r *Rule) passes(v reflect.Value) bool {
	if r.shortcut == nil {
		return false
	}
	v = reflect.Indirect(v)
	return v.IsValid() && v.Kind() != reflect.Pointer && r.shortcut(v)
}

var comparisons = map[string]func(size, bound float64) bool{
	"min": func(size, bound float64) bool { return size >= bound },
	"gte": func(size, bound float64) bool { return size >= bound },
	"max": func(size, bound float64) bool { return size <= bound },
	"lte": func(size, bound float64) bool { return size <= bound },
	"gt":  func(size, bound float64) bool { return size > bound },
	"lt":  func(size, bound float64) bool { return size < bound },
	"len": func(size, bound float64) bool { return size == bound },
}

// shortcutFor returns the shortcut of the rule for values of type t, or nil.
func (r *Rule) shortcutFor(t reflect.Type) shortcut {
	size, compare := sizeOf(t), comparisons[r.Name]
	switch {
	case size == nil:
		return nil
	case r.Name == "required":
		return func(v reflect.Value) bool { return !v.IsZero() }
	case r.Name == "notblank" && t.Kind() == reflect.String:
		return func(v reflect.Value) bool { return v.Len() > 0 && v.String()[0] > ' ' && v.String()[0] < utf8.RuneSelf }
	case r.Name == "oneof" && t.Kind() == reflect.String:
		words := r.Words()
		return func(v reflect.Value) bool { return slices.Contains(words, v.String()) }
	}
	whole, err := strconv.ParseInt(r.Param, 0, 32) // so that it is exact as a float
	bound := float64(whole)
	if reflect.Zero(t).CanFloat() {
		bound, err = strconv.ParseFloat(r.Param, t.Bits())
	}
	if compare == nil || err != nil {
		return nil
	}
	return func(v reflect.Value) bool { return compare(size(v), bound) }
}

// sizeOf returns what measures a value of type t for a bound, or nil.
func sizeOf(t reflect.Type) func(reflect.Value) float64 {
	switch zero := reflect.Zero(t); {
	case t == numberType:
		return nil
	case t.Kind() == reflect.String:
		return func(v reflect.Value) float64 { return float64(utf8.RuneCountInString(v.String())) }
	case isCollection(t):
		return func(v reflect.Value) float64 { return float64(v.Len()) }
	case zero.CanInt():
		return func(v reflect.Value) float64 { return float64(v.Int()) }
	case zero.CanUint():
		return func(v reflect.Value) float64 { return float64(v.Uint()) }
	case zero.CanFloat():
		return reflect.Value.Float
	}
	return nil
}
