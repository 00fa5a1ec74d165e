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
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/lex"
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

	draft func(text string) pipeline.Draft
	last  *reading // of the latest step

	next    int // the offset of the next step
	spent   int // the bytes that all steps have read
	trimAt  int // the size of the window at which to trim it
	view    *tree.Node
	viewEnd int // of the text that view was made from
}

// Follow returns a Follower that reads with draft.
func Follow(draft func(text string) pipeline.Draft) *Follower {
	return &Follower{draft: draft, last: new(reading), next: shortestStep, trimAt: 2 * leastGrowth}
}

// Advance takes the steps that are due in the reply, which only ever gets longer.
func (f *Follower) Advance(reply string) {
	for f.next <= len(reply) {
		if text := readable(reply[:f.next]); len(text) >= len(f.last.reply) {
			f.step(text)
		}
		f.next = max(f.next+min(max(f.last.size/16, shortestStep), longestStep), f.spent/readsPerByte)
	}
}

func (f *Follower) step(text string) {
	f.last = f.last.window.read(text, f.charged)
	if ended := f.last.ended; ended != nil { // its end can change how a value is read, so it is read whole once
		f.last = f.last.window.without(ended).read(text, f.charged)
	}
	f.Prose.release(text, f.last.Prose, heldFrom)
	f.Items.announce(f.last)
	if f.last.size >= f.trimAt {
		f.trim(text)
		f.trimAt = f.last.size + max(leastGrowth, f.last.size/4)
	}
}

// charged is draft for a step, which counts what it reads.
func (f *Follower) charged(text string) pipeline.Draft {
	f.spent += len(text)
	return f.draft(text)
}

// Finish settles the events, given the draft of the whole reply and whether that decodes.
func (f *Follower) Finish(reply string, whole pipeline.Draft, decodes bool) {
	f.Advance(reply)
	if !decodes {
		f.Prose.release(reply, whole.Prose, markupFrom)
		f.show(&reading{Draft: whole, reply: reply})
		return
	}
	f.Prose.release(reply, whole.Prose, nothingHeld)
	f.Items.settle(whole.Root)
	var all Prose
	all.release(reply, whole.Prose, nothingHeld)
	f.view, f.viewEnd = withProse(whole.Root, whole.ProseKey, &all), len(reply)
}

// readable returns the text without a last character, escape, tag or fence of which only
// a part has arrived, and which the reader would take for something else.
func readable(text string) string {
	for i := max(0, len(text)-utf8.UTFMax); i < len(text); i++ {
		if !utf8.FullRuneInString(text[i:]) {
			text = text[:i]
		}
	}
	from := max(0, len(text)-longestOpener)
	end := text[from:]
	return text[:from+min(halfEscape(end), halfTag(end), halfFence(end))]
}

// halfEscape returns where text ends in a \u escape that lacks digits or the second half
// of its pair, or else its length.
func halfEscape(text string) int {
	const length = len(`\u0000`)
	end := len(text)
	if i := strings.LastIndexByte(text, '\\'); i >= 0 && end-i < length && (i == end-1 || text[i+1] == 'u') {
		end = len(strings.TrimRight(text[:i], `\`))
	}
	if last := strings.ToLower(text[max(0, end-length):end]); lex.HasAnyPrefix(last, `\ud8`, `\ud9`, `\uda`, `\udb`) {
		end = max(0, end-length)
	}
	return end
}

// halfTag returns where text ends in what may be the start of a tag or token, or else its length.
func halfTag(text string) int {
	if i := strings.LastIndexByte(text, '<'); i >= 0 && !strings.ContainsAny(text[i:], "> \n\"',)}]") {
		return i
	}
	return len(text)
}

// halfFence returns where text ends in a line that is the start of a fence, or else its length.
func halfFence(text string) int {
	line := text[strings.LastIndexByte(text, '\n')+1:]
	if line == "`" || line == "``" {
		return len(text) - len(line)
	}
	return len(text)
}
