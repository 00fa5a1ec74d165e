package align

import (
	"reflect"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// allowForGoType deals with what a Go type takes beyond its shape. It returns the shape that
// n is to be fitted to, or nil if n was refused.
func (a *Aligner) allowForGoType(n *tree.Node, s *shape.Shape) *shape.Shape {
	switch {
	case n.Kind == tree.Null && !s.Nullable && n.Text != "" && !a.Verbatim:
		a.emptyForNil(n, s)
	case s.Via.IsMethod() && s.IsStruct() && n.Kind != tree.Map && n.Kind != tree.Null:
		if !a.reread(n, tree.Map) {
			return shape.Untyped // its method may know a short form
		}
		if n.Is(tree.Faulty) {
			return nil
		}
	}
	return s
}

var emptyKinds = map[shape.Kind]tree.Kind{shape.List: tree.List, shape.Object: tree.Map, shape.String: tree.String}

// emptyForNil makes a null empty where a Go slice or map is wanted, since encoding/json
// writes a nil one so. A key with nothing after it is no such null: it may be cut off.
func (a *Aligner) emptyForNil(n *tree.Node, s *shape.Shape) {
	if s.Type == nil || s.Via.IsMethod() || s.Type.Kind() != reflect.Slice && s.Type.Kind() != reflect.Map {
		return
	}
	a.Log.Repair(diag.Coercion, n.Span)
	n.Kind, n.Style, n.Text = emptyKinds[s.Kind], tree.Plain, ""
}
