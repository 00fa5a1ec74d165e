package schemadoc

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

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
// stricter than src, and is listed in unchecked. With closed, an object
// that lists properties and does not mention others takes no others.
func Normalize(src *tree.Node, closed bool) (doc *tree.Node, unchecked []Unchecked, err error) {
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
		doc.Kids = slices.Insert(doc.Kids, 0, Entry("$schema", Text(draft)))
	}
	if len(n.defs) > 0 {
		Set(doc, "$defs", Map(n.defs...))
	}
	unfolder := NewUnfolder(doc)
	if err := unfolder.check(doc); err != nil {
		return nil, nil, err
	}
	for _, composite := range n.composites {
		closeComposite(composite, Objects(unfolder.Forms(composite)))
	}
	return doc, Distinct(n.unchecked), nil
}

// An Unchecked is a keyword that was left out of a document.
type Unchecked struct{ Keyword, at, reason string }

func (u Unchecked) String() string {
	return fmt.Sprintf("%s at %s is not checked: %s", shown(u.Keyword), u.at, u.reason)
}

type normalizer struct {
	*resolver
	names   Names
	defined map[use]*definition
	defs    []*tree.Node
	count   int // of schemas written
	err     error

	composites []*tree.Node // to be closed once their references can be followed

	unchecked []Unchecked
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

func (n *normalizer) skip(keyword, at, reason string) {
	n.losses++
	n.unchecked = append(n.unchecked, Unchecked{keyword, at, reason})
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
		if value, err := n.operand(entry, at, r.inside(modern, entry.Key)); err != nil {
			n.skip(entry.Key, at, err.Error())
		} else if value != nil {
			out.Kids = append(out.Kids, keyed(entry.Key, value))
		}
		if n.losses > before {
			lossy = append(lossy, entry.Key)
		}
	}
	n.loosen(out, modern, at, lossy)
	if r == whole {
		n.closeObject(out, modern, src == n.root)
	}
	return applyNullable(out)
}

// keyed puts a new schema under key. Unlike Entry it makes no copy, so a composite stays the node that is closed.
func keyed(key string, schema *tree.Node) *tree.Node {
	schema.Key = key
	return schema
}

// operand is readOperand for every keyword.
func (n *normalizer) operand(entry *tree.Node, at string, r role) (*tree.Node, error) {
	switch key := entry.Key; {
	case key == "$defs": // definitions are written as they are used
		return nil, nil
	case key == "$ref":
		return n.ref(entry, at, r), nil
	case strings.HasPrefix(key, "x-"):
		return entry.Clone(), nil
	case holds[key] == oneSchema:
		return n.schema(entry, below(at, key), r), nil
	case holds[key] == listOfSchemas:
		return n.schemaList(entry, below(at, key), r)
	case holds[key] == mapOfSchemas:
		return n.schemaMap(entry, below(at, key), r)
	}
	return readOperand(entry)
}

func (n *normalizer) schemaList(entry *tree.Node, at string, r role) (*tree.Node, error) {
	if entry.Item(0) == nil {
		return nil, errors.New("it lists no schema")
	}
	out := List()
	for i, item := range entry.Kids {
		if typ := only(item, "type"); typ != nil && typ.Kind == tree.Null {
			item = Text(TypeNull) // as an option of its own, YAML's type: null has one meaning
		}
		out.Kids = append(out.Kids, n.schema(item, below(at, strconv.Itoa(i)), r))
	}
	return out, nil
}

func (n *normalizer) schemaMap(entry *tree.Node, at string, r role) (*tree.Node, error) {
	if entry.IsScalar() || entry.Item(0) != nil { // PHP writes {} as []
		return nil, errors.New("it is not a mapping")
	}
	out := Map()
	for _, kid := range entry.Kids {
		if entry.Key == "patternProperties" && !isPattern(kid.Key) {
			return nil, errors.New(diag.Quote(kid.Key) + notAPattern)
		}
		out.Kids = append(out.Kids, keyed(kid.Key, n.schema(kid, below(at, kid.Key), r)))
	}
	return out, nil
}

func (n *normalizer) ref(entry *tree.Node, at string, r role) *tree.Node {
	target, err := n.resolve(entry)
	if err != nil {
		n.err = cmp.Or(n.err, fmt.Errorf("at %s: %w", at, err))
		return nil
	}
	def, known := n.defined[use{target, r}]
	if !known {
		name, slot, before := n.names.Take(target.Key), len(n.defs), n.losses
		def = &definition{ref: DefsPrefix + name}
		n.defined[use{target, r}] = def
		n.defs = append(n.defs, nil)
		schema := n.schema(target, shown(entry.Text), r)
		n.defs[slot], def.lossy = keyed(name, schema), n.losses > before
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
