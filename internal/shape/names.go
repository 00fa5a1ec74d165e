package shape

import (
	"slices"
	"strings"
	"unicode"
)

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

func (m spellings) find(name string) int { return indexIn(m, Fold(name)) }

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
	s.indexes.named.Do(func() {
		index := names{map[string]int{}, spellings{}}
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

// Match returns the index of the field that key stands for: exactly, or else as
// an alias or another spelling. It is -1 if no field fits, or more than one.
func (s *Shape) Match(key string) int {
	if i := s.Exact(key); i >= 0 || len(s.Fields) == 0 {
		return i
	}
	return s.names().folded.find(key)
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
	if folded := Fold(strings.TrimSpace(text)); folded != "" {
		return indexIn(s.names().folded, folded)
	}
	return -1
}

// Knows reports whether key, in any spelling, names a field at any depth of s.
func (s *Shape) Knows(key string) bool {
	_, ok := s.allKeys()[Fold(key)]
	return ok
}

// HasKeys reports whether s has a named field at any depth.
func (s *Shape) HasKeys() bool { return len(s.allKeys()) > 0 }

func (s *Shape) allKeys() map[string]struct{} {
	s.indexes.walked.Do(func() {
		s.indexes.keys = map[string]struct{}{}
		s.collectKeys(s.indexes.keys, map[*Shape]bool{})
	})
	return s.indexes.keys
}

func (s *Shape) collectKeys(keys map[string]struct{}, seen map[*Shape]bool) {
	if s == nil || seen[s] {
		return
	}
	seen[s] = true
	for i := range s.Fields {
		for _, key := range s.Fields[i].names() {
			keys[Fold(key)] = struct{}{}
		}
		s.Fields[i].Shape.collectKeys(keys, seen)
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
