package stream

import (
	"slices"
	"sort"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/pipeline"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A cut is a settled stretch of the reply that is no longer read.
type cut struct {
	diag.Span
	held content
}

// The content of a cut is what it takes out of a reading.
type content interface {
	// restore puts that back into r. It reports false if r has no place for it, since
	// later text has changed how the reply is read.
	restore(r *reading, at diag.Span) bool
}

// A window is a reply less its cuts, which are in order and apart.
type window []cut

// A reading is the draft of a window, with its cuts restored and its spans in the reply.
type reading struct {
	pipeline.Draft
	reply string    // as far as it was read
	end   int       // of that
	stale []cut     // those that could not be restored
	ended []cut     // those within a value that has ended since
	open  *openText // nil if there is none
}

// read reads what the window shows of the reply.
func (w window) read(reply string, draft func(string) pipeline.Draft) reading {
	r := reading{Draft: draft(w.text(reply, diag.Span{End: len(reply)})), reply: reply, end: len(reply)}
	if len(w) == 0 {
		return r
	}
	places := w.places()
	if r.Root != nil {
		r.Root.Walk(func(n *tree.Node) { n.Span, n.KeySpan = places.move(n.Span), places.move(n.KeySpan) })
	}
	r.Open = places.move(r.Open)
	for i, span := range r.Prose {
		r.Prose[i] = places.move(span)
	}
	for _, c := range w {
		if !c.held.restore(&r, c.Span) {
			r.stale = append(r.stale, c)
		}
	}
	return r
}

// within returns the cuts that start in the span.
func (w window) within(span diag.Span) window {
	from := func(pos int) int { return sort.Search(len(w), func(i int) bool { return w[i].Start >= pos }) }
	return w[from(span.Start):from(max(span.Start, span.End))]
}

// size returns how many bytes of the span the window shows.
func (w window) size(span diag.Span) int {
	size := span.End - span.Start
	for _, c := range w.within(span) {
		size -= c.End - c.Start
	}
	return size
}

// text returns what the window shows of a span of the reply.
func (w window) text(reply string, span diag.Span) string {
	cuts := w.within(span)
	if len(cuts) == 0 {
		return reply[span.Start:span.End]
	}
	var b strings.Builder
	b.Grow(w.size(span))
	for _, c := range cuts {
		b.WriteString(reply[span.Start:c.Start])
		span.Start = c.End
	}
	b.WriteString(reply[span.Start:span.End])
	return b.String()
}

// with returns the window that has c in place of the cuts within it.
func (w window) with(c cut) window {
	before := w.within(diag.Span{End: c.Start})
	return slices.Concat(before, window{c}, w[len(before)+len(w.within(c.Span)):])
}

// without returns the window that shows what these cuts left out.
func (w window) without(cuts []cut) window {
	undone := func(c cut) bool { return len(window(cuts).within(c.Span)) > 0 }
	return slices.DeleteFunc(slices.Clone(w), undone)
}

// places has, for each cut, its offset in the window and how much is left out up to its end.
type places []struct{ at, hidden int }

func (w window) places() places {
	p, hidden := make(places, len(w)), 0
	for i, c := range w {
		p[i].at = c.Start - hidden
		hidden += c.End - c.Start
		p[i].hidden = hidden
	}
	return p
}

// move returns the place in the reply of a span of the window. A cut at its edge is not in it.
func (p places) move(span diag.Span) diag.Span {
	hiddenBefore := func(pos int) int {
		if i := sort.Search(len(p), func(i int) bool { return p[i].at >= pos }); i > 0 {
			return p[i-1].hidden
		}
		return 0
	}
	if span.End <= 0 {
		return span
	}
	start := span.Start + hiddenBefore(span.Start+1)
	return diag.Span{Start: start, End: max(start, span.End+hiddenBefore(span.End))}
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
