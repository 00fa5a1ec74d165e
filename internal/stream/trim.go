package stream

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
)

const (
	leastSaving = 64 // bytes for which a cut is worth trying
	mostTries   = 12 // in one round
)

// trim cuts the settled parts out of the window. It knows no syntax: it tries a cut, and
// keeps that if the reader finds the same with it as without it.
func (f *Follower) trim(text string) {
	var refused []diag.Span
	cuts := f.last.propose()
	for range mostTries {
		i := slices.IndexFunc(cuts, func(c cut) bool { return !slices.Contains(refused, c.Span) })
		if i < 0 {
			return
		}
		r, stale := f.last.window.with(cuts[i]).try(text, f.charged)
		if stale == nil && r.same(f.last.Root, r.Root) && slices.Equal(f.last.Prose, r.Prose) {
			f.last, cuts = r, r.propose()
		} else {
			refused = append(refused, cuts[i].Span)
		}
	}
}

// isCrowded reports whether the window is so large that cuts are tried which may change how
// later text is read.
func (r *reading) isCrowded() bool { return r.size > smallWindow/4 }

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
	const usualDepth = 8
	cuts := append(r.cutsIn(r.Root, make(diag.Path, 0, usualDepth)), r.asides()...)
	cuts = slices.DeleteFunc(cuts, func(c cut) bool { return !r.window.wants(c.Span) })
	slices.SortStableFunc(cuts, func(a, b cut) int { return r.window.saving(b.Span) - r.window.saving(a.Span) })
	return cuts
}

// cutsIn proposes the cuts within n, which is at the path. A cut keeps a copy of that.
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
		cuts = append(cuts, r.cutsIn(kid, append(path, step))...)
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
	inLongEscape := strings.Contains(r.reply[max(0, pos-len(`\U0000000`)):pos], `\U`)
	return startsEscape || !strings.Contains(before[1:], `\`) && !inLongEscape
}
