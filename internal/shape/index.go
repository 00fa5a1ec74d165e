package shape

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// The indexes of a shape are built when first needed, so a shape must be whole by then.
type indexes struct {
	ownOnce, deepOnce sync.Once

	// Of the shape's own Fields, or of its Enum:
	exact               map[string]int
	folded              spellings
	required, defaulted []int

	// Of the keys at any depth:
	keys    spellings
	holders spellings // each with the field that holds it
}

// Reindex drops what was worked out about s while its Fields could still change.
func (s *Shape) Reindex() { s.indexes = indexes{} }

// Fold removes the differences that do not tell two names apart: case, and spaces,
// underscores and hyphens between words. A hyphen at either end is a sign, and
// anything between two digits keeps them apart.
func Fold(name string) string { return string(appendFolded(make([]byte, 0, 32), name)) }

func appendFolded(b []byte, name string) []byte {
	var previous rune
	apart := false
	for i, r := range name {
		if 'a' <= r && r <= 'z' { // as most are
			b, previous, apart = append(b, byte(r)), r, false
			continue
		}
		if r == '_' || r == ' ' || r == '-' && i > 0 && i < len(name)-1 {
			apart = true
			continue
		}
		if apart && unicode.IsDigit(previous) && unicode.IsDigit(r) {
			b = append(b, '_')
		}
		b = utf8.AppendRune(b, unicode.ToLower(r))
		previous, apart = r, false
	}
	return b
}

// A spellings maps folded names to what they stand for, or to -1 if that is several things.
type spellings map[string]int

func (m spellings) add(name string, i int) {
	folded := Fold(name)
	if other, taken := m[folded]; taken && other != i {
		i = -1
	}
	m[folded] = i
}

func (m spellings) addField(f *Field, i int) {
	m.add(f.Key, i)
	for _, alias := range f.Aliases {
		m.add(alias, i)
	}
}

// find returns what name stands for, and reports whether that is anything.
func (m spellings) find(name string) (i int, ok bool) {
	var room [64]byte
	if i, ok = m[string(appendFolded(room[:0], name))]; !ok {
		return -1, false
	}
	return i, true
}

func (s *Shape) ownIndexes() *indexes {
	x := &s.indexes
	x.ownOnce.Do(func() {
		x.exact, x.folded = map[string]int{}, spellings{}
		for i := range s.Fields {
			f := &s.Fields[i]
			x.exact[f.Key] = i
			x.folded.addField(f, i)
			if f.Required {
				x.required = append(x.required, i)
			} else if f.Default != nil {
				x.defaulted = append(x.defaulted, i)
			}
		}
		for i, value := range s.Enum {
			if _, repeated := x.exact[value]; !repeated {
				x.exact[value] = i
				x.folded.add(value, i)
			}
		}
	})
	return x
}

// Required returns the indexes of the fields that must be given.
func (s *Shape) Required() []int { return s.ownIndexes().required }

// Defaulted returns the indexes of the optional fields that have a default.
func (s *Shape) Defaulted() []int { return s.ownIndexes().defaulted }

// Exact returns the index of the field with just this key, or -1.
func (s *Shape) Exact(key string) int {
	const few = 8 // up to which a search is quicker than the index
	if len(s.Fields) <= few {
		for i := range s.Fields {
			if s.Fields[i].Key == key {
				return i
			}
		}
	} else if i, ok := s.ownIndexes().exact[key]; ok {
		return i
	}
	return -1
}

// ExactAfter is Exact, and quicker for the key of the field after previous. Keys mostly
// come in the order of their fields.
func (s *Shape) ExactAfter(previous int, key string) int {
	if next := previous + 1; next < len(s.Fields) && s.Fields[next].Key == key {
		return next
	}
	return s.Exact(key)
}

// Match returns the index of the field that key stands for: exactly, or else as
// an alias or another spelling. It is -1 if no field fits, or more than one.
func (s *Shape) Match(key string) int {
	if i := s.Exact(key); i >= 0 || len(s.Fields) == 0 {
		return i
	}
	i, _ := s.ownIndexes().folded.find(key)
	return i
}

// MatchEnum returns the index of the value of Enum that text is, or else is another
// spelling of. It is -1 if no value fits, or more than one.
func (s *Shape) MatchEnum(text string) int {
	if len(s.Enum) == 0 {
		return -1
	}
	if i, ok := s.ownIndexes().exact[text]; ok {
		return i
	}
	if strings.Trim(text, " _\t\r\n") == "" { // it spells nothing
		return -1
	}
	i, _ := s.ownIndexes().folded.find(strings.TrimSpace(text))
	return i
}

// Knows reports whether key, in any spelling, names a field at any depth of s.
func (s *Shape) Knows(key string) bool {
	_, ok := s.deepIndexes().keys.find(key)
	return ok
}

// HasKeys reports whether s has a named field at any depth.
func (s *Shape) HasKeys() bool { return len(s.deepIndexes().keys) > 0 }

// Holder returns the index of the field within which key has a place, and reports
// whether any has. The index is -1 unless there is just one. Of a field that takes
// any key, only the keys that it names itself count.
func (s *Shape) Holder(key string) (i int, held bool) { return s.deepIndexes().holders.find(key) }

func (s *Shape) deepIndexes() *indexes {
	x := &s.indexes
	x.deepOnce.Do(func() {
		x.keys, x.holders = spellings{}, spellings{}
		x.keys.collect(s, 0, map[*Shape][]int{})
		visitors := map[*Shape][]int{}
		for i := range s.Fields {
			inner := s.Fields[i].Shape
			if inner.Kind != Object || inner.Closed() {
				x.holders.collect(inner, i, visitors)
				continue
			}
			for f := range inner.Fields {
				x.holders.addField(&inner.Fields[f], i)
			}
		}
	})
	return x
}

// collect adds the keys at every depth of s as standing for i. A shape is visited for
// two values of i at most, after which all its keys stand for several.
func (m spellings) collect(s *Shape, i int, visitors map[*Shape][]int) {
	if s == nil || len(visitors[s]) > 1 || slices.Contains(visitors[s], i) {
		return
	}
	visitors[s] = append(visitors[s], i)
	for f := range s.Fields {
		m.addField(&s.Fields[f], i)
		m.collect(s.Fields[f].Shape, i, visitors)
	}
	for _, part := range slices.Concat(s.Prefix, s.Options, []*Shape{s.Items}) {
		m.collect(part, i, visitors)
	}
}
