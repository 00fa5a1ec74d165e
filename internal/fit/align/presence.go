package align

import (
	"slices"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// isAbsent reports whether an optional entry holds a nothing that s cannot take.
func (a *Aligner) isAbsent(entry *tree.Node, s *shape.Shape) bool {
	switch {
	case s.Kind == shape.Any:
		return false
	case isNull(entry, s):
		return !s.Nullable && s.Kind != shape.Null && (s.Kind != shape.String || !a.mayBeText(entry))
	case !s.IsMapping() || a.Verbatim:
		return false
	case entry.Kind == tree.String:
		return entry.Text == "" || entry.Style == tree.Plain && entry.Text == "None"
	}
	return !a.ForTool && entry.Kind == tree.Map && len(entry.Kids) == 0 && s.HasRequired()
}

// mayBeText reports whether a null may be meant as text: ~ as a path, or a comment
// as the value.
func (a *Aligner) mayBeText(null *tree.Node) bool {
	return null.Text == "~" && a.ForTool || null.Text == "" && null.Is(tree.AfterComment)
}

// refuseAllMissing refuses each of the so many required keys that n lacks, unless a
// problem already reported suggests that key.
func (a *Aligner) refuseAllMissing(n *tree.Node, s *shape.Shape, missing int, suggested []string) {
	n.Marks |= tree.Faulty
	switch {
	case n.Is(tree.HidesKey): // the text that may hold them is refused already
	case a.Log.Full():
		a.Log.Omitted += missing
	default:
		mapping := frame{node: n}
		for _, i := range s.Required() {
			if field := &s.Fields[i]; !mapping.has(field.Key) && !slices.Contains(suggested, field.Key) {
				a.refuseMissing(n, field)
			}
		}
	}
}

func (a *Aligner) refuseMissing(n *tree.Node, field *shape.Field) {
	a.refuseAt(field.Key, diag.KeyMissing(n.Head(), field.Key).WithHint("add it, with "+describe(field.Shape)))
}

// supplyDefaults gives a sound mapping the default of each key that it lacks.
func (a *Aligner) supplyDefaults(n *tree.Node, s *shape.Shape) {
	mapping := frame{node: n}
	for _, i := range s.Defaulted() {
		if n.Is(tree.Faulty) {
			return
		}
		if field := &s.Fields[i]; !mapping.has(field.Key) {
			a.supplyDefault(n, field)
		}
	}
}

// supplyDefault adds a default as it was declared, except that an empty mapping is
// fitted as if it had been written.
func (a *Aligner) supplyDefault(n *tree.Node, field *shape.Field) {
	entry, place := field.Default.Clone(), n
	if len(n.Kids) > 0 {
		place = n.Kids[0] // such as the name of a call
	}
	entry.Key, n.Kids = field.Key, append(n.Kids, entry)
	entry.Relocate(place.Span)
	if entry.Kind != tree.Map || len(entry.Kids) > 0 || a.inDefault {
		return
	}
	a.inDefault = true
	a.path.PushKey(field.Key)
	a.fit(entry, field.Shape)
	a.path.Pop()
	a.inDefault = false
	n.Marks |= entry.Marks & tree.Faulty
}
