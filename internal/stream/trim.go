package stream

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// What a cut leaves for the reader, which judges each part by its two ends.
const (
	keptHead  = 24 // bytes of a string
	keptTail  = 48 // likewise
	keptFirst = 1  // kid of a collection, if it has a form of its own or is a tag
)

const (
	leastSaving = 64 // bytes for which a cut is worth trying
	mostTries   = 12 // in one round
)

// A proposal is a cut that has not been tried.
type proposal struct {
	diag.Span
	saving int
	held   func() content
}

// trim cuts the settled parts out of the window. It knows no syntax: it proposes a cut,
// and keeps that if the reader finds the same with it as without it.
func (f *Follower) trim(reply string) {
	var refused []diag.Span
	proposals := f.propose(reply)
	for tries := 0; tries < mostTries && len(proposals) > 0; {
		p := proposals[0]
		proposals = proposals[1:]
		if slices.Contains(refused, p.Span) {
			continue
		}
		tries++
		trimmed := f.window.with(cut{p.Span, p.held()})
		r := f.read(trimmed, reply)
		if len(r.stale) > 0 || !same(f.last.Root, r.Root) || !slices.Equal(f.last.Prose, r.Prose) {
			refused = append(refused, p.Span)
			continue
		}
		f.window, f.last = trimmed, f.read(trimmed, reply) // r was made to be compared; see middle.restore
		proposals = f.propose(reply)
	}
}

// A planner proposes cuts in a window, given its reading.
type planner struct {
	*reading
	window    window
	reply     string
	crowded   bool // the window is so large that cuts are tried which may change how later text is read
	path      diag.Path
	proposals []proposal
}

// propose returns the cuts to try, with those that save most first.
func (f *Follower) propose(reply string) []proposal {
	p := planner{reading: &f.last, window: f.window, reply: reply}
	p.crowded = f.window.size(diag.Span{End: len(reply)}) > smallWindow/4
	if p.Root != nil {
		p.visit(p.Root)
	}
	p.asides()
	slices.SortStableFunc(p.proposals, func(a, b proposal) int { return b.saving - a.saving })
	return p.proposals
}

// add proposes a cut, unless it saves too little or would split another.
func (p *planner) add(span diag.Span, held func() content) {
	for _, edge := range []int{span.Start, span.End} {
		if before := p.window.within(diag.Span{End: edge}); len(before) > 0 && before[len(before)-1].End > edge {
			return
		}
	}
	if saving := p.window.size(span); saving >= leastSaving {
		p.proposals = append(p.proposals, proposal{span, saving, held})
	}
}

func (p *planner) visit(n *tree.Node) {
	switch {
	case n.Kind == gapKind, n.Span.End-n.Span.Start < leastSaving && n.IsScalar():
		return
	case n.Kind == tree.String:
		p.middle(n)
	case n.Kind == tree.List, p.crowded:
		p.run(n, 0)
		p.run(n, keptFirst)
	}
	at, run := gapIn(n)
	for i, kid := range n.Kids {
		switch {
		case n.Kind == tree.Map:
			p.path.PushKey(kid.Key)
		case i > at:
			p.path.PushIndex(i + len(run) - 1)
		default:
			p.path.PushIndex(i)
		}
		p.visit(kid)
		p.path.Pop()
	}
}

// run proposes to cut out the kids of n from the one at that index on, but for the last.
func (p *planner) run(n *tree.Node, at int) {
	from, end, ended := at, len(n.Kids)-1, p.hasEnded(n)
	if !ended {
		end-- // since the last may be half written
	}
	gapAt, earlier := gapIn(n)
	if earlier != nil {
		from++
	}
	if from >= end || earlier != nil && gapAt != at {
		return
	}
	span := diag.Span{Start: n.Kids[at].EntrySpan().Start, End: n.Kids[end].EntrySpan().Start}
	if p.open.in(span) {
		return
	}
	path := slices.Clone(p.path)
	p.add(span, func() content {
		gap := &tree.Node{Kind: gapKind, Span: span, Kids: append(earlier, n.Kids[from:end]...)}
		return &run{path: path, at: at, gap: gap, open: n.Kind == tree.Map && !ended}
	})
}

// middle proposes to cut out all of the string n but its two ends.
func (p *planner) middle(n *tree.Node) {
	span := p.inner(n.Span, keptHead, keptTail)
	path, text := slices.Clone(p.path), longText{buffer: new(buffer)}
	if p.open.is(n) {
		text = *p.open.text
	} else if len(p.window.within(n.Span)) > 0 {
		return
	}
	p.add(span, func() content {
		return &middle{path: path, text: text, ended: p.hasEnded(n), untried: true, before: n.Text}
	})
}

// inner returns the span less about so many bytes at each end. It takes in the cuts that are there.
func (p *planner) inner(span diag.Span, head, tail int) diag.Span {
	if span.End-span.Start < head+leastSaving+tail {
		return diag.Span{}
	}
	inner := diag.Span{Start: p.boundary(span.Start + head), End: p.boundary(span.End - tail)}
	if cuts := p.window.within(span); len(cuts) > 0 {
		inner.Start, inner.End = min(inner.Start, cuts[0].Start), max(inner.End, cuts[len(cuts)-1].End)
	}
	return inner
}

// boundary returns a place at or a little before pos where text is best joined to other text.
func (p *planner) boundary(pos int) int {
	const reach = 16
	for i := pos; i > pos-reach; i-- {
		if p.isBoundary(i) {
			return i
		}
	}
	for least := pos - utf8.UTFMax; pos > least && !utf8.RuneStart(p.reply[pos]); {
		pos--
	}
	return pos
}

// isBoundary reports whether pos is between two characters, and in no indentation or escape.
func (p *planner) isBoundary(pos int) bool {
	before, next := p.reply[max(0, pos-len(`\u0000`)):pos], p.reply[pos]
	if before == "" || before[len(before)-1] <= ' ' || !utf8.RuneStart(next) {
		return false
	}
	startsEscape := next == '\\' && !strings.HasSuffix(before, `\`) && !strings.HasPrefix(before, `\ud8`)
	return startsEscape || !strings.Contains(before[1:], `\`)
}
