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
		replaceKeywords(s)
	}
	v.layout = layouts{}.of(root)
	for s := range schemas {
		indexEnum(s) // once the unions and layouts have read it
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

// inPlace returns the schemas that s applies to its own value.
func inPlace(s *jsonschema.Schema) []*jsonschema.Schema {
	subs := slices.Concat(s.AllOf, s.AnyOf, s.OneOf)
	for _, sub := range [...]*jsonschema.Schema{s.Ref, s.Not, s.If, s.Then, s.Else} {
		if sub != nil {
			subs = append(subs, sub)
		}
	}
	for _, sub := range s.DependentSchemas {
		subs = append(subs, sub)
	}
	return subs
}
