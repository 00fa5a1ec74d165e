// Package align fits a tree to a shape. It changes the tree in place, by lossless
// steps that it reports, until every node has the kind that is wanted of it, and
// refuses what would need a guess. It collects every independent problem.
package align

import (
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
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

	path      diag.Path // of the node being fitted
	frames    []frame
	inDefault bool                  // a default is being fitted, so those within it are not, lest it hold itself
	routes    map[search][][]string // what listRoutes has found

	pathRoom  [usualDepth]diag.Step
	frameRoom [usualDepth]frame
}

// usualDepth is the nesting that needs no allocation beyond the Aligner.
const usualDepth = 8

// A frame is a collection that is being fitted.
type frame struct {
	node  *tree.Node
	shape *shape.Shape
	last  bool // the kid being fitted is its last
	index entryIndex
}

// Fit fits n to s. A node that does not fit, and every node around it, ends up
// marked tree.Faulty.
func (a *Aligner) Fit(n *tree.Node, s *shape.Shape) {
	a.path, a.frames = a.pathRoom[:0], a.frameRoom[:0]
	a.fit(n, s)
}

func (a *Aligner) fit(n *tree.Node, s *shape.Shape) {
	if a.fitsAlready(n, s) {
		return
	}
	if deepest := a.Reader.Limits.Depth; len(a.frames) > deepest {
		a.reject(n, diag.Problemf(diag.TooDeep, n.Span, "the data is nested more than %d levels deep", deepest))
		return
	}
	a.readNone(n, s)
	if s = a.resolve(n, s); s == nil {
		return
	}
	if (n.Kind == tree.Null || n.Style == tree.Raw) && a.fitNull(n, s) {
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

// fitsAlready reports whether n is a scalar that s takes as it is, with nothing to weigh.
// Most values are, and it spares them the rest of fit.
func (a *Aligner) fitsAlready(n *tree.Node, s *shape.Shape) bool {
	if n.Is(^(tree.InFlow | tree.InJSON)) || n.Style > tree.Plain || s.Tidy != nil || len(a.frames) > a.Reader.Limits.Depth {
		return false
	}
	switch n.Kind {
	case tree.String:
		literal := n.Style == tree.Exact || n.Text != "None" && !isEllipsis(n.Text)
		return literal && (s.Kind == shape.Any || s.Kind == shape.String && s.Enum == nil)
	case tree.Number:
		if s.Kind == shape.Integer {
			return lex.CountDigits(n.Text) == len(n.Text)
		}
		return s.Kind == shape.Any || s.Kind == shape.Number
	case tree.Bool:
		return s.Kind == shape.Any || s.Kind == shape.Bool
	default:
		return false
	}
}

func isEllipsis(text string) bool { return text == "..." || text == "…" }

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
	switch s.Kind {
	case shape.Any:
		return true
	case shape.Null:
		return n.Kind == tree.Null
	case shape.Bool:
		return n.Kind == tree.Bool
	case shape.Integer, shape.Number:
		return n.Kind == tree.Number
	case shape.String:
		return n.Kind == tree.String
	case shape.List:
		return n.Kind == tree.List
	case shape.Object:
		return n.Kind == tree.Map
	default:
		return s.Tag != nil && n.Kind == tree.Map
	}
}

// replace gives n the value that its text was found to hold, or else refuses it.
func (a *Aligner) replace(n *tree.Node, result syntax.Result) bool {
	mayGoOn := a.Reader.Draft != nil && result.Root != nil
	if p := result.Problem; p != nil && (!mayGoOn || p.Code != diag.Unfinished) {
		a.reject(n, result.Problem)
		return false
	}
	a.Log.Repairs = append(a.Log.Repairs, result.Repairs...)
	n.Become(result.Root)
	return true
}

// reread reads a scalar as the list or mapping that it may hold, and reports
// whether n is now of that kind or refused.
func (a *Aligner) reread(n *tree.Node, kind tree.Kind) bool {
	content := *n
	content.Text = marker.Unfence(n.Text)
	if result, ok := a.Reader.AsJSON(&content); ok && (result.Root.Kind == kind || kind == tree.List) {
		if content.Text != n.Text {
			a.Log.Repair(diag.Fence, n.Span)
		}
		a.Log.Repair(diag.EmbeddedJSON, n.Span)
		a.replace(n, result)
		return true
	}
	if result, ok := a.Reader.AsBlock(n); ok && result.Root.Kind == kind {
		a.Log.Retract(n.Span)
		return a.replace(n, result)
	}
	return false
}
