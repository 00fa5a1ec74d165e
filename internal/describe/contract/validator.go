package contract

import (
	"fmt"
	"maps"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A validator is santhosh-tekuri/jsonschema, guarded against the inputs that
// make it slow.
type validator struct {
	root    *jsonschema.Schema
	layout  *layout
	schemas int  // in the document
	hasRefs bool // so one schema may apply to one value many times
}

func newValidator(doc *tree.Node) (*validator, error) {
	root, err := schemadoc.Compile(doc)
	if err != nil {
		return nil, fmt.Errorf("compiling the schema: %w", err)
	}
	schemas, fixed := map[*jsonschema.Schema]bool{}, fixedKeys{}
	gather(root, schemas)
	v := &validator{root: root, schemas: len(schemas)}
	for s := range schemas {
		v.hasRefs = v.hasRefs || s.Ref != nil
		fixed.tagUnions(s)
	}
	v.layout = layouts{}.of(root)
	for s := range schemas {
		replaceKeywords(s) // once the unions and layouts have read them
	}
	return v, nil
}

// gather adds s and every schema that it can reach.
func gather(s *jsonschema.Schema, all map[*jsonschema.Schema]bool) {
	if s == nil || all[s] {
		return
	}
	all[s] = true
	additional, _ := s.AdditionalProperties.(*jsonschema.Schema)
	subs := append(inPlace(s), additional, s.UnevaluatedProperties, s.PropertyNames, s.Items2020, s.Contains, s.UnevaluatedItems)
	subs = slices.AppendSeq(slices.AppendSeq(subs, maps.Values(s.Properties)), maps.Values(s.PatternProperties))
	for _, sub := range append(subs, s.PrefixItems...) {
		gather(sub, all)
	}
}

// faultsOf returns the error of a validation, which has no other type, or nil.
func faultsOf(err error) *jsonschema.ValidationError {
	faults, _ := err.(*jsonschema.ValidationError) //nolint:errorlint // never wrapped
	return faults
}

// inPlace returns the schemas that s applies to its own value. Some may be nil.
func inPlace(s *jsonschema.Schema) []*jsonschema.Schema {
	subs := slices.Concat(s.AllOf, s.AnyOf, s.OneOf, []*jsonschema.Schema{s.Ref, s.Not, s.If, s.Then, s.Else})
	return slices.AppendSeq(subs, maps.Values(s.DependentSchemas))
}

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
