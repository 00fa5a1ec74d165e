// Package align fits a tree to a shape. It changes the tree in place, by lossless
// steps that it reports, until every node has the kind that is wanted of it, and
// refuses what would need a guess. It collects every independent problem.
package align

import (
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A Policy says how much may be assumed about a tree. The zero Policy suits a model's reply.
type Policy struct {
	Verbatim      bool // a person wrote it, so nothing is converted, respelt or moved
	ForTool       bool // a tool will act on it, so a doubt about untyped text counts too
	IgnoreUnknown bool // keys that have no place are set aside, and not refused
}

// An Aligner fits the trees of one text.
type Aligner struct {
	Reader *syntax.Reader // reads a span again, as text or as data
	Log    *diag.Log
	Policy

	frames    []frame  // the collections around the node being fitted, the outermost first
	frameRoom [8]frame // where frames starts, which spares most trees an allocation
	inDefault bool     // a default is being fitted, so those within it are not, lest it hold itself
}

// Fit fits n to s. A node that does not fit, and every node around it, ends up
// marked tree.Faulty.
func (a *Aligner) Fit(n *tree.Node, s *shape.Shape) {
	a.frames = a.frameRoom[:0]
	a.fit(n, s)
}

// FitRoot fits the whole of an answer to s. Beyond Fit, it supplies the keys around
// a bare list of any items.
func (a *Aligner) FitRoot(n *tree.Node, s *shape.Shape) {
	if !a.Verbatim {
		a.wrapList(n, s)
	}
	if !n.Is(tree.Faulty) {
		a.Fit(n, s)
	}
}

func (a *Aligner) fit(n *tree.Node, s *shape.Shape) {
	if deepest := a.Reader.Limits.Depth; len(a.frames) > deepest {
		a.reject(n, diag.Problemf(diag.TooDeep, n.Span, "the data is nested more than %d levels deep", deepest))
		return
	}
	a.readNone(n, s)
	if s = a.resolve(n, s); s == nil || a.fitNull(n, s) {
		return
	}
	if a.Verbatim && !isNatural(n, s) {
		a.mismatch(n, s)
		return
	}
	switch s.Kind {
	case shape.Any:
		a.fitAny(n)
	case shape.Bool:
		a.fitBool(n, s)
	case shape.Integer, shape.Number:
		a.fitNumber(n, s)
	case shape.String:
		a.fitString(n, s)
	case shape.List:
		a.fitList(n, s)
	case shape.Object:
		a.fitObject(n, s)
	case shape.Null, shape.Union:
		a.mismatch(n, s)
	}
}

// resolve returns the shape that n is to be fitted to, once the format has tidied n
// and a union has chosen its option. It is nil if n was refused on the way.
func (a *Aligner) resolve(n *tree.Node, s *shape.Shape) *shape.Shape {
	if s.IsMapping() && !a.reread(n, tree.Map) {
		return nil
	}
	if s.Tidy != nil {
		if problem := s.Tidy(n, a.Log); problem != nil {
			a.reject(n, problem)
			return nil
		}
	}
	if s.Via.IsMethod() && s.IsStruct() && n.Kind != tree.Map && n.Kind != tree.Null {
		return shape.Untyped // the method of the Go type may know a short form
	}
	option := a.choose(n, s)
	if option == nil || option == s {
		return option
	}
	return a.resolve(n, option)
}

// fitsAlready reports whether n is a scalar that s takes as it is, with nothing to weigh.
// Most values are, and need not go through fit.
func (a *Aligner) fitsAlready(n *tree.Node, s *shape.Shape) bool {
	const doubts = ^(tree.InFlow | tree.InJSON)
	switch {
	case n.Is(doubts), n.Style > tree.Plain, !isNatural(n, s), s.Tidy != nil, len(a.frames) > a.Reader.Limits.Depth:
		return false
	case n.Kind == tree.String:
		return s.Enum == nil && (n.Style == tree.Exact || !n.Is(tree.InJSON) && n.Text != "None" && !prose.IsEllipsis(n.Text))
	case n.Kind == tree.Number:
		return s.Kind != shape.Integer || lex.CountDigits(n.Text) == len(n.Text)
	}
	return n.Kind == tree.Bool
}

// The shapes of collections about which nothing is known.
var (
	anyList   = &shape.Shape{Kind: shape.List, Items: shape.Untyped}
	anyObject = &shape.Shape{Kind: shape.Object, Items: shape.Untyped}
)

func (a *Aligner) fitAny(n *tree.Node) {
	switch {
	case n.Is(tree.NeedsType) && n.Kind == tree.List:
		a.reject(n, diag.Problemf(diag.MissingColon, n.Span, "these braces hold values with no keys").
			WithHint("write a list in square brackets, or give each value its key"))
	case n.Is(tree.NeedsType):
		const message = "%s may be text, or data that is not written properly"
		a.reject(n, diag.Problemf(diag.AmbiguousText, n.Span, message, n.Describe()).
			WithHint("put text in quotes, and write out numbers, keys and items"))
	case n.Kind == tree.List:
		a.fitList(n, anyList)
	case n.Kind == tree.Map:
		a.fitObject(n, anyObject)
	case n.Kind == tree.String && a.ForTool:
		a.checkText(n, true)
	}
}

// isNatural reports whether n is already of a kind that s takes.
func isNatural(n *tree.Node, s *shape.Shape) bool {
	return s.Kind == shape.Any || n.Kind == s.Kind.Node()
}

// reread makes text the list or mapping that it may hold. It reports false if it holds a
// broken one, and so was refused.
func (a *Aligner) reread(n *tree.Node, kind tree.Kind) bool {
	if n.Kind != tree.String || a.Verbatim {
		return true
	}
	content := *n
	content.Text = marker.Unfence(n.Text)
	result, ok := a.Reader.AsJSON(&content)
	if ok && (result.Root.Kind == kind || kind == tree.List) {
		if content.Text != n.Text {
			a.Log.Repair(diag.Fence, n.Span)
		}
		a.Log.Repair(diag.EmbeddedJSON, n.Span)
	} else if result, ok = a.Reader.AsBlock(n); ok && result.Root.Kind == kind {
		a.Log.Retract(n.Span)
	} else {
		return true
	}
	if p := result.Problem; p != nil && (a.Reader.Draft == nil || p.Code != diag.Unfinished) { // a draft may go on
		a.reject(n, p)
		return false
	}
	a.Log.Repairs = append(a.Log.Repairs, result.Repairs...)
	n.Become(result.Root)
	return true
}

// A frame is a collection that is being fitted.
type frame struct {
	node  *tree.Node
	shape *shape.Shape
	at    int  // the index of the kid being fitted
	last  bool // no kid stood after that one when its turn came
	index map[string]*tree.Node
}

// enter makes a frame of the collection n, until leave is called.
func (a *Aligner) enter(n *tree.Node, s *shape.Shape) {
	a.frames = append(a.frames, frame{node: n, shape: s})
}

func (a *Aligner) leave() { a.frames = a.frames[:len(a.frames)-1] }

// turnTo notes that kid i of the innermost collection is fitted next.
func (a *Aligner) turnTo(i int) {
	f := &a.frames[len(a.frames)-1]
	f.at, f.last = i, i == len(f.node.Kids)-1
}

// outer returns the nearest mapping around the node being fitted, or nil.
func (a *Aligner) outer() *frame {
	for i := len(a.frames) - 1; i >= 0; i-- {
		if a.frames[i].node.Kind == tree.Map {
			return &a.frames[i]
		}
	}
	return nil
}

// get returns the entry of the mapping that has the key, or nil. The keys must differ, and
// entries may only be added between calls, so that the index need only catch up.
func (f *frame) get(key string) *tree.Node {
	const few = 16 // up to which a search is quicker than an index
	if len(f.node.Kids) <= few {
		return f.node.Get(key)
	}
	if f.index == nil {
		f.index = make(map[string]*tree.Node, cap(f.node.Kids))
	}
	for _, entry := range f.node.Kids[len(f.index):] {
		f.index[entry.Key] = entry
	}
	return f.index[key]
}

// lacks returns the field that key stands for, if the mapping has not set it.
func (f *frame) lacks(key string) *shape.Field {
	if i := f.shape.Match(key); i >= 0 && f.get(f.shape.Fields[i].Key) == nil {
		return &f.shape.Fields[i]
	}
	return nil
}
