package align

import (
	"slices"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/shape"
)

// An arrangement is the entries of one mapping as they are put in order.
type arrangement struct {
	*Aligner
	node      *syntax.Node
	shape     *shape.Shape
	written   []*syntax.Node
	kept      []*syntax.Node
	byKey     map[string]*syntax.Node
	given     map[string]bool // the fields that some written entry is
	lastKnown int             // the index of the last written entry that is a field
	suggested []string        // the keys that hints have offered
}

// arrange gives every entry of n the key that s knows it by, once, or moves it,
// sets it aside or refuses it. It returns the keys that it offered in hints.
func (a *Aligner) arrange(n *syntax.Node, s *shape.Shape) []string {
	r := arrangement{Aligner: a, node: n, shape: s, written: n.Kids, lastKnown: -1}
	r.byKey, r.given = make(map[string]*syntax.Node, len(n.Kids)), map[string]bool{}
	for i, entry := range r.written {
		if field := r.match(entry.Key); field >= 0 {
			r.lastKnown, r.given[s.Fields[field].Key] = i, true
		}
	}
	for i, entry := range r.written {
		if field := r.match(entry.Key); field >= 0 {
			r.rename(entry, &s.Fields[field])
			r.keepField(entry)
		} else {
			r.placeOther(i, entry)
		}
	}
	n.Kids = r.kept
	return r.suggested
}

func (r *arrangement) match(key string) int {
	if r.Mode == File {
		return r.shape.Exact(key)
	}
	return r.shape.Match(key)
}

func (a *Aligner) rename(entry *syntax.Node, field *shape.Field) {
	switch {
	case entry.Key == field.Key:
	case shape.Fold(entry.Key) == shape.Fold(field.Key):
		a.Log.Repair(diag.KeySpelling, entry.Head())
	default:
		a.Log.Repair(diag.Alias, entry.Head())
	}
	entry.Key = field.Key
}

func (r *arrangement) keepField(entry *syntax.Node) {
	if outer := r.outer(); entry.Is(syntax.Adrift) && outer != nil && outer.lacks(entry.Key) != nil {
		r.refusePlace(entry)
	}
	r.keep(entry)
}

// placeOther deals with the written entry i, whose key is not that of a field.
func (r *arrangement) placeOther(i int, entry *syntax.Node) {
	if r.isIgnored(entry.Key) {
		r.setAside(diag.IgnoredKey, entry)
		return
	}
	if entry.Is(syntax.Overhang) && r.joinText(i) {
		return
	}
	if r.Mode != File && (r.lift(i) || r.sink(entry)) {
		return
	}
	switch {
	case entry.Is(syntax.Overhang):
		r.refusePlace(entry)
	case r.shape.Closed():
		r.refuseUnknown(entry)
	case entry.Is(syntax.Adrift) && !r.isOnlyPlace(entry):
		r.refusePlace(entry)
	default:
		r.keep(entry)
	}
}

func (r *arrangement) isIgnored(key string) bool {
	return slices.ContainsFunc(r.shape.Ignored, func(ignored string) bool { return shape.Fold(ignored) == shape.Fold(key) })
}

// latest returns the entry that was kept last, or nil.
func (r *arrangement) latest() *syntax.Node {
	if len(r.kept) == 0 {
		return nil
	}
	return r.kept[len(r.kept)-1]
}

// keep adds entry to the mapping, unless its key is there already.
func (r *arrangement) keep(entry *syntax.Node) {
	entry.Marks &^= syntax.Adrift | syntax.Overhang
	twin, repeated := r.byKey[entry.Key]
	switch {
	case !repeated:
		r.byKey[entry.Key] = entry
		r.kept = append(r.kept, entry)
	case entry.Is(syntax.Resumed) && twin == r.latest() && twin.Kind == syntax.List:
		twin.Kids = append(twin.Kids, entry.Kids...)
	case entry.Is(syntax.Resumed):
		r.RefuseAt(entry.Key, diag.Problemf(diag.AmbiguousPlace, entry.Head(), "this item lines up with no list"))
	case r.Mode != File && twin.Text == entry.Text && syntax.Equal(twin, entry):
		r.setAside(diag.RepeatedKey, entry)
	case !twin.Is(syntax.Faulty):
		problem := diag.Problemf(diag.DuplicateKey, entry.Head(), "the key %s is given twice, here and", diag.Quote(entry.Key))
		problem.Related = twin.Head()
		r.RefuseAt(entry.Key, problem)
		twin.Marks |= syntax.Faulty
	}
}

// setAside leaves an entry out of the value, and the repairs within it out of the report.
func (a *Aligner) setAside(code diag.RepairCode, entry *syntax.Node) {
	if entry.KeySpan != (diag.Span{}) {
		a.Log.Retract(entry.EntrySpan())
	}
	a.Log.Repair(code, entry.EntrySpan())
}

func (r *arrangement) refusePlace(entry *syntax.Node) {
	problem := diag.Problemf(diag.AmbiguousPlace, entry.Head(),
		"the key %s could belong in more than one place", diag.Quote(entry.Key))
	r.RefuseAt(entry.Key, problem)
	entry.Marks |= syntax.Faulty
	r.node.Marks |= syntax.Faulty
}

func (r *arrangement) refuseUnknown(entry *syntax.Node) {
	problem := diag.Problemf(diag.UnknownKey, entry.Head(), "the key %s is not known here", diag.Quote(entry.Key))
	if !r.Log.Full() {
		keys := r.shape.Keys()
		problem = problem.WithHint(diag.Suggest(entry.Key, keys))
		if nearest, ok := diag.Nearest(entry.Key, keys); ok {
			r.suggested = append(r.suggested, nearest)
			r.node.Marks |= syntax.Faulty
		}
	}
	r.RefuseAt(entry.Key, problem)
}
