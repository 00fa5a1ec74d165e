package align

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// outer returns the nearest mapping around the node being fitted, or nil.
func (a *Aligner) outer() *frame {
	for i := len(a.frames) - 1; i >= 0; i-- {
		if a.frames[i].node.Kind == tree.Map {
			return &a.frames[i]
		}
	}
	return nil
}

// lacks returns the field that key stands for, if the mapping has not set it.
func (f *frame) lacks(key string) *shape.Field {
	if i := f.shape.Match(key); i >= 0 && !f.has(f.shape.Fields[i].Key) {
		return &f.shape.Fields[i]
	}
	return nil
}

// has reports whether the mapping has the key.
func (f *frame) has(key string) bool { return f.index.find(f.node.Kids, key) != nil }

// isOnlyPlace reports whether the mapping around this one surely cannot take entry.
func (r *arrangement) isOnlyPlace(entry *tree.Node) bool {
	outer := r.outer()
	return outer != nil && outer.shape.Closed() && outer.lacks(entry.Key) == nil
}

// joinText reads the written entry i, which is indented under plain text, as more
// of that text, now that its key is known to be no key.
func (r *arrangement) joinText(i int) bool {
	entry := r.written[i]
	moreBelow := i+1 < len(r.written) && r.written[i+1].Is(tree.MayBeText)
	isShort := entry.IsScalar() && !prose.IsPhrase(entry.Text) // as a value is, and unlike the rest of a sentence
	if i == 0 || moreBelow || isShort || r.mayBeKey(entry.Key, r.written[i-1].Key) {
		return false
	}
	previous := r.written[i-1]
	if previous.Style != tree.Plain || previous.Kind != tree.String || r.keptAs(previous.Key) != previous {
		return false
	}
	line := &tree.Node{Kind: tree.Map, Style: tree.Block, Span: entry.EntrySpan(), Kids: []*tree.Node{entry}}
	text, ok := r.Reader.AsText(line)
	if !ok {
		return false
	}
	r.Log.Retract(line.Span)
	r.Log.Repair(diag.ColonInText, line.Span)
	previous.Text, previous.Span.End = previous.Text+" "+text, line.Span.End
	previous.Marks |= entry.Marks & tree.Commented
	return true
}

// mayBeKey reports whether words before a colon may be meant as a key like the one above, if a wrong one.
func (r *arrangement) mayBeKey(words, above string) bool {
	sameCase := !prose.StartsUpper(words) || prose.StartsUpper(above)
	sameSpacing := !strings.Contains(words, " ") || strings.Contains(above, " ")
	if !r.shape.Closed() || r.shape.Knows(words) || sameCase && sameSpacing || strings.Contains(words, "_") {
		return true
	}
	if !r.Reader.Spend(len(r.shape.Fields)) {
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
	if !misplaced || i < r.lastKnown {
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
	if !r.shape.Closed() || atTop && prose.IsCommentary(entry.Key) {
		return false
	}
	field := r.fieldAround(entry)
	if field == nil {
		return false
	}
	wrapper := r.wrapperFor(entry, field)
	if wrapper == nil {
		return false
	}
	entry.Marks &^= tree.MayBeOuter | tree.MayBeText
	wrapper.Kids = append(wrapper.Kids, entry)
	return true
}

// wrapperFor returns the mapping under field that entry is to join, and logs that
// repair. It supplies the mapping if need be, and is nil if entry cannot move there.
func (r *arrangement) wrapperFor(entry *tree.Node, field *shape.Field) *tree.Node {
	wrapper := r.keptAs(field.Key)
	supplied := tree.Node{Kind: tree.Map, Span: entry.EntrySpan(), Marks: tree.Supplied}
	switch {
	case wrapper == nil && !r.given[field.Key]:
		wrapper = &tree.Node{Key: field.Key}
		wrapper.Become(&supplied)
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

// fieldAround returns the one field within which entry has a place, or nil. An open
// mapping has a place for anything, if it stands empty just above.
func (r *arrangement) fieldAround(entry *tree.Node) *shape.Field {
	holder, held := r.shape.Holder(entry.Key)
	if above := r.latest(); above != nil && (above.Kind == tree.Null || above.Is(tree.Supplied)) {
		i := r.shape.Exact(above.Key)
		if want := r.shape.Fields[i].Shape; want.Kind == shape.Object && !want.Closed() {
			if held && holder != i {
				return nil
			}
			holder = i
		}
	}
	if holder < 0 {
		return nil
	}
	return &r.shape.Fields[holder]
}
