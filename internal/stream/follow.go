// Package stream follows a reply while it is being written.
//
// It has no parser. It has the decoder read the reply again and again, and keeps that
// cheap by cutting out what is settled: finished items, the middle of a long string,
// prose and reasoning. What is left is a window of a few hundred bytes, and what was
// cut out is put back into each tree that is read from that.
//
// The window is read in steps, at offsets that depend on the text alone. Cuts and events
// come only from steps, so they are the same however the reply is split into chunks.
package stream

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/pipeline"
	"github.com/agentdecode/agentdecode/internal/tree"
)

const (
	shortestStep, longestStep = 4, 32 // bytes

	// readsPerByte bounds how much is read in all steps, for each byte of the reply. Where
	// cuts do not keep the window small enough for that, the steps get longer.
	readsPerByte = 128

	smallWindow = longestStep * readsPerByte
	leastGrowth = 192 // of the window, between two rounds of trimming
)

// A Follower follows one reply.
type Follower struct {
	Items Items
	Prose Prose

	draft  func(text string) pipeline.Draft
	window window
	last   reading // of the latest step

	next    int // the offset of the next step
	spent   int // the bytes that all steps have read
	trimAt  int // the size of the window at which to trim it
	view    *tree.Node
	viewEnd int // of the text that view was made from
}

// Follow returns a Follower that reads with draft.
func Follow(draft func(text string) pipeline.Draft) *Follower {
	return &Follower{draft: draft, next: shortestStep, trimAt: 2 * leastGrowth}
}

// Advance takes the steps that are due in the reply, which only ever gets longer.
func (f *Follower) Advance(reply string) {
	for f.next <= len(reply) {
		text := readable(reply[:f.next])
		f.step(text)
		size := f.window.size(diag.Span{End: len(text)})
		f.next = max(f.next+min(max(size/16, shortestStep), longestStep), f.spent/readsPerByte)
	}
}

func (f *Follower) step(text string) {
	if len(text) < f.last.end {
		return
	}
	f.last = f.read(f.window, text)
	for len(f.last.toUndo()) > 0 {
		f.window = f.window.without(f.last.toUndo())
		f.last = f.read(f.window, text)
	}
	f.Prose.release(text, f.last.Prose, heldFrom)
	f.Items.announce(&f.last, text)
	whole := diag.Span{End: len(text)}
	if f.window.size(whole) >= f.trimAt {
		f.trim(text)
		size := f.window.size(whole)
		f.trimAt = size + max(leastGrowth, size/4)
	}
}

// toUndo returns the cuts that no longer hold, or else those within a value that has ended.
// Its end can change how its middle is read, so it is read whole once.
func (r *reading) toUndo() []cut {
	if len(r.stale) > 0 {
		return r.stale
	}
	return r.ended
}

func (f *Follower) read(w window, text string) reading {
	f.spent += w.size(diag.Span{End: len(text)})
	return w.read(text, f.draft)
}

// View returns the data of the reply so far, or nil. The tree may have gaps, and never changes.
func (f *Follower) View(reply string) *tree.Node {
	f.Advance(reply)
	r, text := f.last, readable(reply)
	if f.isWorthReading(text) {
		w := f.window
		for r = w.read(text, f.draft); len(r.stale) > 0; r = w.read(text, f.draft) {
			w = w.without(r.stale)
		}
	}
	// Half of a keyword can leave the reader with no data, until the rest of it comes.
	flickers := r.Root == nil && r.Broken && f.view != nil && r.ProseKey == "" && r.end < f.viewEnd+longestOpener
	if r.end > f.viewEnd && !flickers {
		f.show(&r)
	}
	return f.view
}

// isWorthReading reports whether the view should be made from this text, which ends between
// two steps. So the last view is whole, but the middle of a long string waits for the next step.
func (f *Follower) isWorthReading(text string) bool {
	if len(text) <= max(f.last.end, f.viewEnd) || f.window.size(diag.Span{End: len(text)}) > smallWindow {
		return false
	}
	open := f.last.open
	if open == nil || open.node.Span.End != f.last.end || !f.last.Broken {
		return true
	}
	enclosed := open.node.Is(tree.InFlow) || open.node.Style == tree.Raw
	return !enclosed || strings.ContainsAny(text[f.last.end:], ">}])")
}

// Finish settles the events, given the draft of the whole reply and whether that decodes.
func (f *Follower) Finish(reply string, whole pipeline.Draft, decodes bool) {
	f.Advance(reply)
	if !decodes {
		f.Prose.release(reply, whole.Prose, markupFrom)
		f.show(&reading{Draft: whole, end: len(reply)})
		return
	}
	f.Prose.release(reply, whole.Prose, nothingHeld)
	f.Items.settle(whole.Root)
	var all Prose
	all.release(reply, whole.Prose, nothingHeld)
	f.view, f.viewEnd = withProse(whole.Root, whole.ProseKey, &all), len(reply)
}
