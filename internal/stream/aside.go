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
func (r *reading) asides() (cuts []cut) {
	values := valueSpans(r.Root)
	edges := []int{0, len(r.reply)}
	for _, span := range slices.Concat(values, r.Prose) {
		edges = append(edges, max(span.Start, 0), max(span.End, 0))
	}
	slices.Sort(edges)
	slices.SortFunc(values, func(a, b diag.Span) int { return cmp.Compare(a.Start, b.Start) })
	for i, end := range edges[1:] {
		for len(values) > 0 && values[0].End <= edges[i] {
			values = values[1:]
		}
		if len(values) == 0 || values[0].Start >= end {
			cuts = append(cuts, r.asidesOf(r.inner(diag.Span{Start: edges[i], End: end}, keptLead, keptLeadIn))...)
		}
	}
	return cuts
}

func (r *reading) asidesOf(span diag.Span) (cuts []cut) {
	if span.Start >= span.End {
		return nil
	}
	inRoot := r.Root != nil && overlap(r.Root.Span, span)
	inProse := slices.ContainsFunc(r.Prose, func(prose diag.Span) bool { return overlap(prose, span) })
	switch {
	case inRoot, inProse && !r.isCrowded(): // the reader looks into these, so what is open in them should stay so
		starts := []int{span.Start, r.boundary(max(span.Start, span.End-leastGrowth))}
		if earlier := r.window.within(span); len(earlier) > 0 {
			starts[0], starts = earlier[0].Start, append(starts, earlier[len(earlier)-1].Start)
		}
		for _, start := range starts {
			cuts = append(cuts, cut{r.balanced(diag.Span{Start: start, End: span.End}), aside{inRoot}})
		}
	case !overlap(r.Open, span): // or else it is data that the reader can only read once it is whole
		cuts = append(cuts, cut{span, aside{}})
	}
	return cuts
}

// balanced returns the longest start of the span that closes each bracket, quote and fence it opens.
func (r *reading) balanced(span diag.Span) diag.Span {
	var open struct {
		braces, brackets int
		quote, backtick  bool
	}
	cuts, closed, end := r.window.within(span), open, span.Start
	for i := span.Start; i <= span.End; i++ {
		for ; len(cuts) > 0 && cuts[0].Start <= i; cuts = cuts[1:] {
			i = cuts[0].End // a cut is balanced itself
		}
		if open == closed && r.isBoundary(i) {
			end = i
		}
		switch r.reply[i] {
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
