package align

import (
	"slices"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// An arrangement is the entries of one mapping as they are put in order.
type arrangement struct {
	*Aligner
	node      *tree.Node
	shape     *shape.Shape
	written   []*tree.Node
	kept      []*tree.Node
	index     entryIndex      // of those kept
	given     map[string]bool // the fields that some written entry is; see survey
	lastKnown int             // the index of the last written entry that is a field; likewise
	suggested []string        // the keys that hints have offered
}

// arrange gives every entry of n the key that s knows it by, once, or moves it,
// sets it aside or refuses it. It returns the keys that it offered in hints.
func (a *Aligner) arrange(n *tree.Node, s *shape.Shape) []string {
	r := arrangement{Aligner: a, node: n, shape: s, written: n.Kids, kept: make([]*tree.Node, 0, len(n.Kids))}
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

// survey finds out which fields are written, and where. Only an entry that is none needs that.
func (r *arrangement) survey() {
	r.given, r.lastKnown = map[string]bool{}, -1
	for i, entry := range r.written {
		if field := r.match(entry.Key); field >= 0 {
			r.given[r.shape.Fields[field].Key], r.lastKnown = true, i
		}
	}
}

func (r *arrangement) match(key string) int {
	if r.Verbatim {
		return r.shape.Exact(key)
	}
	return r.shape.Match(key)
}

func (a *Aligner) rename(entry *tree.Node, field *shape.Field) {
	switch {
	case entry.Key == field.Key:
	case shape.Fold(entry.Key) == shape.Fold(field.Key):
		a.Log.Repair(diag.KeySpelling, entry.Head())
	default:
		a.Log.Repair(diag.Alias, entry.Head())
	}
	entry.Key = field.Key
}

func (r *arrangement) keepField(entry *tree.Node) {
	if outer := r.outer(); entry.Is(tree.MayBeOuter) && outer != nil && outer.lacks(entry.Key) != nil {
		r.refusePlace(entry)
	}
	r.keep(entry)
}

// placeOther deals with the written entry i, whose key is not that of a field.
func (r *arrangement) placeOther(i int, entry *tree.Node) {
	if r.given == nil {
		r.survey()
	}
	if r.isIgnored(entry.Key) {
		entry.SetAside(diag.IgnoredKey, r.Log)
		return
	}
	if entry.Is(tree.MayBeText) && r.joinText(i) {
		return
	}
	if !r.Verbatim && (r.lift(i) || r.sink(entry)) {
		return
	}
	switch {
	case entry.Is(tree.MayBeText):
		r.refusePlace(entry)
	case r.shape.Closed() && r.mayIgnore(entry):
		entry.SetAside(diag.IgnoredKey, r.Log)
	case r.shape.Closed():
		r.refuseUnknown(entry)
	case entry.Is(tree.MayBeOuter) && !r.isOnlyPlace(entry):
		r.refusePlace(entry)
	default:
		r.keep(entry)
	}
}

func (r *arrangement) isIgnored(key string) bool {
	return slices.ContainsFunc(r.shape.Ignored, func(ignored string) bool { return shape.Fold(ignored) == shape.Fold(key) })
}

// mayIgnore reports whether the caller lets an unknown key be set aside. In a mapping
// with no known key it may hold all the data, so it never is there.
func (r *arrangement) mayIgnore(entry *tree.Node) bool {
	mayHoldAll := r.lastKnown < 0 && len(r.shape.Fields) > 0
	return r.IgnoreUnknown && !r.shape.NeverIgnores && !entry.Is(tree.MayBeOuter) && !mayHoldAll
}

// keptAs returns the entry that was kept under key, or nil.
func (r *arrangement) keptAs(key string) *tree.Node { return r.index.find(r.kept, key) }

// latest returns the entry that was kept last, or nil.
func (r *arrangement) latest() *tree.Node {
	if len(r.kept) == 0 {
		return nil
	}
	return r.kept[len(r.kept)-1]
}

// keep adds entry to the mapping, unless its key is there already.
func (r *arrangement) keep(entry *tree.Node) {
	entry.Marks &^= tree.MayBeOuter | tree.MayBeText
	switch twin := r.keptAs(entry.Key); {
	case twin == nil:
		r.kept = append(r.kept, entry)
	case entry.Is(tree.Resumed) && twin == r.latest() && twin.Kind == tree.List:
		twin.Kids = append(twin.Kids, entry.Kids...)
	case entry.Is(tree.Resumed):
		r.refuseAt(entry.Key, strayItem(entry.Head()))
	case !r.Verbatim && twin.Text == entry.Text && tree.Equal(twin, entry):
		entry.SetAside(diag.RepeatedKey, r.Log)
	case !twin.Is(tree.Faulty):
		problem := diag.Problemf(diag.DuplicateKey, entry.Head(),
			"the key %s is given twice, here and", diag.Quote(entry.Key))
		r.refuseAt(entry.Key, problem.Beside(twin.Head()))
		twin.Marks |= tree.Faulty
	}
}

func (r *arrangement) refusePlace(entry *tree.Node) {
	problem := diag.Problemf(diag.AmbiguousPlace, entry.Head(),
		"the key %s could belong in more than one place", diag.Quote(entry.Key))
	r.refuseAt(entry.Key, problem)
	entry.Marks |= tree.Faulty
	r.node.Marks |= tree.Faulty
}

func (r *arrangement) refuseUnknown(entry *tree.Node) {
	problem := diag.Problemf(diag.UnknownKey, entry.Head(), "the key %s is not known here", diag.Quote(entry.Key))
	if !r.Log.Full() {
		keys := r.shape.Keys()
		problem.WithHint(diag.Suggest(entry.Key, keys))
		if nearest, ok := diag.Nearest(entry.Key, keys); ok {
			r.suggested = append(r.suggested, nearest)
			r.node.Marks |= tree.Faulty
		}
	}
	r.refuseAt(entry.Key, problem)
}
