package locate

import (
	"slices"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// Find returns the one answer in the reader's text, and logs all that stands
// around it. If there is none it logs why, and returns what it could read, or nil.
func Find(reader *syntax.Reader, want *shape.Shape, same Same, log *diag.Log) *tree.Node {
	s := Scan(reader, want, nil)
	if span, ok := s.soleScalar(); ok {
		c := Candidate{Span: span, enclosed: true, first: true, startsLine: true}
		c.Result, c.Spot.End = reader.Scalar(syntax.Region{Start: span.Start, End: span.End}), len(reader.Text)
		s.Candidates = []Candidate{c}
	}
	if main := slices.IndexFunc(s.Candidates, isSetApart); main >= 0 {
		s.MarkExplanations(s.Candidates[main].Root)
	}
	answers := s.joinItems(s.answers())
	if len(answers) > 0 && answers[0].Problem == nil {
		answers[0].Problem = s.checkCorrections(answers)
	}
	return s.Choose(answers, same, log)
}

// joinItems reads mappings that stand one after another, where a list is wanted, as its items.
func (s *Survey) joinItems(answers []Candidate) []Candidate {
	if s.want.Kind != shape.List || len(answers) < 2 {
		return answers
	}
	list, differ := answers[0], false
	list.Root, list.Repairs = &tree.Node{Kind: tree.List, Style: tree.Flow}, nil
	for i := range answers {
		c := &answers[i]
		if c.Problem != nil || c.Root.Kind != tree.Map || c.Root.Style != tree.Flow || i > 0 && !s.Adjacent(&answers[i-1], c) {
			return answers
		}
		differ = differ || !tree.Equal(c.Root, answers[0].Root)
		list.Root.Kids = append(list.Root.Kids, c.Root)
		list.Repairs, list.Span.End = append(list.Repairs, c.Repairs...), c.Span.End
	}
	if !differ {
		list.Problem = diag.Problemf(diag.TwoAnswers, answers[1].Span, "this may be a further item, or a repeat of the one").
			Beside(answers[0].Span)
	}
	list.Root.Span = list.Span
	list.Repairs = append(list.Repairs, diag.Repair{Code: diag.MissingWrapper, Span: diag.SpanAt(list.Span.Start, 1)})
	return []Candidate{list}
}

// answers returns the candidates that are meant as the answer. They are told from
// the rest by kind, keys and look, never by whether they are valid.
func (s *Survey) answers() []Candidate {
	if len(s.Candidates) == 1 && rankOf(&s.Candidates[0]) >= ownLines {
		return s.Candidates
	}
	if keyed := s.filter(func(c *Candidate) bool { return !c.IsProse && HasKey(c.Root, s.want.Knows) }); len(keyed) > 0 {
		return keyed
	}
	return s.answersByLook()
}

// answersByLook returns the candidates that rank highest, and their rivals: those
// one rank lower, and any other data that shares a key with the first.
func (s *Survey) answersByLook() []Candidate {
	best := none
	for i := range s.Candidates {
		best = max(best, s.rank(&s.Candidates[i]))
	}
	lowest := max(best-1, inline)
	if s.startsWithList() && !slices.ContainsFunc(s.Candidates, isSetApart) {
		return s.filter(func(c *Candidate) bool { return s.rank(c) >= aside && !startsWithCommentary(c.Root) })
	}
	if best == aside && s.asideIsAnswer() {
		lowest = aside
	}
	highest := s.filter(func(c *Candidate) bool { return s.rank(c) >= lowest })
	if len(highest) == 0 {
		return nil
	}
	first, keys := &highest[0], map[string]string{} // as written, under their folded form
	for _, entry := range entriesOf(first.Root) {
		keys[shape.Fold(entry.Key)] = entry.Key
	}
	return s.filter(func(c *Candidate) bool {
		look := s.rank(c)
		mayBeDraft := look >= aside && !c.IsProse && c.Span.Start < first.Span.Start // with headings for keys
		return look >= lowest || slices.ContainsFunc(entriesOf(c.Root), func(entry *tree.Node) bool {
			key, shared := keys[shape.Fold(entry.Key)]
			hasValue := !entry.IsUnwritten() && !prose.IsPhrase(entry.Text)
			return shared && (look >= inline && key == entry.Key || mayBeDraft && hasValue)
		})
	})
}

// entriesOf returns the entries of a mapping, or those of the first item of a list. A lone
// heading such as Draft comes with the entries of the brackets after it.
func entriesOf(n *tree.Node) []*tree.Node {
	if n.Kind == tree.List && len(n.Kids) > 0 {
		n = n.Kids[0]
	}
	switch {
	case n.Kind != tree.Map:
		return nil
	case n.Style == tree.Block && len(n.Kids) == 1 && n.Kids[0].Style == tree.Flow:
		return slices.Concat(n.Kids, entriesOf(n.Kids[0]))
	}
	return n.Kids
}

// startsWithList reports whether the reply starts with a list of dashes. Bullets
// that belong to prose have some of it before them.
func (s *Survey) startsWithList() bool {
	if len(s.Candidates) == 0 {
		return false
	}
	first := &s.Candidates[0]
	return first.Root.Kind == tree.List && first.Root.Style == tree.Block && !first.Code && s.isAdjacent(0, first.Span.Start)
}

func (s *Survey) filter(keep func(*Candidate) bool) (kept []Candidate) {
	for i := range s.Candidates {
		if keep(&s.Candidates[i]) {
			kept = append(kept, s.Candidates[i])
		}
	}
	return kept
}

// HasKey reports whether any mapping in n has a key that passes the test.
func HasKey(n *tree.Node, test func(key string) bool) bool {
	return slices.ContainsFunc(n.Kids, func(kid *tree.Node) bool {
		return n.Kind == tree.Map && test(kid.Key) || HasKey(kid, test)
	})
}

// asideIsAnswer reports whether a candidate that looks like prose is the answer all
// the same: it is all there is, but for a line that introduces it.
func (s *Survey) asideIsAnswer() bool {
	c := &s.Candidates[0]
	around := s.Prose([]diag.Span{c.Span})
	switch {
	case len(around) == 0:
		return true
	case c.Problem != nil: // what follows may be the part that could not be read
		return around[0].Start > c.Span.Start
	case len(s.Candidates) > 1, around[0].End > c.Span.Start:
		return false
	}
	return prose.Introduces(s.textOf(around[0]), len(around) == 1)
}
