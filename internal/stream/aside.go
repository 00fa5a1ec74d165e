package stream

import (
	"cmp"
	"slices"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// What a cut leaves of a stretch outside the values, in bytes.
const (
	keptLead   = 64  // at its start, where its marker stands
	keptLeadIn = 160 // at its end, which may lead into the data
)

// An aside is the content of a cut outside every value, as in prose or reasoning.
type aside struct {
	inRoot bool // it stands between the entries of the answer, as commentary does
}

func (c aside) restore(r *reading, at diag.Span) bool {
	if r.Root == nil {
		return !c.inRoot
	}
	overlaps := func(span diag.Span) bool { return overlap(span, at) }
	return overlaps(r.Root.Span) == c.inRoot && !slices.ContainsFunc(valueSpans(r.Root), overlaps)
}

// valueSpans returns the places of the values of an answer.
func valueSpans(root *tree.Node) (spans []diag.Span) {
	switch {
	case root == nil:
	case root.Kind != tree.Map:
		spans = append(spans, root.Span)
	default:
		for _, entry := range root.Kids {
			spans = append(spans, entry.EntrySpan())
		}
	}
	return spans
}

// asides proposes to cut the middle out of each stretch outside the values.
func (p *planner) asides() {
	values := valueSpans(p.Root)
	edges := []int{0, p.end}
	for _, span := range slices.Concat(values, p.Prose) {
		edges = append(edges, max(span.Start, 0), max(span.End, 0))
	}
	slices.Sort(edges)
	slices.SortFunc(values, func(a, b diag.Span) int { return cmp.Compare(a.Start, b.Start) })
	for i, end := range edges[1:] {
		for len(values) > 0 && values[0].End <= edges[i] {
			values = values[1:]
		}
		if len(values) == 0 || values[0].Start >= end {
			p.aside(diag.Span{Start: edges[i], End: end})
		}
	}
}

func (p *planner) aside(stretch diag.Span) {
	span := p.inner(stretch, keptLead, keptLeadIn)
	inRoot := p.Root != nil && overlap(p.Root.Span, span)
	held := func() content { return aside{inRoot} }
	switch inProse := slices.ContainsFunc(p.Prose, func(prose diag.Span) bool { return overlap(prose, span) }); {
	case span.Start >= span.End:
	case inRoot, inProse && !p.crowded: // the reader looks into these, so what is open in them should stay so
		starts := []int{span.Start, p.boundary(max(span.Start, span.End-leastGrowth))}
		if cuts := p.window.within(span); len(cuts) > 0 {
			starts[0], starts = cuts[0].Start, append(starts, cuts[len(cuts)-1].Start)
		}
		for _, start := range starts {
			p.add(p.balanced(diag.Span{Start: start, End: span.End}), held)
		}
	case !overlap(p.Open, span): // or else it is data that the reader can only read once it is whole
		p.add(span, held)
	}
}

// balanced returns the longest start of the span that closes each bracket, quote and fence it opens.
func (p *planner) balanced(span diag.Span) diag.Span {
	var open struct {
		braces, brackets int
		quote, backtick  bool
	}
	cuts, closed, end := p.window.within(span), open, span.Start
	for i := span.Start; i <= span.End; i++ {
		for ; len(cuts) > 0 && cuts[0].Start <= i; cuts = cuts[1:] {
			i = cuts[0].End // a cut is balanced itself
		}
		if open == closed && p.isBoundary(i) {
			end = i
		}
		switch p.reply[i] {
		case '\\':
			i++
		case '"':
			open.quote = !open.quote
		case '`':
			open.backtick = !open.backtick
		case '{':
			open.braces++
		case '}':
			open.braces--
		case '[':
			open.brackets++
		case ']':
			open.brackets--
		}
	}
	return diag.Span{Start: span.Start, End: end}
}

func overlap(a, b diag.Span) bool { return a.Start < b.End && b.Start < a.End }
