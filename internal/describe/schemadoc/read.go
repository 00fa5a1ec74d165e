package schemadoc

import (
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/tree"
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
