package contract

import (
	"errors"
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
	const address = "agentdecode:///schema" // absolute, or the working directory would be put in front
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(jsonschema.SchemeURLLoader{})
	compiler.AssertFormat()
	compiler.UseRegexpEngine(func(pattern string) (jsonschema.Regexp, error) { return schemadoc.CompilePattern(pattern) })
	if err := compiler.AddResource(address, doc.Any()); err != nil {
		return nil, fmt.Errorf("compiling the schema: %w", err)
	}
	root, err := compiler.Compile(address)
	if err != nil {
		return nil, fmt.Errorf("compiling the schema: %w", err)
	}
	v := &validator{root: root}
	schemas := map[*jsonschema.Schema]bool{}
	v.prepare(root, schemas, fixedKeys{})
	v.layout = layouts{}.of(root)
	for s := range schemas {
		indexEnum(s) // once the unions and layouts have read it
	}
	return v, nil
}

// prepare counts the schemas and puts our own keywords in place.
func (v *validator) prepare(s *jsonschema.Schema, seen map[*jsonschema.Schema]bool, fixed fixedKeys) {
	if s == nil || seen[s] {
		return
	}
	seen[s] = true
	v.schemas++
	v.hasRefs = v.hasRefs || s.Ref != nil
	additional, _ := s.AdditionalProperties.(*jsonschema.Schema)
	for _, sub := range slices.Concat(inPlace(s), s.PrefixItems,
		slices.Collect(maps.Values(s.Properties)), slices.Collect(maps.Values(s.PatternProperties)),
		[]*jsonschema.Schema{additional, s.UnevaluatedProperties, s.PropertyNames, s.Items2020, s.Contains, s.UnevaluatedItems}) {
		v.prepare(sub, seen, fixed)
	}
	fixed.tagUnions(s)
	if s.UniqueItems {
		s.UniqueItems, s.Extensions = false, append(s.Extensions, uniqueItems{})
	}
	if names := s.PropertyNames; names != nil {
		s.PropertyNames, s.Extensions = nil, append(s.Extensions, propertyNames{names})
	}
}

// validate returns the faults of root, or nil.
func (v *validator) validate(root *tree.Node) *jsonschema.ValidationError {
	var faults *jsonschema.ValidationError
	errors.As(v.root.Validate(root.Any()), &faults) // it returns no other error
	return faults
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
			subs = append(subs, union.pick(scalarAt(n, union.key)))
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

// scalarAt returns the scalar that the mapping n has under the key, or nil.
func scalarAt(n *tree.Node, key string) any {
	if entry := n.Get(key); entry != nil && entry.IsScalar() {
		return entry.Any()
	}
	return nil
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
