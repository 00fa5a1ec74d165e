package contract

import (
	"slices"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// SupplyDefaults gives root, which has passed Check, the default of each key that it
// lacks. Nothing makes a schema's defaults meet that schema, so one that would break it
// is left out.
func (c *Contract) SupplyDefaults(root *tree.Node) {
	const attempts = 3 // each of which costs a check of the whole
	s := supplier{barred: map[*shape.Field]bool{}}
	for range attempts {
		s.added = map[*tree.Node][]*shape.Field{}
		if s.supply(root, c.shape); len(s.added) == 0 {
			return
		}
		var log diag.Log
		if c.Check(root, nil, &log); !log.Failed() {
			return
		}
		for _, problem := range log.Problems {
			s.blame(root, problem.Path)
		}
		for mapping, fields := range s.added {
			mapping.Kids = mapping.Kids[:len(mapping.Kids)-len(fields)]
		}
	}
}

// A supplier adds defaults to a tree.
type supplier struct {
	added  map[*tree.Node][]*shape.Field // at the end of each mapping
	barred map[*shape.Field]bool
}

func (s *supplier) supply(n *tree.Node, want *shape.Shape) {
	if n.IsScalar() {
		return
	}
	if want = meantBy(n, want); want == nil {
		return
	}
	for i, kid := range n.Kids {
		if n.Kind == tree.List {
			s.supply(kid, want.Item(i))
		} else if field := want.Exact(kid.Key); field >= 0 {
			s.supply(kid, want.Fields[field].Shape)
		} else {
			s.supply(kid, want.Items)
		}
	}
	if want.Suggested != nil {
		s.add(n, want.Suggested)
	}
}

// add gives a mapping the default of each of the fields that it lacks.
func (s *supplier) add(mapping *tree.Node, fields []*shape.Field) {
	given := make(map[string]bool, len(mapping.Kids))
	for _, entry := range mapping.Kids {
		given[entry.Key] = true
	}
	mapping.Kids = slices.Clip(mapping.Kids)
	for _, field := range fields {
		if !s.barred[field] && !given[field.Key] {
			entry := field.Default.Clone().Under(field.Key)
			entry.Relocate(mapping.Head())
			mapping.Kids, s.added[mapping] = append(mapping.Kids, entry), append(s.added[mapping], field)
		}
	}
}

// meantBy returns the one list or mapping that want has for the collection n, or nil.
func meantBy(n *tree.Node, want *shape.Shape) *shape.Shape {
	takes := func(s *shape.Shape) bool {
		return s.Kind == shape.List && n.Kind == tree.List || s.IsMapping() && n.Kind == tree.Map
	}
	if want != nil && want.Kind == shape.Union && want.Tag == nil {
		if i := slices.IndexFunc(want.Options, takes); i >= 0 && !slices.ContainsFunc(want.Options[i+1:], takes) {
			want = want.Options[i]
		}
	}
	if want == nil || !takes(want) {
		return nil
	}
	return want.Variant(n)
}

// blame bars the default that lies on the path of a problem or, if none does, those of
// the mapping at which the path ends.
func (s *supplier) blame(root *tree.Node, path diag.Path) {
	n := root
	for i, step := range path {
		if at := slices.IndexFunc(s.added[n], func(f *shape.Field) bool { return f.Key == step.Key }); at >= 0 {
			s.barred[s.added[n][at]] = true
			return
		}
		n, _ = n.Find(path[i : i+1])
	}
	for _, field := range s.added[n] {
		s.barred[field] = true
	}
}
