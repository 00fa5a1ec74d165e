package schemadoc

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A resolver finds what the references of a document, as written, point to.
type resolver struct {
	root  *tree.Node
	named map[string]*tree.Node     // by $id, or by "#" and an anchor
	bases map[*tree.Node]*tree.Node // for each $ref, the nearest schema with an $id
}

func newResolver(root *tree.Node) *resolver {
	r := &resolver{root: root, named: map[string]*tree.Node{}, bases: map[*tree.Node]*tree.Node{}}
	r.index(root, root)
	return r
}

func (r *resolver) index(n, base *tree.Node) {
	if id := cmp.Or(tree.TextOf(n.Get("$id")), tree.TextOf(n.Get("id"))); id != "" {
		r.named[strings.TrimSuffix(id, "#")] = n
		if id[0] != '#' {
			base = n
		}
	}
	if anchor := cmp.Or(tree.TextOf(n.Get("$anchor")), tree.TextOf(n.Get("$dynamicAnchor"))); anchor != "" {
		r.named["#"+anchor] = n
	}
	for _, kid := range n.Kids {
		if kid.Key == "$ref" {
			r.bases[kid] = base
		}
		r.index(kid, base)
	}
}

// resolve returns the schema that the $ref entry names.
func (r *resolver) resolve(ref *tree.Node) (*tree.Node, error) {
	if ref.Kind != tree.String {
		return nil, errors.New("$ref is not text")
	}
	address, fragment, _ := strings.Cut(ref.Text, "#")
	base := cmp.Or(r.bases[ref], r.root)
	if address != "" {
		if base = r.resource(address, base); base == nil {
			return nil, fmt.Errorf("$ref %s points outside the schema, and nothing is loaded; copy it into $defs", ref.Describe())
		}
	}
	if decoded, err := url.PathUnescape(fragment); err == nil {
		fragment = decoded
	}
	target := r.named["#"+fragment]
	if fragment == "" || fragment[0] == '/' {
		target = cmp.Or(follow(base, fragment), follow(r.root, fragment))
	}
	if target == nil {
		return nil, fmt.Errorf("$ref %s points to nothing", ref.Describe())
	}
	return target, nil
}

// resource returns the schema whose $id is address, as written or relative to base.
func (r *resolver) resource(address string, base *tree.Node) *tree.Node {
	if found := r.named[address]; found != nil {
		return found
	}
	from, err := url.Parse(tree.TextOf(base.Get("$id")))
	if err != nil {
		return nil
	}
	to, err := from.Parse(address)
	if err != nil {
		return nil
	}
	return r.named[to.String()]
}

var unescapeToken = strings.NewReplacer("~1", "/", "~0", "~")

// follow returns the node at a JSON Pointer, or nil.
func follow(n *tree.Node, pointer string) *tree.Node {
	for _, token := range strings.Split(pointer, "/")[1:] {
		if i, err := strconv.Atoi(token); err == nil && i >= 0 && n.Item(i) != nil {
			n = n.Item(i)
		} else {
			n = n.Get(unescapeToken.Replace(token))
		}
	}
	return n
}

// check refuses references that a validator could follow for ever, or for exponential
// time, without reaching any part of the value.
func (u *Unfolder) check(doc *tree.Node) (err error) {
	sizes := map[*tree.Node]int{} // the schemas that apply to one value, repeats included; zero while they are counted
	var measure func(schema *tree.Node) int
	measure = func(schema *tree.Node) int {
		size, seen := sizes[schema]
		if seen && size == 0 && err == nil {
			err = fmt.Errorf("$ref leads in a circle through %s", diag.Quote(cmp.Or(schema.Key, "#")))
		}
		if seen || err != nil {
			return size
		}
		sizes[schema], size = 0, 1
		if ref := schema.Get("$ref"); ref != nil {
			size += measure(u.targets[ref.Text])
		}
		for _, entry := range schema.Kids {
			if slices.Contains(inPlace, entry.Key) {
				for _, sub := range subschemas(entry) {
					size += measure(sub)
				}
			}
		}
		if sizes[schema] = size; size > maxSchemas && err == nil {
			err = fmt.Errorf("references unfold into more than %d schemas for one value", maxSchemas)
		}
		return size
	}
	Walk(doc, func(schema *tree.Node) { measure(schema) })
	return err
}
