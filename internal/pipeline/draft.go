package pipeline

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/fit/align"
	"github.com/agentdecode/agentdecode/internal/fit/bind"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A Draft is what there is to show of a text that may be unfinished.
type Draft struct {
	syntax.Draft
	Root     *tree.Node // the answer so far, or nil; what does not fit is marked tree.Faulty
	ProseKey string     // under which the finished answer has the prose too, if it does
	Broken   bool       // finding the answer met a problem, as when the text ends within it
}

// ReadDraft finds and fits the answer as Run does, but in spite of problems, and applies no rule.
func (c *Config) ReadDraft(text string) Draft {
	if syntax.CheckText(text, c.Limits) != nil {
		return Draft{}
	}
	var notes syntax.Draft
	stripped, escapes := syntax.StripEscapes(syntax.Unix(text))
	a := new(state).start(c, stripped)
	log := a.Log
	a.Reader.Draft = &notes
	root := c.format().Find(a.Reader, c.Shape(), nil, log)
	broken := log.Failed()
	if broken {
		notes.Prose = talkBefore(&log.Problems[0], notes.Prose, stripped)
	}
	if root != nil {
		root = c.fitDraft(a, root)
	}
	if a.Reader.OverBudget() != nil {
		return Draft{}
	}
	escapes.Restore(root, log)
	escapes.RestoreDraft(&notes)
	return Draft{Draft: notes, Root: root, ProseKey: c.format().ProseKey, Broken: broken}
}

// fitDraft fits root and returns it, or nil if there is nothing in it to show.
func (c *Config) fitDraft(a *align.Aligner, root *tree.Node) *tree.Node {
	text, growing, kind := a.Reader.Text, !a.Reader.Finished(), root.Kind
	if growing && isRehearsal(text[:max(root.Span.Start, 0)]) {
		return nil
	}
	c.fit(a, root)
	if root.Kind == tree.Null && kind == tree.Map { // as when it has only commentary so far
		root.Kind = tree.Map
	}
	keepRefusedWords(root, a.Log.Problems)
	cover(root)
	if growing {
		dropHalfKey(root, c.Shape(), text)
	}
	if root.Kind == tree.Null && root.Is(tree.Faulty) {
		return nil
	}
	return root
}

// talkBefore returns the talk up to the line of a problem, unless that is only that data has
// not yet come or ended. What stands there may be an attempt at a call.
func talkBefore(problem *diag.Problem, talk []diag.Span, text string) []diag.Span {
	if kind := problem.Code.Kind(); kind == diag.KindNoData || kind == diag.KindTruncated {
		return talk
	}
	end := strings.LastIndexByte(text[:max(problem.Span.Start, 0)], '\n') + 1
	talk = slices.DeleteFunc(talk, func(span diag.Span) bool { return span.Start >= end })
	if last := len(talk) - 1; last >= 0 {
		talk[last].End = min(talk[last].End, end)
	}
	return talk
}

// isRehearsal reports whether data that follows this text stands on a line such as
// "Thought: …". In a whole reply, what comes after it gives that away.
func isRehearsal(before string) bool {
	heading, _, found := strings.Cut(before[strings.LastIndexByte(before, '\n')+1:], ":")
	return found && prose.IsCommentary(heading)
}

// keepRefusedWords gives back its text to each string that is no value of its enum, or not yet.
func keepRefusedWords(root *tree.Node, problems []diag.Problem) {
	for _, problem := range problems {
		if n, found := root.Find(problem.Path); found && problem.Code == diag.NotAllowed {
			n.Kind = tree.String
		}
	}
}

// cover extends the span of each collection over its kids, which a format may have gathered
// from several places.
func cover(n *tree.Node) {
	for _, kid := range n.Kids {
		cover(kid)
		n.Span.End = max(n.Span.End, kid.Span.End)
	}
}

// dropHalfKey removes from n, which was fitted to s, a last value that may be the start of
// a key: one word alone on the last line, where nothing shows that a scalar is due.
func dropHalfKey(n *tree.Node, s *shape.Shape, text string) {
	line := strings.TrimLeft(text[strings.LastIndexByte(text, '\n')+1:], "- \t")
	for line != "" && !strings.ContainsAny(line, " :") {
		i := slices.IndexFunc(n.Kids, func(kid *tree.Node) bool { return kid.Span.End == len(text) })
		if i < 0 {
			return
		}
		kid := n.Kids[i]
		s = partOf(s.Variant(n), kid, i)
		if !kid.IsScalar() {
			n = kid
			continue
		}
		afterScalar := n.Kind == tree.List && i > 0 && n.Kids[i-1].IsScalar()
		scalarDue := afterScalar || s.Kind != shape.Any && s.Kind < shape.List
		if !scalarDue && kid.Style == tree.Plain && !kid.Is(tree.InFlow) && kid.Span.Start == len(text)-len(line) {
			n.Kids = slices.Delete(n.Kids, i, i+1)
		}
		return
	}
}

// partOf returns what s wants of kid i of a collection.
func partOf(s *shape.Shape, kid *tree.Node, i int) *shape.Shape {
	if field := s.Exact(kid.Key); field >= 0 {
		return s.Fields[field].Shape
	}
	return cmp.Or(s.Item(i), shape.Untyped)
}

// Sketch returns a pointer to what the caller would get for the root of a Draft, with
// all left zero that is missing or does not fit. It changes the tree.
func (c *Config) Sketch(root *tree.Node, text string) any {
	binder := bind.Binder{Source: &diag.Source{Text: text}, Log: new(diag.Log)}
	dropFaults(root)
	if c.Contract != nil && c.Want.Kind != shape.Any {
		new(state).start(c, text).Fit(root, c.Want)
	}
	v := reflect.New(c.Want.Type).Elem()
	binder.Fill(v, root, c.Want)
	return c.result(v)
}

// dropFaults empties the scalars that do not fit, and passes the collections that lack something.
func dropFaults(n *tree.Node) {
	if !n.IsScalar() {
		n.Marks &^= tree.Faulty
	} else if n.Is(tree.Faulty) {
		n.Kind = tree.Null
	}
	for _, kid := range n.Kids {
		dropFaults(kid)
	}
}
