package stream

import (
	"slices"
	"sort"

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
