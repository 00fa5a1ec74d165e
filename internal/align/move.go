package align

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/syntax"
)

// outer returns the nearest mapping around the node being fitted, or nil.
func (a *Aligner) outer() *frame {
	for i := len(a.frames) - 1; i >= 0; i-- {
		if a.frames[i].node.Kind == syntax.Map {
			return &a.frames[i]
		}
	}
	return nil
}

// lacks returns the field that key stands for, if the mapping has not set it.
func (f *frame) lacks(key string) *shape.Field {
	if i := f.shape.Match(key); i >= 0 && f.node.Get(f.shape.Fields[i].Key) == nil {
		return &f.shape.Fields[i]
	}
	return nil
}

// isOnlyPlace reports whether the mapping around this one surely cannot take entry.
func (r *arrangement) isOnlyPlace(entry *syntax.Node) bool {
	outer := r.outer()
	return outer != nil && outer.shape.Closed() && outer.lacks(entry.Key) == nil
}

// joinText reads the written entry i, which is indented under plain text, as more
// of that text, now that its key is known to be no key.
func (r *arrangement) joinText(i int) bool {
	entry := r.written[i]
	if i == 0 || !r.shape.Closed() || r.shape.Knows(entry.Key) || i+1 < len(r.written) && r.written[i+1].Is(syntax.Overhang) {
		return false
	}
	if _, near := diag.Nearest(entry.Key, r.shape.Keys()); near || strings.Contains(entry.Key, "_") {
		return false
	}
	previous := r.written[i-1]
	line := &syntax.Node{Kind: syntax.Map, Style: syntax.Block, Span: entry.EntrySpan(), Kids: []*syntax.Node{entry}}
	text, ok := r.Reader.AsText(line)
	if !ok || previous.Style != syntax.Plain || previous.Kind != syntax.String || r.byKey[previous.Key] != previous {
		return false
	}
	r.Log.Retract(line.Span)
	r.Log.Repair(diag.ColonInText, line.Span)
	previous.Text, previous.Span.End = previous.Text+" "+text, line.Span.End
	previous.Marks |= entry.Marks & syntax.Commented
	return true
}

// lift hands the written entry i to the one mapping further out that lacks its
// key. That undoes an indentation, so nothing may stand between the two places.
func (r *arrangement) lift(i int) bool {
	entry := r.written[i]
	if i < r.lastKnown || !entry.Is(syntax.Adrift) && (entry.Is(syntax.InFlow) || !r.shape.Closed()) {
		return false
	}
	var taker *frame
	var field *shape.Field
	for j := len(r.frames) - 1; j >= 0; j-- {
		f := &r.frames[j]
		if lacking := f.lacks(entry.Key); lacking != nil {
			if taker != nil {
				return false
			}
			taker, field = f, lacking
		}
		if !f.last {
			break
		}
	}
	if taker == nil || !r.shape.Closed() && !field.Required {
		return false
	}
	r.Log.Repair(diag.MisplacedKey, entry.Head())
	r.rename(entry, field)
	taker.node.Kids = append(taker.node.Kids, entry)
	return true
}

// sink moves entry into the one field that has a place for it: a field that was
// left out or empty, or the one just above, whose indentation the entry lost.
func (r *arrangement) sink(entry *syntax.Node) bool {
	if !r.shape.Closed() || syntax.IsCommentary(entry.Key) && len(r.frames) == 0 {
		return false
	}
	field := r.fieldAround(entry)
	if field == nil {
		return false
	}
	wrapper := r.byKey[field.Key]
	switch {
	case wrapper == nil && !r.given[field.Key]:
		wrapper = &syntax.Node{Key: field.Key}
		r.keep(wrapper)
		r.Log.Repair(diag.MissingWrapper, entry.Head())
		wrapper.Become(&syntax.Node{Kind: syntax.Map, Span: entry.EntrySpan(), Marks: syntax.Supplied})
	case wrapper != nil && wrapper.Is(syntax.Supplied):
	case wrapper == nil || wrapper != r.kept[len(r.kept)-1] || entry.Is(syntax.InFlow):
		return false
	case wrapper.Kind == syntax.Null && wrapper.Text == "":
		r.Log.Repair(diag.MisplacedKey, entry.Head())
		wrapper.Become(&syntax.Node{Kind: syntax.Map, Span: entry.EntrySpan(), Marks: syntax.Supplied})
	default:
		if wrapper.Kind == syntax.List && len(wrapper.Kids) > 0 {
			wrapper = wrapper.Kids[len(wrapper.Kids)-1]
		}
		if wrapper.Kind != syntax.Map || wrapper.Style == syntax.Flow {
			return false
		}
		r.Log.Repair(diag.MisplacedKey, entry.Head())
	}
	entry.Marks &^= syntax.Adrift | syntax.Overhang
	wrapper.Kids = append(wrapper.Kids, entry)
	return true
}

// fieldAround returns the one field within which entry has a place, or nil. An open
// mapping has a place for anything, if it stands empty just above.
func (r *arrangement) fieldAround(entry *syntax.Node) (found *shape.Field) {
	for i := range r.shape.Fields {
		field := &r.shape.Fields[i]
		above := len(r.kept) > 0 && r.kept[len(r.kept)-1].Key == field.Key &&
			(r.kept[len(r.kept)-1].Kind == syntax.Null || r.kept[len(r.kept)-1].Is(syntax.Supplied))
		open := field.Shape.Kind == shape.Object && !field.Shape.Closed()
		if open && above || !open && field.Shape.Knows(entry.Key) || field.Shape.Match(entry.Key) >= 0 {
			if found != nil {
				return nil
			}
			found = field
		}
	}
	return found
}
