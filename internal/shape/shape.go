// Package shape describes what is wanted of a reply. A shape is compiled once,
// from a Go type or a JSON Schema, and never changes afterwards.
package shape

import (
	"slices"
	"strings"
	"sync"
	"unicode"
)

// A Kind is the type of value that a shape takes.
type Kind uint8

// The kinds of shape.
const (
	Any Kind = iota
	Null
	Bool
	Integer
	Number
	String
	List
	Object
	Union
)

// String names the kind as a message does.
func (k Kind) String() string {
	return [...]string{
		"any value", "null", "true or false", "a whole number", "a number", "text", "a list", "a mapping", "one of several types",
	}[k]
}

// Commas says how a list of strings relates to comma-separated text.
type Commas uint8

// The ways in which a list treats commas.
const (
	NoCommas Commas = iota
	Split           // a list is right, and comma-separated text is repaired
	Joined          // comma-separated text is right, and a list is repaired
)

// A Shape is the form of one value. Shapes may refer to each other in cycles,
// though never through Options alone.
type Shape struct {
	Kind     Kind
	Nullable bool
	Name     string   // of the Go type or schema; a reply may use it as an outer key
	Enum     []string // the values that a String may take, if they are limited
	Prefix   []*Shape // the first items of a List, where each has its own shape
	Items    *Shape   // the items of a List; what an Object holds under other keys, or nil if it is closed
	Fields   []Field  // of an Object
	Ignored  []string // keys of an Object that are set aside
	Options  []*Shape // of a Union; none is itself a Union
	Commas   Commas
	Picked   bool // a format picks the shape by the value, as a call's name picks its arguments

	GoType

	// Indexes, each built when it is first needed.

	spelt, walked sync.Once
	folded        map[string]int
	keys          map[string]struct{}
}

// A Field is one named key of an Object.
type Field struct {
	Key      string
	Aliases  []string
	Required bool
	Shape    *Shape

	GoField
}

// Untyped takes any value.
var Untyped = &Shape{Kind: Any, Nullable: true}

// Closed reports whether s is an Object that takes only its Fields.
func (s *Shape) Closed() bool { return s.Kind == Object && s.Items == nil }

// Item returns the shape of a List's item i.
func (s *Shape) Item(i int) *Shape {
	if i < len(s.Prefix) {
		return s.Prefix[i]
	}
	return s.Items
}

// Keys lists the keys of the Fields.
func (s *Shape) Keys() []string {
	keys := make([]string, len(s.Fields))
	for i := range s.Fields {
		keys[i] = s.Fields[i].Key
	}
	return keys
}

// Exact returns the index of the field with just this key, or -1.
func (s *Shape) Exact(key string) int {
	for i := range s.Fields {
		if s.Fields[i].Key == key {
			return i
		}
	}
	return -1
}

// Match returns the index of the field that key stands for: exactly, or else as
// an alias or another spelling. It is -1 if no field fits, or more than one.
func (s *Shape) Match(key string) int {
	match := s.Exact(key)
	if match >= 0 || len(s.Fields) == 0 {
		return match
	}
	if i, ok := s.spellings()[Fold(key)]; ok {
		return i
	}
	return -1
}

// spellings maps each folded key and alias to its field, or to -1 if it has several.
func (s *Shape) spellings() map[string]int {
	s.spelt.Do(func() {
		s.folded = map[string]int{}
		for i := range s.Fields {
			for _, name := range append([]string{s.Fields[i].Key}, s.Fields[i].Aliases...) {
				if other, taken := s.folded[Fold(name)]; taken && other != i {
					s.folded[Fold(name)] = -1
				} else {
					s.folded[Fold(name)] = i
				}
			}
		}
	})
	return s.folded
}

// Knows reports whether key, in any spelling, names a field at any depth of s.
func (s *Shape) Knows(key string) bool {
	_, ok := s.allKeys()[Fold(key)]
	return ok
}

// HasKeys reports whether s has a named field at any depth.
func (s *Shape) HasKeys() bool { return len(s.allKeys()) > 0 }

func (s *Shape) allKeys() map[string]struct{} {
	s.walked.Do(func() {
		s.keys = map[string]struct{}{}
		s.collectKeys(s.keys, map[*Shape]bool{})
	})
	return s.keys
}

func (s *Shape) collectKeys(keys map[string]struct{}, seen map[*Shape]bool) {
	if s == nil || seen[s] {
		return
	}
	seen[s] = true
	for i := range s.Fields {
		field := &s.Fields[i]
		for _, key := range append([]string{field.Key}, field.Aliases...) {
			keys[Fold(key)] = struct{}{}
		}
		field.Shape.collectKeys(keys, seen)
	}
	for _, part := range slices.Concat(s.Prefix, s.Options, []*Shape{s.Items}) {
		part.collectKeys(keys, seen)
	}
}

// Fold removes the differences that do not tell two names apart: case, and spaces,
// underscores and hyphens between words. A hyphen at either end is a sign, and
// anything between two digits keeps them apart.
func Fold(name string) string {
	var b strings.Builder
	b.Grow(len(name))
	var previous rune
	apart := false
	for i, r := range name {
		if r == '_' || r == ' ' || r == '-' && i > 0 && i < len(name)-1 {
			apart = true
			continue
		}
		if apart && unicode.IsDigit(previous) && unicode.IsDigit(r) {
			b.WriteByte('_')
		}
		b.WriteRune(unicode.ToLower(r))
		previous, apart = r, false
	}
	return b.String()
}
