package shape

import (
	"slices"
	"strings"
	"sync"
)

// The indexes of a shape are each built when first needed, so a shape must be whole by then.
type indexes struct {
	namesOnce, keysOnce, holdersOnce, fieldsOnce sync.Once

	names   names
	keys    spellings // at any depth
	holders spellings // the same, each with the field that holds it

	required, defaulted []int // of the Fields
}

// Reindex drops what was worked out about s while its Fields could still change.
func (s *Shape) Reindex() { s.indexes = indexes{} }

// fewNames is the number up to which searching names is quicker than an index.
const fewNames = 8

// A spellings maps folded names to what they stand for, or to -1 if that is several things.
type spellings map[string]int

func (m spellings) add(name string, i int) {
	folded := Fold(name)
	if other, taken := m[folded]; taken && other != i {
		i = -1
	}
	m[folded] = i
}

// find returns what name stands for, and reports whether that is anything.
func (m spellings) find(name string) (i int, ok bool) {
	var room [64]byte
	if i, ok = m[string(appendFolded(room[:0], name))]; !ok {
		return -1, false
	}
	return i, true
}

func indexIn(index map[string]int, name string) int {
	if i, ok := index[name]; ok {
		return i
	}
	return -1
}

// names is the index of a shape's Fields, or of its Enum.
type names struct {
	exact  map[string]int
	folded spellings
}

func (s *Shape) names() *names {
	s.indexes.namesOnce.Do(func() {
		index := names{exact: map[string]int{}, folded: spellings{}}
		for i := range s.Fields {
			index.exact[s.Fields[i].Key] = i
			for _, name := range s.Fields[i].names() {
				index.folded.add(name, i)
			}
		}
		for i, value := range s.Enum {
			if _, repeated := index.exact[value]; !repeated {
				index.exact[value] = i
				index.folded.add(value, i)
			}
		}
		s.indexes.names = index
	})
	return &s.indexes.names
}

func (f *Field) names() []string { return append([]string{f.Key}, f.Aliases...) }

// Required returns the indexes of the fields that must be given.
func (s *Shape) Required() []int { return s.sortFields().required }

// Defaulted returns the indexes of the optional fields that have a default.
func (s *Shape) Defaulted() []int { return s.sortFields().defaulted }

func (s *Shape) sortFields() *indexes {
	s.indexes.fieldsOnce.Do(func() {
		for i := range s.Fields {
			if s.Fields[i].Required {
				s.indexes.required = append(s.indexes.required, i)
			} else if s.Fields[i].Default != nil {
				s.indexes.defaulted = append(s.indexes.defaulted, i)
			}
		}
	})
	return &s.indexes
}

// Exact returns the index of the field with just this key, or -1.
func (s *Shape) Exact(key string) int {
	if len(s.Fields) > fewNames {
		return indexIn(s.names().exact, key)
	}
	for i := range s.Fields {
		if s.Fields[i].Key == key {
			return i
		}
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
	i, _ := s.names().folded.find(key)
	return i
}

// MatchEnum returns the index of the value of Enum that text is, or else is another
// spelling of. It is -1 if no value fits, or more than one.
func (s *Shape) MatchEnum(text string) int {
	if len(s.Enum) == 0 {
		return -1
	}
	if i := indexIn(s.names().exact, text); i >= 0 {
		return i
	}
	if strings.Trim(text, " _\t\r\n") == "" { // it spells nothing
		return -1
	}
	i, _ := s.names().folded.find(strings.TrimSpace(text))
	return i
}

// Knows reports whether key, in any spelling, names a field at any depth of s.
func (s *Shape) Knows(key string) bool {
	_, ok := s.allKeys().find(key)
	return ok
}

// HasKeys reports whether s has a named field at any depth.
func (s *Shape) HasKeys() bool { return len(s.allKeys()) > 0 }

func (s *Shape) allKeys() spellings {
	s.indexes.keysOnce.Do(func() {
		s.indexes.keys = spellings{}
		s.indexes.keys.collect(s, 0, map[*Shape][]int{})
	})
	return s.indexes.keys
}

// Holder returns the index of the field within which key has a place, and reports
// whether any has. The index is -1 unless there is just one. Of a field that takes
// any key, only the keys that it names itself count.
func (s *Shape) Holder(key string) (i int, held bool) {
	s.indexes.holdersOnce.Do(func() {
		holders, visitors := spellings{}, map[*Shape][]int{}
		for i := range s.Fields {
			if inner := s.Fields[i].Shape; inner.Kind != Object || inner.Closed() {
				holders.collect(inner, i, visitors)
			} else {
				holders.addFields(inner, i)
			}
		}
		s.indexes.holders = holders
	})
	return s.indexes.holders.find(key)
}

// collect adds the keys at every depth of s as standing for i. A shape is visited for
// two values of i at most, after which all its keys stand for several.
func (m spellings) collect(s *Shape, i int, visitors map[*Shape][]int) {
	if s == nil || len(visitors[s]) > 1 || slices.Contains(visitors[s], i) {
		return
	}
	visitors[s] = append(visitors[s], i)
	m.addFields(s, i)
	for f := range s.Fields {
		m.collect(s.Fields[f].Shape, i, visitors)
	}
	for _, part := range slices.Concat(s.Prefix, s.Options, []*Shape{s.Items}) {
		m.collect(part, i, visitors)
	}
}

func (m spellings) addFields(s *Shape, i int) {
	for f := range s.Fields {
		for _, name := range s.Fields[f].names() {
			m.add(name, i)
		}
	}
}
