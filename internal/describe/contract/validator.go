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
	if v.hasRefs {
		steps.spend(root, v.root)
	}
	return steps >= 0
}

// A budget is how many more times a schema may be applied to a value.
type budget int

// spend pays for the most that applying the schemas to n can cost, until it is overdrawn.
func (b *budget) spend(n *tree.Node, schemas ...*jsonschema.Schema) {
	for _, s := range schemas {
		if s == nil || *b < 0 {
			continue
		}
		*b--
		b.spend(n, inPlace(s)...)
		for _, extension := range s.Extensions {
			if union, ok := extension.(*tagged); ok {
				b.spend(n, union.pickFor(n))
			}
		}
		for i := 0; i < len(n.Kids) && *b >= 0; i++ {
			b.spendOnPart(n, i, s)
		}
	}
}

// spendOnPart pays for what s applies to the item or entry i of n.
func (b *budget) spendOnPart(n *tree.Node, i int, s *jsonschema.Schema) {
	part := n.Kids[i]
	for pattern, sub := range s.PatternProperties {
		if n.Kind == tree.Map && pattern.MatchString(part.Key) {
			b.spend(part, sub)
		}
	}
	switch additional, _ := s.AdditionalProperties.(*jsonschema.Schema); {
	case n.Kind == tree.List && i < len(s.PrefixItems):
		b.spend(part, s.PrefixItems[i], s.Contains, s.UnevaluatedItems)
	case n.Kind == tree.List:
		b.spend(part, s.Items2020, s.Contains, s.UnevaluatedItems)
	case s.Properties[part.Key] != nil:
		b.spend(part, s.Properties[part.Key])
	default:
		b.spend(part, additional, s.UnevaluatedProperties)
	}
}
