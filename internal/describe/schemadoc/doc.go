// Package schemadoc works on JSON Schemas held as trees. Normalize brings the
// schemas met in practice to one plain kind of draft 2020-12, in which every
// keyword is well-formed and every $ref is "#" or "#/$defs/name". The rest of
// the package, and all who import it, rely on that.
package schemadoc

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
)

const (
	// Draft is the $schema of every normalised document.
	Draft = "https://json-schema.org/draft/2020-12/schema"
	// DefsPrefix starts a $ref to a definition.
	DefsPrefix = "#/$defs/"
)

// Text returns a string node.
func Text(text string) *tree.Node { return &tree.Node{Kind: tree.String, Text: text} }

// Bool returns a boolean node.
func Bool(b bool) *tree.Node { return &tree.Node{Kind: tree.Bool, Text: strconv.FormatBool(b)} }

// Integer returns a number node.
func Integer(n int64) *tree.Node {
	return &tree.Node{Kind: tree.Number, Text: strconv.FormatInt(n, 10)}
}

// List returns a list of the items.
func List(items ...*tree.Node) *tree.Node { return &tree.Node{Kind: tree.List, Kids: items} }

// Map returns a mapping of the entries, which Entry makes.
func Map(entries ...*tree.Node) *tree.Node { return &tree.Node{Kind: tree.Map, Kids: entries} }

// Entry returns value under key. The two nodes share their parts.
func Entry(key string, value *tree.Node) *tree.Node {
	return &tree.Node{Kind: value.Kind, Key: key, Text: value.Text, Kids: value.Kids}
}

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

// TextOf returns the text of n, or "" if n is nil or not a string.
func TextOf(n *tree.Node) string {
	if n == nil || n.Kind != tree.String {
		return ""
	}
	return n.Text
}

// Is reports whether n, which may be nil, is the boolean b.
func Is(n *tree.Node, b bool) bool { return n != nil && n.Kind == tree.Bool && n.True() == b }

// IsEmpty reports whether a value is null or "".
func IsEmpty(value *tree.Node) bool {
	return value.Kind == tree.Null || value.Kind == tree.String && value.Text == ""
}

// Has reports whether schema has any of the keywords.
func Has(schema *tree.Node, keywords ...string) bool {
	return slices.ContainsFunc(keywords, func(keyword string) bool { return schema.Get(keyword) != nil })
}

// Subschemas yields the schemas directly within schema, each with its keyword.
func Subschemas(schema *tree.Node) iter.Seq2[string, *tree.Node] {
	return func(yield func(string, *tree.Node) bool) {
		for _, entry := range schema.Kids {
			var subs []*tree.Node
			switch keywords[entry.Key] {
			case aSchema:
				subs = []*tree.Node{entry}
			case aSchemaList, aSchemaMap:
				subs = entry.Kids
			default:
			}
			for _, sub := range subs {
				if !yield(entry.Key, sub) {
					return
				}
			}
		}
	}
}

// Walk calls visit for schema and then for every schema within it.
func Walk(schema *tree.Node, visit func(*tree.Node)) {
	visit(schema)
	for _, sub := range Subschemas(schema) {
		Walk(sub, visit)
	}
}

// Embed returns a copy of doc to be placed within another document, and the
// entries which that document must add to its $defs. Their names are prefix,
// for the root, or start with prefix and a colon, which no name from Names holds.
func Embed(doc *tree.Node, prefix string) (schema *tree.Node, defs []*tree.Node) {
	schema, recursive := doc.Clone(), false
	Walk(schema, func(sub *tree.Node) {
		switch ref := sub.Get("$ref"); {
		case ref == nil:
		case ref.Text == "#":
			ref.Text, recursive = DefsPrefix+prefix, true
		default:
			ref.Text = DefsPrefix + prefix + ":" + strings.TrimPrefix(ref.Text, DefsPrefix)
		}
	})
	for _, def := range Kids(schema.Get("$defs")) {
		defs = append(defs, Entry(prefix+":"+def.Key, def))
	}
	Delete(schema, "$schema", "$defs")
	if recursive {
		return Map(Entry("$ref", Text(DefsPrefix+prefix))), append(defs, Entry(prefix, schema))
	}
	return schema, defs
}

// targets maps each $ref that doc can hold to the schema that it names.
func targets(doc *tree.Node) map[string]*tree.Node {
	byRef := map[string]*tree.Node{"#": doc}
	for _, def := range Kids(doc.Get("$defs")) {
		byRef[DefsPrefix+def.Key] = def
	}
	return byRef
}

// Names hands out distinct names for definitions.
type Names map[string]int

// Take returns a name like hint that is new and needs no escape in a $ref.
func (taken Names) Take(hint string) string {
	base := strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == '.' || '0' <= r && r <= '9' || 'a' <= r|0x20 && r|0x20 <= 'z' {
			return r
		}
		return '_'
	}, diag.Clip(hint))
	if base == "" {
		base = "def"
	}
	name := base
	for taken[name] > 0 {
		taken[base]++
		name = base + strconv.Itoa(taken[base])
	}
	taken[name] = 1
	return name
}
