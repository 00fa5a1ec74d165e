package schemadoc

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// maxSchemas bounds the schemas in a document, which the validator compiles in
// quadratic time.
const maxSchemas = 20_000

// Normalize returns src, which repeats no key, as a normalised document that
// shares no node with it.
//
// A keyword that cannot be enforced is left out, so that the document is never
// stricter than src, and gets a sentence in unchecked. With closed, an object
// that lists properties and does not mention others takes no others.
func Normalize(src *tree.Node, closed bool) (doc *tree.Node, unchecked []string, err error) {
	if src == nil || src.Kind != tree.Map && src.Kind != tree.Bool {
		return nil, nil, errors.New("a schema must be a mapping")
	}
	start := use{src, asWritten}
	if closed {
		start.role = whole
	}
	n := &normalizer{
		resolver: newResolver(src),
		names:    Names{},
		defined:  map[use]*definition{start: {ref: "#"}},
	}
	doc = n.schema(src, "#", start.role)
	if n.err != nil {
		return nil, nil, n.err
	}
	if doc.Kind == tree.Map {
		doc = Map(slices.Concat([]*tree.Node{Entry("$schema", Text(draft))}, doc.Kids)...)
	}
	if len(n.defs) > 0 {
		Set(doc, "$defs", Map(n.defs...))
	}
	if err := checkUnfolding(doc); err != nil {
		return nil, nil, err
	}
	settleComposites(doc)
	return doc, Distinct(n.unchecked), nil
}

type normalizer struct {
	*resolver
	names   Names
	defined map[use]*definition
	defs    []*tree.Node
	count   int // of schemas written
	err     error

	unchecked []string
	losses    int // rises whenever a schema comes out looser than it was written
}

// A use is a schema in a role. One that is referred to in two roles is defined twice.
type use struct {
	src  *tree.Node
	role role
}

type definition struct {
	ref   string
	lossy bool
}

func (n *normalizer) fail(at string, err error) {
	n.err = cmp.Or(n.err, fmt.Errorf("at %s: %w", at, err))
}

func (n *normalizer) skip(keyword, at, reason string) {
	n.losses++
	n.unchecked = append(n.unchecked, fmt.Sprintf("%s at %s is not checked: %s", shown(keyword), at, reason))
}

func shown(text string) string { return diag.Printable(diag.Clip(text)) }

func below(at, key string) string { return at + "/" + shown(key) }

func (n *normalizer) schema(src *tree.Node, at string, r role) *tree.Node {
	if n.count++; n.count > maxSchemas && n.err == nil {
		n.err = fmt.Errorf("there are more than %d schemas in it", maxSchemas)
	}
	switch {
	case n.err != nil, src.Kind == tree.Null:
		return Bool(true)
	case src.Kind == tree.Bool:
		return Bool(src.True())
	case src.Kind == tree.String: // the shorthand city: string
		src = With("type", src)
	case src.Kind != tree.Map:
		n.skip("the schema", at, "it is "+src.Kind.String())
		return Bool(true)
	}
	modern, out := modernize(src), Map()
	var lossy []string
	for _, entry := range modern.Kids {
		before := n.losses
		if value := n.operand(entry, at, r.inside(modern, entry.Key)); value != nil {
			Set(out, entry.Key, value)
		}
		if n.losses > before {
			lossy = append(lossy, entry.Key)
		}
	}
	n.loosen(out, modern, at, lossy)
	if r == whole {
		closeObject(out, modern, src == n.root)
	}
	return applyNullable(out)
}

// operand returns the normalised value of one keyword, or nil to leave it out.
func (n *normalizer) operand(entry *tree.Node, at string, r role) *tree.Node {
	switch op := keywords[entry.Key]; {
	case op == consumed, entry.Key == "$defs": // definitions are written as they are used
		return nil
	case op == aRef:
		return n.ref(entry, at, r)
	case op == aSchema:
		return n.schema(entry, below(at, entry.Key), r)
	case op == aSchemaList:
		return n.schemaList(entry, at, r)
	case op == aSchemaMap:
		return n.schemaMap(entry, at, r)
	}
	value, err := readOperand(entry)
	if err != nil {
		n.skip(entry.Key, at, err.Error())
	}
	return value
}

func (n *normalizer) schemaList(entry *tree.Node, at string, r role) *tree.Node {
	if entry.Kind != tree.List || len(entry.Kids) == 0 {
		n.skip(entry.Key, at, "it lists no schema")
		return nil
	}
	out := List()
	for i, item := range entry.Kids {
		if typ := item.Get("type"); typ != nil && typ.Kind == tree.Null && len(item.Kids) == 1 {
			item = Text(TypeNull) // as an option of its own, YAML's type: null has one meaning
		}
		out.Kids = append(out.Kids, n.schema(item, below(below(at, entry.Key), strconv.Itoa(i)), r))
	}
	return out
}

func (n *normalizer) schemaMap(entry *tree.Node, at string, r role) *tree.Node {
	if entry.Kind != tree.Map && (entry.Kind != tree.List || len(entry.Kids) > 0) { // PHP writes {} as []
		n.skip(entry.Key, at, "it is not a mapping")
		return nil
	}
	out := Map()
	for _, kid := range entry.Kids {
		if entry.Key == "patternProperties" && !isPattern(kid.Key) {
			n.skip(entry.Key, at, diag.Quote(kid.Key)+" is not in the syntax of Go's regexp")
			return nil
		}
		out.Kids = append(out.Kids, Entry(kid.Key, n.schema(kid, below(below(at, entry.Key), kid.Key), r)))
	}
	return out
}

func (n *normalizer) ref(entry *tree.Node, at string, r role) *tree.Node {
	target, err := n.resolve(entry)
	if err != nil {
		n.fail(at, err)
		return nil
	}
	def, known := n.defined[use{target, r}]
	if !known {
		name, slot, before := n.names.Take(target.Key), len(n.defs), n.losses
		def = &definition{ref: DefsPrefix + name}
		n.defined[use{target, r}] = def
		n.defs = append(n.defs, nil)
		schema := n.schema(target, shown(entry.Text), r)
		n.defs[slot], def.lossy = Entry(name, schema), n.losses > before
	}
	if def.lossy {
		n.losses++
	}
	return Text(def.ref)
}

// loosen leaves out the keywords that would refuse sound values: those that
// grow stricter when the lossy ones grow looser, and an enum that nothing meets.
func (n *normalizer) loosen(out, src *tree.Node, at string, lossy []string) {
	drop := func(reason string, keywords ...string) {
		for _, keyword := range keywords {
			if Has(out, keyword) {
				n.skip(keyword, at, reason)
				Delete(out, keyword)
			}
		}
	}
	const dependent = "it depends on something that is not checked"
	for _, keyword := range lossy {
		switch {
		case keyword == "not":
			drop(dependent, "not")
		case keyword == "if":
			drop(dependent, "if", "then", "else", "unevaluatedProperties")
		case keyword == "contains":
			drop(dependent, "maxContains")
		case keyword == "oneOf" && Has(out, "oneOf"):
			if !Has(src, "anyOf") {
				Set(out, "anyOf", out.Get("oneOf"))
			}
			drop("its options are not checked in full, so a value may fit several", "oneOf")
		case (keyword == "properties" || keyword == "patternProperties") && !Has(out, keyword):
			drop(dependent, "additionalProperties", "unevaluatedProperties")
		}
	}
	fits := func(value *tree.Node) bool { return allowsType(out, typeOf(value)) }
	if !slices.ContainsFunc(Kids(out.Get("enum")), fits) {
		drop("none of its values has the stated type", "enum")
	}
}
