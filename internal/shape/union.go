package shape

import (
	"slices"

	"github.com/agentdecode/agentdecode/internal/tree"
)

// A Variant is an option of a tagged union, and the value of the tag that picks it.
type Variant struct {
	Value string
	Shape *Shape // an Object with the tag among its Fields, or a union with another tag
}

// Tagged returns the union of mappings that are told apart by the value of a key.
func Tagged(key string, variants []Variant) *Shape { return new(Shape).SetTagged(key, variants) }

// SetTagged is Tagged in place, for variants that refer back to s. It returns s.
func (s *Shape) SetTagged(key string, variants []Variant) *Shape {
	values := &Shape{Kind: String, Enum: make([]string, len(variants))}
	s.Kind, s.Options = Union, make([]*Shape, len(variants))
	s.Tag = &Field{Key: key, Required: true, Shape: values}
	for i, variant := range variants {
		values.Enum[i], s.Options[i] = variant.Value, variant.Shape
	}
	return s
}

// ByKey returns the union of a mapping that has the key and one that lacks it.
func ByKey(key string, with, without *Shape) *Shape {
	return &Shape{Kind: Union, Tag: &Field{Key: key, Shape: Untyped}, Options: []*Shape{with, without}}
}

// SetOptions makes s the union of the options. If one key tells the mappings among
// them apart, they become a tagged union.
func (s *Shape) SetOptions(options []*Shape) {
	isObject := func(option *Shape) bool { return option.Kind == Object }
	others := slices.DeleteFunc(slices.Clone(options), isObject)
	objects := slices.DeleteFunc(slices.Clone(options), func(option *Shape) bool { return !isObject(option) })
	s.Kind, s.Options = Union, options
	if len(objects) < 2 {
		return
	}
	for _, field := range objects[0].Fields {
		variants, required := variantsBy(field.Key, objects)
		if variants == nil {
			continue
		}
		tagged := s
		if len(others) > 0 {
			tagged = &Shape{}
			s.Options = slices.Concat(others, []*Shape{tagged})
		}
		tagged.SetTagged(field.Key, variants).Tag.Required = required
		return
	}
}

// variantsBy returns the objects as variants, if each has values of key that no
// other has, and reports whether all require that key.
func variantsBy(key string, objects []*Shape) (variants []Variant, required bool) {
	taken, required := map[string]bool{}, true
	for _, object := range objects {
		i := object.Exact(key)
		if i < 0 || object.Fields[i].Shape.Enum == nil {
			return nil, false
		}
		tag := &object.Fields[i]
		for _, value := range tag.Shape.Enum {
			if taken[value] {
				return nil, false
			}
			taken[value] = true
			variants = append(variants, Variant{value, object})
		}
		required = required && tag.Required && !tag.Shape.Nullable
	}
	return variants, required
}

// Choose returns the index of the option that the tag of n picks, without a look at
// the rest of n. It is -1 if s has no tag, n is no mapping, or its tag picks none.
func (s *Shape) Choose(n *tree.Node) int {
	if s.Tag == nil || n.Kind != tree.Map {
		return -1
	}
	switch tag, byValue := s.Tag.In(n), s.Tag.Shape.Enum != nil; {
	case !byValue && tag != nil:
		return 0
	case !byValue:
		return 1
	case tag == nil || !tag.IsScalar() || tag.Kind == tree.Null:
		return -1
	default:
		return s.Tag.Shape.MatchEnum(tag.Text)
	}
}

// Variant returns the option that the tags of n pick, or else s.
func (s *Shape) Variant(n *tree.Node) *Shape {
	for i := s.Choose(n); i >= 0; i = s.Choose(n) {
		s = s.Options[i]
	}
	return s
}

// In returns the entry of the mapping n that stands for f, or nil. Its key comes before
// its aliases, and those before other spellings.
func (f *Field) In(n *tree.Node) *tree.Node {
	if entry := n.Get(f.Key); entry != nil {
		return entry
	}
	for _, entry := range n.Kids {
		if slices.Contains(f.Aliases, entry.Key) {
			return entry
		}
	}
	names := spellings{}
	names.addField(f, 0)
	for _, entry := range n.Kids {
		if _, ok := names.find(entry.Key); ok {
			return entry
		}
	}
	return nil
}
