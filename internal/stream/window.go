package stream

import (
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/pipeline"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A cut is a settled stretch of the reply that is no longer read.
type cut struct {
	diag.Span
	held content
}

// The content of a cut is what it takes out of a reading: a run, a middle or an aside.
type content interface {
	// restore puts that back into r. It reports false if r has no place for it, since
	// later text has changed how the reply is read.
	restore(r *reading, at diag.Span) bool
}

// A window is a reply less its cuts, which are in order and apart.
type window []cut

// within returns the cuts that start in the span.
func (w window) within(span diag.Span) window {
	from := func(pos int) int { return sort.Search(len(w), func(i int) bool { return w[i].Start >= pos }) }
	return w[from(span.Start):from(max(span.Start, span.End))]
}

// saving returns how many bytes of the span the window shows, and so a cut there would save.
func (w window) saving(span diag.Span) int {
	size := span.End - span.Start
	for _, c := range w.within(span) {
		size -= c.End - c.Start
	}
	return size
}

// with returns the window that has c in place of the cuts within it.
func (w window) with(c cut) window {
	before := w.within(diag.Span{End: c.Start})
	return slices.Concat(before, window{c}, w[len(before)+len(w.within(c.Span)):])
}

// without returns the window that shows what these cuts left out.
func (w window) without(cuts window) window {
	return slices.DeleteFunc(slices.Clone(w), func(c cut) bool { return len(cuts.within(c.Span)) > 0 })
}

// A reading is the draft of a window, with its cuts restored and its spans in the reply.
type reading struct {
	pipeline.Draft
	reply  string // as far as it was read
	window window
	size   int    // of what that shows
	ended  window // the cuts within a value that has ended since they were made

	// A string that was still being written when its middle was cut out has, in its
	// node, only what the window shows.

	open     *tree.Node
	openText *longText
}

// read reads what the window shows of the reply, and undoes the cuts that no longer hold.
func (w window) read(reply string, draft func(string) pipeline.Draft) *reading {
	r, stale := w.try(reply, draft)
	if stale != nil {
		return w.without(stale).read(reply, draft)
	}
	return r
}

// try reads what the window shows of the reply. It also returns the cuts that it could not restore.
func (w window) try(reply string, draft func(string) pipeline.Draft) (r *reading, stale window) {
	spans := make([]diag.Span, len(w))
	for i, c := range w {
		spans[i] = c.Span
	}
	shown, omissions := diag.Omit(reply, spans)
	r = &reading{Draft: draft(shown), reply: reply, window: w, size: len(shown)}
	r.Restore(omissions)
	for _, c := range w {
		if !c.held.restore(r, c.Span) {
			stale = append(stale, c)
		}
	}
	return r, stale
}

// find returns the node at the path, or nil.
func (r *reading) find(path diag.Path) *tree.Node {
	n := r.Root
	for _, step := range path {
		switch {
		case step.Index < 0:
			n = n.Get(step.Key)
		case n != nil && n.Kind == tree.List && step.Index < Len(n):
			n = Kid(n, step.Index)
		default:
			return nil
		}
	}
	return n
}

// hasEnded reports whether the text that was read has gone well past n.
func (r *reading) hasEnded(n *tree.Node) bool { return len(r.reply)-n.Span.End > keptTail }

// isOpenIn reports whether the open string is within the span.
func (r *reading) isOpenIn(span diag.Span) bool { return r.open != nil && span.Contains(r.open.Span) }

// isCrowded reports whether the window is so large that cuts are tried which may change how
// later text is read.
func (r *reading) isCrowded() bool { return r.size > smallWindow/4 }

// leastSaving is the bytes for which a cut is worth trying.
const leastSaving = 64

// wants reports whether a cut at the span saves enough, and splits no other.
func (w window) wants(span diag.Span) bool {
	splits := func(pos int) bool {
		before := w.within(diag.Span{End: pos})
		return len(before) > 0 && before[len(before)-1].End > pos
	}
	return w.saving(span) >= leastSaving && !splits(span.Start) && !splits(span.End)
}

// propose returns the cuts to try, with those that save most first.
func (r *reading) propose() []cut {
	cuts := append(r.cutsIn(r.Root, nil), r.asides()...)
	cuts = slices.DeleteFunc(cuts, func(c cut) bool { return !r.window.wants(c.Span) })
	slices.SortStableFunc(cuts, func(a, b cut) int { return r.window.saving(b.Span) - r.window.saving(a.Span) })
	return cuts
}

// cutsIn proposes the cuts within n, which is at the path.
func (r *reading) cutsIn(n *tree.Node, path diag.Path) (cuts []cut) {
	switch {
	case n == nil, n.Kind == gapKind, n.Span.End-n.Span.Start < leastSaving && n.IsScalar():
		return nil
	case n.Kind == tree.String:
		return r.middleOf(n, path)
	case n.Kind == tree.List, r.isCrowded():
		cuts = append(r.runOf(n, path, 0), r.runOf(n, path, keptFirst)...)
	}
	at, run := gapIn(n)
	for i, kid := range n.Kids {
		step := diag.Step{Index: i}
		if n.Kind == tree.Map {
			step = diag.Step{Key: kid.Key, Index: -1}
		} else if i > at {
			step.Index += len(run) - 1
		}
		cuts = append(cuts, r.cutsIn(kid, append(slices.Clip(path), step))...)
	}
	return cuts
}

// inner returns the span less about so many bytes at each end. It takes in the cuts that are there.
func (r *reading) inner(span diag.Span, head, tail int) diag.Span {
	if span.End-span.Start < head+leastSaving+tail {
		return diag.Span{}
	}
	inner := diag.Span{Start: r.boundary(span.Start + head), End: r.boundary(span.End - tail)}
	if cuts := r.window.within(span); len(cuts) > 0 {
		inner.Start, inner.End = min(inner.Start, cuts[0].Start), max(inner.End, cuts[len(cuts)-1].End)
	}
	return inner
}

// boundary returns a place at or a little before pos where text is best joined to other text.
func (r *reading) boundary(pos int) int {
	const reach = 16
	for i := pos; i > pos-reach; i-- {
		if r.isBoundary(i) {
			return i
		}
	}
	for least := pos - utf8.UTFMax; pos > least && !utf8.RuneStart(r.reply[pos]); {
		pos--
	}
	return pos
}

// isBoundary reports whether pos is between two characters, and in no indentation or escape.
func (r *reading) isBoundary(pos int) bool {
	before, next := r.reply[max(0, pos-len(`\u0000`)):pos], r.reply[pos]
	if before == "" || before[len(before)-1] <= ' ' || !utf8.RuneStart(next) {
		return false
	}
	startsEscape := next == '\\' && !strings.HasSuffix(before, `\`) && !strings.HasPrefix(before, `\ud8`)
	return startsEscape || !strings.Contains(before[1:], `\`)
}
