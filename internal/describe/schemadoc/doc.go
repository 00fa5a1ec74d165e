// Package schemadoc works on JSON Schemas held as trees. Normalize brings the
// schemas met in practice to one plain kind of draft 2020-12, in which every
// keyword is well-formed and every $ref is "#" or "#/$defs/name". The rest of
// the package, and all who import it, rely on that.
//
// An Unfolder resolves such a document into Forms, with no references or unions left.
// Shapes, prompts and dialects are all written from those.
package schemadoc

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/tree"
)

const (
	// draft is the $schema of every normalised document.
	draft = "https://json-schema.org/draft/2020-12/schema"
	// DefsPrefix starts a $ref to a definition.
	DefsPrefix = "#/$defs/"
)

// Read reads a file that holds schemas, in strict JSON or YAML. If it is refused for a
// repeated key, around has the collections that hold the key, from the inside out.
func Read(text string) (root *tree.Node, around []*tree.Node, problem *diag.Problem) {
	root, problem = syntax.ReadStrict(text, syntax.DefaultLimits)
	if problem != nil {
		return nil, nil, problem
	}
	if entry, around := repeatedKey(root); entry != nil {
		return nil, around, diag.Problemf(diag.DuplicateKey, entry.Head(), "the key %s is given twice", diag.Quote(entry.Key))
	}
	return root, nil, nil
}

// repeatedKey returns an entry whose mapping already has its key, and the
// collections around it from the inside out. The entry is nil if there is none.
func repeatedKey(n *tree.Node) (entry *tree.Node, around []*tree.Node) {
	seen := map[string]bool{}
	for _, kid := range n.Kids {
		if n.Kind == tree.Map && seen[kid.Key] {
			return kid, []*tree.Node{n}
		}
		seen[kid.Key] = true
		if entry, around := repeatedKey(kid); entry != nil {
			return entry, append(around, n)
		}
	}
	return nil, nil
}

// subschemas returns the schemas that a keyword's entry holds.
func subschemas(entry *tree.Node) []*tree.Node {
	switch holds[entry.Key] {
	case oneSchema:
		return []*tree.Node{entry}
	case listOfSchemas, mapOfSchemas:
		return entry.Kids
	}
	return nil
}

// Walk calls visit for schema and then for every schema within it.
func Walk(schema *tree.Node, visit func(*tree.Node)) {
	visit(schema)
	for _, entry := range schema.Kids {
		for _, sub := range subschemas(entry) {
			Walk(sub, visit)
		}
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

// Compile hands a normalised document to the validator, which loads nothing and asserts formats.
func Compile(doc *tree.Node) (*jsonschema.Schema, error) {
	const address = "agentdecode:///schema" // absolute, or the working directory would be put in front
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(jsonschema.SchemeURLLoader{})
	compiler.AssertFormat()
	compiler.UseRegexpEngine(func(pattern string) (jsonschema.Regexp, error) { return CompilePattern(pattern) })
	if err := compiler.AddResource(address, doc.Any()); err != nil {
		return nil, err
	}
	return compiler.Compile(address)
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
