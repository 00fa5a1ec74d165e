package align

import (
	"slices"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// An arrangement is the entries of one mapping as they are put in order.
type arrangement struct {
	*Aligner
	frame     // the mapping, with the entries that were kept so far
	written   []*tree.Node
	given     map[string]bool // the fields that some written entry is; see survey
	lastKnown int             // the index of the last written entry that is a field; likewise
	suggested []string        // the keys that hints have offered
}

// arrange gives every entry of n the key that s knows it by, once, or moves it,
// sets it aside or refuses it. It returns the keys that it offered in hints.
func (a *Aligner) arrange(n *tree.Node, s *shape.Shape) []string {
	r := arrangement{Aligner: a, frame: frame{node: n, shape: s}, written: n.Kids}
	n.Kids = make([]*tree.Node, 0, len(n.Kids))
	for i, entry := range r.written {
		field := r.match(entry.Key)
		if field < 0 {
			r.placeOther(i, entry)
			continue
		}
		r.rename(entry, &s.Fields[field])
		if outer := r.outer(); entry.Is(tree.MayBeOuter) && outer != nil && outer.lacks(entry.Key) != nil {
			r.refusePlace(entry)
		}
		r.keep(entry)
	}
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

// placeOther deals with the written entry i, whose key is not that of a field.
func (r *arrangement) placeOther(i int, entry *tree.Node) {
	if r.given == nil {
		r.survey()
	}
	isKey := func(other string) bool { return shape.Fold(other) == shape.Fold(entry.Key) }
	switch {
	case slices.ContainsFunc(r.shape.Ignored, isKey):
		entry.SetAside(diag.IgnoredKey, r.Log)
	case r.joinText(i), r.lift(i), r.sink(entry):
	case entry.Is(tree.MayBeText):
		r.refusePlace(entry)
	case r.shape.Closed() && r.mayIgnore(entry):
		entry.SetAside(diag.IgnoredKey, r.Log)
	case r.shape.Closed():
		r.refuseUnknown(entry)
	case entry.Is(tree.MayBeOuter) && r.outerMayTake(entry):
		r.refusePlace(entry)
	default:
		r.keep(entry)
	}
}

// outerMayTake reports whether the mapping around this one could take entry.
func (r *arrangement) outerMayTake(entry *tree.Node) bool {
	outer := r.outer()
	return outer == nil || !outer.shape.Closed() || outer.lacks(entry.Key) != nil
}

// mayIgnore reports whether the caller lets an unknown key be set aside. In a mapping
// with no known key it may hold all the data, so it never is there.
func (r *arrangement) mayIgnore(entry *tree.Node) bool {
	mayHoldAll := r.lastKnown < 0 && len(r.shape.Fields) > 0
	return r.IgnoreUnknown && !r.shape.NeverIgnores && !entry.Is(tree.MayBeOuter) && !mayHoldAll
}

// latest returns the entry that was kept last, or nil.
func (r *arrangement) latest() *tree.Node {
	if len(r.node.Kids) == 0 {
		return nil
	}
	return r.node.Kids[len(r.node.Kids)-1]
}

// keep adds entry to the mapping, unless its key is there already.
func (r *arrangement) keep(entry *tree.Node) {
	entry.Marks &^= tree.MayBeOuter | tree.MayBeText
	switch twin := r.get(entry.Key); {
	case twin == nil:
		r.node.Kids = append(r.node.Kids, entry)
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

// joinText reads the written entry i, if it is indented under plain text, as more
// of that text, now that its key is known to be no key.
func (r *arrangement) joinText(i int) bool {
	entry := r.written[i]
	moreBelow := i+1 < len(r.written) && r.written[i+1].Is(tree.MayBeText)
	if !entry.Is(tree.MayBeText) || i == 0 || moreBelow {
		return false
	}
	previous := r.written[i-1]
	isShort := entry.IsScalar() && !prose.IsPhrase(entry.Text) // as a value is, and unlike the rest of a sentence
	if isShort || r.mayBeKey(entry.Key, previous.Key) || !previous.IsPlainText() || r.get(previous.Key) != previous {
		return false
	}
	line := &tree.Node{Kind: tree.Map, Style: tree.Block, Span: entry.EntrySpan(), Kids: []*tree.Node{entry}}
	text, ok := r.Reader.AsText(line)
	if ok {
		r.Log.Retract(line.Span)
		r.Log.Repair(diag.ColonInText, line.Span)
		previous.Text, previous.Span.End = previous.Text+" "+text, line.Span.End
		previous.Marks |= entry.Marks & tree.Commented
	}
	return ok
}

// mayBeKey reports whether words before a colon may be meant as a key like the one above, if a wrong one.
func (r *arrangement) mayBeKey(words, above string) bool {
	if !r.shape.Closed() || r.shape.Knows(words) || prose.IsKeyLike(words, above) || !r.Reader.Spend(len(r.shape.Fields)) {
		return true
	}
	_, misspelt := diag.Nearest(words, r.shape.Keys())
	return misspelt
}

// lift hands the written entry i to the one mapping further out that lacks its
// key. That undoes an indentation, so nothing may stand between the two places.
func (r *arrangement) lift(i int) bool {
	entry := r.written[i]
	misplaced := entry.Is(tree.MayBeOuter) || r.shape.Closed() && !entry.Is(tree.InFlow)
	if r.Verbatim || !misplaced || i < r.lastKnown {
		return false
	}
	taker, field := r.takerOf(entry.Key)
	if taker == nil || !r.shape.Closed() && !field.Required {
		return false
	}
	r.Log.Repair(diag.MisplacedKey, entry.Head())
	r.rename(entry, field)
	taker.Kids = append(taker.Kids, entry)
	return true
}

// takerOf returns the mapping that lacks key, among those around the node being
// fitted that a next line could add to. It is nil unless there is just one.
func (a *Aligner) takerOf(key string) (taker *tree.Node, field *shape.Field) {
	for i := len(a.frames) - 1; i >= 0; i-- {
		f := &a.frames[i]
		if lacking := f.lacks(key); lacking != nil {
			if taker != nil {
				return nil, nil
			}
			taker, field = f.node, lacking
		}
		if !f.last {
			break
		}
	}
	return taker, field
}

// sink moves entry into the one field that has a place for it: a field that was
// left out or empty, or the one just above, whose indentation the entry lost.
func (r *arrangement) sink(entry *tree.Node) bool {
	atTop := len(r.frames) == 0
	if r.Verbatim || !r.shape.Closed() || atTop && prose.IsCommentary(entry.Key) {
		return false
	}
	holder := r.holderOf(entry)
	if holder < 0 {
		return false
	}
	wrapper := r.wrapperFor(entry, r.shape.Fields[holder].Key)
	if wrapper == nil {
		return false
	}
	entry.Marks &^= tree.MayBeOuter | tree.MayBeText
	wrapper.Kids = append(wrapper.Kids, entry)
	return true
}

// wrapperFor returns the mapping under key that entry is to join, and logs that
// repair. It supplies the mapping if need be, and is nil if entry cannot move there.
func (r *arrangement) wrapperFor(entry *tree.Node, key string) *tree.Node {
	wrapper := r.get(key)
	supplied := tree.Node{Kind: tree.Map, Span: entry.EntrySpan(), Marks: tree.Supplied}
	switch {
	case wrapper == nil && !r.given[key]:
		wrapper = supplied.Under(key)
		r.keep(wrapper)
		r.Log.Repair(diag.MissingWrapper, entry.Head())
		return wrapper
	case wrapper != nil && wrapper.Is(tree.Supplied): // for an earlier entry, whose repair covers this one
		return wrapper
	case wrapper == nil, wrapper != r.latest(), entry.Is(tree.InFlow): // lost indentation does not explain it
		return nil
	case wrapper.IsUnwritten():
		wrapper.Become(&supplied)
	case wrapper.Kind == tree.List && len(wrapper.Kids) > 0:
		wrapper = wrapper.Kids[len(wrapper.Kids)-1]
	}
	if wrapper.Kind != tree.Map || wrapper.Style == tree.Flow {
		return nil
	}
	r.Log.Repair(diag.MisplacedKey, entry.Head())
	return wrapper
}

// holderOf returns the index of the one field within which entry has a place, or -1. An
// open mapping has a place for anything, if it stands empty just above.
func (r *arrangement) holderOf(entry *tree.Node) int {
	holder, held := r.shape.Holder(entry.Key)
	if above := r.latest(); above != nil && (above.Kind == tree.Null || above.Is(tree.Supplied)) {
		i := r.shape.Exact(above.Key)
		if want := r.shape.Fields[i].Shape; want.Kind == shape.Object && !want.Closed() {
			if held && holder != i {
				return -1
			}
			return i
		}
	}
	return holder
}
