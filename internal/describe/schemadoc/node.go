package schemadoc

import (
	"slices"
	"strconv"

	"github.com/agentdecode/agentdecode/internal/tree"
)

// Text returns a string node.
func Text(text string) *tree.Node { return &tree.Node{Kind: tree.String, Text: text} }

// Bool returns a boolean node.
func Bool(b bool) *tree.Node { return &tree.Node{Kind: tree.Bool, Text: strconv.FormatBool(b)} }

// Number returns the number node that is written so.
func Number(text string) *tree.Node { return &tree.Node{Kind: tree.Number, Text: text} }

// Integer returns a number node.
func Integer(n int64) *tree.Node { return Number(strconv.FormatInt(n, 10)) }

// List returns a list of the items.
func List(items ...*tree.Node) *tree.Node { return &tree.Node{Kind: tree.List, Kids: items} }

// Texts returns a list of string nodes.
func Texts(texts ...string) *tree.Node {
	list := List()
	for _, text := range texts {
		list.Kids = append(list.Kids, Text(text))
	}
	return list
}

// Map returns a mapping of the entries, which Entry makes.
func Map(entries ...*tree.Node) *tree.Node { return &tree.Node{Kind: tree.Map, Kids: entries} }

// Entry returns value under key. The two nodes share their parts.
func Entry(key string, value *tree.Node) *tree.Node {
	return &tree.Node{Kind: value.Kind, Key: key, Text: value.Text, Kids: value.Kids}
}

// With returns a mapping of one entry.
func With(key string, value *tree.Node) *tree.Node { return Map(Entry(key, value)) }

// OfType returns the schema of a type, with further entries.
func OfType(typ string, entries ...*tree.Node) *tree.Node {
	return Map(append([]*tree.Node{Entry("type", Text(typ))}, entries...)...)
}

// AnyOf returns the union of the options.
func AnyOf(options ...*tree.Node) *tree.Node { return With("anyOf", List(options...)) }

// Ref returns a reference to the definition of that name.
func Ref(name string) *tree.Node { return With("$ref", Text(DefsPrefix+name)) }

// Set puts value under key in the mapping m, in the key's place if it has one.
func Set(m *tree.Node, key string, value *tree.Node) {
	if i := slices.IndexFunc(m.Kids, func(kid *tree.Node) bool { return kid.Key == key }); i >= 0 {
		m.Kids[i] = Entry(key, value)
	} else {
		m.Kids = append(m.Kids, Entry(key, value))
	}
}

// Delete removes the keys from the mapping m.
func Delete(m *tree.Node, keys ...string) {
	m.Kids = slices.DeleteFunc(m.Kids, func(kid *tree.Node) bool { return slices.Contains(keys, kid.Key) })
}

// Kids returns the items or entries of n, which may be nil.
func Kids(n *tree.Node) []*tree.Node {
	if n == nil {
		return nil
	}
	return n.Kids
}

// Is reports whether n, which may be nil, is the boolean b.
func Is(n *tree.Node, b bool) bool { return n != nil && n.Kind == tree.Bool && n.True() == b }

// TextsOf returns the text of each of the scalars.
func TextsOf(scalars []*tree.Node) []string {
	texts := make([]string, len(scalars))
	for i, scalar := range scalars {
		texts[i] = scalar.Text
	}
	return texts
}

// isEmpty reports whether a value is null or "".
func isEmpty(value *tree.Node) bool {
	return value.Kind == tree.Null || value.Kind == tree.String && value.Text == ""
}

// Has reports whether schema has any of the keywords.
func Has(schema *tree.Node, keywords ...string) bool {
	return slices.ContainsFunc(keywords, func(keyword string) bool { return schema.Get(keyword) != nil })
}

// only returns the entry for keyword if schema, which may be nil, has no other.
func only(schema *tree.Node, keyword string) *tree.Node {
	if len(Kids(schema)) != 1 {
		return nil
	}
	return schema.Get(keyword)
}

func contains(values []*tree.Node, value *tree.Node) bool {
	return slices.ContainsFunc(values, func(v *tree.Node) bool { return tree.Equal(v, value) })
}

// Distinct returns the first of each of the items, in their order.
func Distinct[T comparable](items []T) []T {
	seen := make(map[T]bool, len(items))
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool {
		repeat := seen[item]
		seen[item] = true
		return repeat
	})
}
