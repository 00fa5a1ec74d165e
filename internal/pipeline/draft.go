package pipeline

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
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
	stripped, escapes := StripEscapes(syntax.Unix(text))
	r := c.start(stripped)
	defer r.release()
	d := Draft{ProseKey: c.ProseKey}
	r.reader.Draft = &d.Draft
	root := c.Find(&r.reader, c.sought(), nil, &r.log)
	if d.Broken = r.log.Failed(); d.Broken {
		d.Prose = talkBefore(&r.log.Problems[0], d.Prose, stripped)
	}
	if root != nil && r.fitDraft(root) {
		d.Root = root.Clone() // out of the arena
	}
	if r.reader.OverBudget() != nil {
		return Draft{}
	}
	d.Restore(escapes)
	return d
}

// Restore gives the draft its places in the text before the omissions.
func (d *Draft) Restore(o diag.Omissions) {
	restorePlaces(d.Root, o)
	d.Open = o.Restore(d.Open)
	for i, span := range d.Prose {
		d.Prose[i] = o.Restore(span)
	}
}

// fitDraft fits root, and reports whether there is anything in it to show.
func (r *run) fitDraft(root *tree.Node) bool {
	text, growing, kind := r.reader.Text, !r.reader.Finished(), root.Kind
	if growing && isRehearsal(text[:max(root.Span.Start, 0)]) {
		return false
	}
	r.fit(&r.aligner, root)
	if root.Kind == tree.Null && kind == tree.Map { // as when it has only commentary so far
		root.Kind = tree.Map
	}
	keepRefusedWords(root, r.log.Problems)
	cover(root)
	if growing {
		dropHalfKey(root, r.sought(), text)
	}
	return root.Kind != tree.Null || !root.Is(tree.Faulty)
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
	word := strings.TrimLeft(text[strings.LastIndexByte(text, '\n')+1:], "- \t")
	i := slices.IndexFunc(n.Kids, func(kid *tree.Node) bool { return kid.Span.End == len(text) })
	if i < 0 || word == "" || strings.ContainsAny(word, " :") {
		return
	}
	kid, s := n.Kids[i], s.Variant(n)
	want := cmp.Or(s.Item(i), shape.Untyped)
	if field := s.Exact(kid.Key); field >= 0 {
		want = s.Fields[field].Shape
	}
	switch {
	case !kid.IsScalar():
		dropHalfKey(kid, want, text)
	case want.Kind.IsScalar(), n.Kind == tree.List && i > 0 && n.Kids[i-1].IsScalar(): // a scalar is due
	case kid.Style == tree.Plain && !kid.Is(tree.InFlow) && kid.Span.Start == len(text)-len(word):
		n.Kids = slices.Delete(n.Kids, i, i+1)
	}
}

// Sketch returns a pointer to the value of a Draft's root, whose nodes are marked tree.Partial,
// with all left zero that is missing or does not fit. It changes the tree.
func (c *Config) Sketch(root *tree.Node, text string) any {
	root.Walk(dropFault)
	if c.Contract != nil && c.Want.Kind != shape.Any {
		c.start(text).aligner.Fit(root, c.Want) // not released, as the value keeps its nodes
	}
	binder := &bind.Binder{Source: &diag.Source{Text: text}, Log: new(diag.Log)}
	pointer := reflect.New(c.Want.Type)
	if c.Fill != nil {
		c.Fill(pointer.Elem(), root, binder)
	} else {
		binder.Fill(pointer.Elem(), root, c.Want)
	}
	return pointer.Interface()
}

// dropFault empties a scalar that does not fit, and passes a collection that lacks something.
func dropFault(n *tree.Node) {
	if !n.IsScalar() {
		n.Marks &^= tree.Faulty
	} else if n.Is(tree.Faulty) {
		n.Kind = tree.Null
	}
}
