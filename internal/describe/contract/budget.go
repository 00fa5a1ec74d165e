package contract

import (
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/agentdecode/agentdecode/internal/tree"
)

// affords reports whether root, which has that many nodes, can be validated in
// about the time that it takes to apply each schema to each node once. A union
// that recurs in several options doubles the work at every level of a value.
func (v *validator) affords(root *tree.Node, nodes int) bool {
	const slack = 20_000
	steps := budget(slack + nodes*v.schemas)
	return !v.hasRefs || steps.spend(v.root, root)
}

// A budget is how many more times a schema may be applied to a value.
type budget int

// spend pays for the most that applying s to n can cost, if it can.
func (b *budget) spend(s *jsonschema.Schema, n *tree.Node) bool {
	if s == nil {
		return true
	}
	if *b--; *b < 0 {
		return false
	}
	subs := inPlace(s)
	for _, extension := range s.Extensions {
		if union, ok := extension.(*tagged); ok {
			subs = append(subs, union.pickFor(n))
		}
	}
	for _, sub := range subs {
		if !b.spend(sub, n) {
			return false
		}
	}
	for i, kid := range n.Kids {
		if n.Kind == tree.List && !b.spendItem(s, i, kid) || n.Kind == tree.Map && !b.spendEntry(s, kid) {
			return false
		}
	}
	return true
}

func (b *budget) spendItem(s *jsonschema.Schema, i int, item *tree.Node) bool {
	own := s.Items2020
	if i < len(s.PrefixItems) {
		own = s.PrefixItems[i]
	}
	return b.spend(own, item) && b.spend(s.Contains, item) && b.spend(s.UnevaluatedItems, item)
}

func (b *budget) spendEntry(s *jsonschema.Schema, entry *tree.Node) bool {
	for pattern, sub := range s.PatternProperties {
		if pattern.MatchString(entry.Key) && !b.spend(sub, entry) {
			return false
		}
	}
	if own, listed := s.Properties[entry.Key]; listed {
		return b.spend(own, entry)
	}
	additional, _ := s.AdditionalProperties.(*jsonschema.Schema)
	return b.spend(additional, entry) && b.spend(s.UnevaluatedProperties, entry)
}
