// Package schemadoc works on JSON Schemas held as trees. Normalize brings the
// schemas met in practice to one plain kind of draft 2020-12, in which every
// keyword is well-formed and every $ref is "#" or "#/$defs/name". The rest of
// the package, and all who import it, rely on that.
package schemadoc

import (
	"cmp"
	"iter"
	"regexp"
	"strconv"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
)

const (
	// draft is the $schema of every normalised document.
	draft = "https://json-schema.org/draft/2020-12/schema"
	// DefsPrefix starts a $ref to a definition.
	DefsPrefix = "#/$defs/"
)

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
		return Ref(prefix), append(defs, Entry(prefix, schema))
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

var notInName = regexp.MustCompile(`[^\w.-]`)

// Take returns a name like hint that is new and needs no escape in a $ref.
func (taken Names) Take(hint string) string {
	base := cmp.Or(notInName.ReplaceAllString(diag.Clip(hint), "_"), "def")
	name := base
	for taken[name] > 0 {
		taken[base]++
		name = base + strconv.Itoa(taken[base])
	}
	taken[name] = 1
	return name
}
