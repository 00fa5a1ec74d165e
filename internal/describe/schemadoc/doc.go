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
	"github.com/agentdecode/agentdecode/internal/find/syntax"
)

const (
	// Draft is the $schema of every normalised document.
	Draft = "https://json-schema.org/draft/2020-12/schema"
	// DefsPrefix starts a $ref to a definition.
	DefsPrefix = "#/$defs/"
)

// Text returns a string node.
func Text(text string) *syntax.Node { return &syntax.Node{Kind: syntax.String, Text: text} }

// Bool returns a boolean node.
func Bool(b bool) *syntax.Node { return &syntax.Node{Kind: syntax.Bool, Text: strconv.FormatBool(b)} }

// List returns a list of the items.
func List(items ...*syntax.Node) *syntax.Node { return &syntax.Node{Kind: syntax.List, Kids: items} }

// Map returns a mapping of the entries, which Entry makes.
func Map(entries ...*syntax.Node) *syntax.Node { return &syntax.Node{Kind: syntax.Map, Kids: entries} }

// Entry returns value under key. The two nodes share their parts.
func Entry(key string, value *syntax.Node) *syntax.Node {
	return &syntax.Node{Kind: value.Kind, Key: key, Text: value.Text, Kids: value.Kids}
}

// Set puts value under key in the mapping m, in the key's place if it has one.
func Set(m *syntax.Node, key string, value *syntax.Node) {
	if i := slices.IndexFunc(m.Kids, func(kid *syntax.Node) bool { return kid.Key == key }); i >= 0 {
		m.Kids[i] = Entry(key, value)
	} else {
		m.Kids = append(m.Kids, Entry(key, value))
	}
}

// Delete removes the keys from the mapping m.
func Delete(m *syntax.Node, keys ...string) {
	m.Kids = slices.DeleteFunc(m.Kids, func(kid *syntax.Node) bool { return slices.Contains(keys, kid.Key) })
}

// Kids returns the items or entries of n, which may be nil.
func Kids(n *syntax.Node) []*syntax.Node {
	if n == nil {
		return nil
	}
	return n.Kids
}

// TextOf returns the text of n, or "" if n is nil or not a string.
func TextOf(n *syntax.Node) string {
	if n == nil || n.Kind != syntax.String {
		return ""
	}
	return n.Text
}

// Is reports whether n, which may be nil, is the boolean b.
func Is(n *syntax.Node, b bool) bool { return n != nil && n.Kind == syntax.Bool && n.True() == b }

// Has reports whether schema has any of the keywords.
func Has(schema *syntax.Node, keywords ...string) bool {
	return slices.ContainsFunc(keywords, func(keyword string) bool { return schema.Get(keyword) != nil })
}

// Subschemas yields the schemas directly within schema, each with its keyword.
func Subschemas(schema *syntax.Node) iter.Seq2[string, *syntax.Node] {
	return func(yield func(string, *syntax.Node) bool) {
		for _, entry := range schema.Kids {
			var subs []*syntax.Node
			switch keywords[entry.Key] {
			case aSchema:
				subs = []*syntax.Node{entry}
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
func Walk(schema *syntax.Node, visit func(*syntax.Node)) {
	visit(schema)
	for _, sub := range Subschemas(schema) {
		Walk(sub, visit)
	}
}

// Embed returns a copy of doc to be placed within another document, and the
// entries which that document must add to its $defs. Their names are prefix,
// for the root, or start with prefix and a colon, which no name from Names holds.
func Embed(doc *syntax.Node, prefix string) (schema *syntax.Node, defs []*syntax.Node) {
	schema, recursive := doc.Clone(), false
	Walk(schema, func(sub *syntax.Node) {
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
func targets(doc *syntax.Node) map[string]*syntax.Node {
	byRef := map[string]*syntax.Node{"#": doc}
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
