package gotype

import (
	"errors"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/describe/contract"
	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// newConstraint compiles what marshals to a JSON Schema, and returns its shape too. It
// fails unless the whole can be enforced. A shallow one looks only at a value and at the
// kinds of its collections, which keeps the check of a recursive type linear.
func newConstraint(schema any, shallow bool) (*shape.Constraint, *shape.Shape, error) {
	doc, err := tree.Marshal(schema)
	if err != nil {
		return nil, nil, err
	}
	c, err := contract.Compile(doc, contract.Options{})
	if err != nil {
		return nil, nil, err
	}
	for _, sentence := range c.Unchecked() {
		// In JSON Schema, a keyword or a format that is not known is a mere note.
		keyword, _, _ := strings.Cut(sentence, " ")
		if schemadoc.IsKeyword(keyword) && keyword != "format" || keyword[0] == '$' {
			return nil, nil, errors.New(sentence)
		}
	}
	constraint := &shape.Constraint{Doc: doc, Check: c.Check}
	if shallow {
		constraint.Check = func(n *tree.Node, at diag.Path, log *diag.Log) { c.Check(pruned(n), at, log) }
	}
	return constraint, c.Shape(), nil
}

// pruned returns n with the lists and mappings in it emptied.
func pruned(n *tree.Node) *tree.Node {
	if !slices.ContainsFunc(n.Kids, func(kid *tree.Node) bool { return len(kid.Kids) > 0 }) {
		return n
	}
	top, kids := *n, make([]tree.Node, len(n.Kids))
	top.Kids = make([]*tree.Node, len(kids))
	for i, kid := range n.Kids {
		kids[i] = *kid
		kids[i].Kids, top.Kids[i] = nil, &kids[i]
	}
	return &top
}

// areDisjoint reports whether no value is of both kinds.
func areDisjoint(a, b shape.Kind) bool {
	wide := func(kind shape.Kind) bool { return kind == shape.Any || kind == shape.Union }
	numeric := func(kind shape.Kind) bool { return kind == shape.Integer || kind == shape.Number }
	return a != b && !wide(a) && !wide(b) && (!numeric(a) || !numeric(b))
}
