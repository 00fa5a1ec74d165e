// Package syntax reads text into a tree. One reader handles, in one pass with
// bounded look-ahead, the block and flow YAML and the JSON that models write. It
// recovers inside its grammar and records each repair; what needs a guess is a
// problem, or a mark on the node for a stage that knows what is wanted.
//
// The package knows no Go types and no key of any format. Anchors, tags and
// explicit keys are left to yaml.v3.
//
// Block YAML is read line by line: line.go measures a line, place.go finds the open collection
// that it continues, block.go and value.go read it, and trailer.go tells where prose takes over.
// Brackets are read byte by byte, starting in flow.go, with careless strings in innerquote.go and
// lostquote.go. Both share quote.go, escape.go and lookalike.go, and all signs that the text was
// cut are in ending.go. What goes to yaml.v3 is told in full.go and comes back through convert.go.
package syntax

import (
	"slices"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// Limits bound the work that one text can cause.
type Limits struct {
	Bytes int // of the text, and of what its aliases expand to
	Depth int // of nested lists and mappings
}

// DefaultLimits apply unless the caller gives others.
var DefaultLimits = Limits{Bytes: 16 << 20, Depth: 200}

// A Region is the part of the text in which to read one value. It is not empty.
type Region struct {
	Start  int    // where the value starts
	End    int    // the end of the text, or of what comes before its final marker
	Fenced bool   // a code fence is open
	Closer string // the tag or brace that ends an open envelope
}

// A Result is the outcome of reading one value.
type Result struct {
	Root    *tree.Node // after a problem, as much as was read
	End     int        // where reading stopped
	Repairs []diag.Repair
	Problem *diag.Problem
}

// A Draft is what the stages note of a text that is read for display. There the parts of
// data within a string also get places of their own.
type Draft struct {
	Prose []diag.Span // what the model says to a person, in order
	Open  diag.Span   // the rest of the text, from data that may not have ended
}

// A Reader reads values out of one text.
type Reader struct {
	Text        string
	Limits      Limits
	Ending      Ending
	Markers     *marker.Set
	Arena       *tree.Arena // makes the nodes; nil for one of the Reader's own
	InReasoning bool        // the prompt opened a reasoning block, so the text starts within it
	Draft       *Draft      // nil unless the text is read for display, and may be unfinished

	state
	budget
	repairs []diag.Repair
	aliases map[string]bool // every *name in Text, once one is asked for
	pending []*tree.Node    // the kids of the open collections
	levels  []level         // the open block collections
	open    []bracket       // the open flow collections

	// The stacks start here, which spares a short reply their allocation.
	pendingRoom [32]*tree.Node
	levelRoom   [6]level
	openRoom    [6]bracket
}

// state is what a Reader forgets between values.
type state struct {
	Region
	src      string // Text up to Region.End
	pos      int
	made     int        // how many nodes
	line     line       // the next block line, not yet consumed
	last     *tree.Node // the latest value that is not a block collection
	problem  *diag.Problem
	notation notation
	floor    int // the column of the block collection around the open brackets, or noFloor
	habits
	wantsBlock   bool // structure is known to be wanted, so a:b is a key and -a an item
	singleQuotes bool // a string in brackets has had them
}

// habits are faults that one part of a value shows for sure, and that so explain other parts.
type habits struct {
	markdown bool // a key has \_ for _
	commas   bool // a line of a block ends in a comma, as in JSON
}

// noFloor is the floor of brackets that no block collection holds.
const noFloor = -1

// A notation is the language that a region is written in.
type notation uint8

const (
	lenient notation = iota // YAML or JSON as a model writes it
	python                  // the arguments of a Python call
	strict                  // well-formed YAML or JSON, which a program or a person wrote
)

// Block reads the block mapping or list that starts the region.
func (r *Reader) Block(region Region) Result { return r.readOrFull(region, r.root) }

// Flow reads the bracketed value that starts the region.
func (r *Reader) Flow(region Region) Result { return r.readOrFull(region, r.flowValue) }

// Keywords reads the arguments of a Python call, from its opening parenthesis,
// as a mapping.
func (r *Reader) Keywords(region Region) Result {
	return r.read(region, python, func() *tree.Node { return r.flowCollection(tree.Map, ')') })
}

// Literal reads a value of Python: the mapping that starts the region, or else the one
// closed string that fills it.
func (r *Reader) Literal(region Region) Result {
	return r.read(region, python, func() *tree.Node {
		if r.at('{') {
			return r.flowValue()
		}
		return r.escapedText(r.Start, r.End, r.src[r.Start+1:r.End-1])
	})
}

// Entries reads a JSON object that has lost its opening brace, and perhaps its closing
// one. Something must stand before the region.
func (r *Reader) Entries(region Region) Result {
	return r.read(region, lenient, func() *tree.Node { return r.flowEntries(tree.Map, r.pos-1, '}') })
}

// Scalar reads the region as one scalar: a quoted string, or else plain text.
func (r *Reader) Scalar(region Region) Result {
	return r.read(region, lenient, func() *tree.Node {
		text := r.src[r.Start:]
		if !lex.IsQuote(text[0]) {
			return r.scalar(tree.KindOf(text), tree.Plain, r.Start, r.End, text)
		}
		switch closingQuote(text, 0) {
		case len(text) - 1:
			return r.quotedText(r.Start, r.End, keepBreaks)
		case -1:
			return r.unfinishedString(r.Start, unescapeSoFar(text[1:]))
		}
		return r.scalar(tree.String, tree.Plain, r.Start, r.End, text)
	})
}

// readOrFull reads the region, and hands it to yaml.v3 if it turns out to need that.
func (r *Reader) readOrFull(region Region, parse func() *tree.Node) Result {
	result := r.read(region, lenient, parse)
	if seen := r.habits; seen != (habits{}) { // they hold for the values before the one that showed them, too
		result = r.read(region, lenient, func() *tree.Node { r.habits = seen; return parse() })
	}
	if r.needsFull() {
		return r.Full(region)
	}
	return result
}

// read resets the state for the region and has parse read it.
func (r *Reader) read(region Region, in notation, parse func() *tree.Node) Result {
	r.state = state{Region: region, src: r.Text[:region.End], pos: region.Start, notation: in, floor: noFloor}
	r.pending, r.levels, r.open = r.pendingRoom[:0], r.levelRoom[:0], r.openRoom[:0]
	if r.Arena == nil {
		r.Arena = new(tree.Arena)
	}
	r.repairs = r.repairs[len(r.repairs):] // those of earlier reads live only as long as their results
	if problem := r.OverBudget(); problem != nil {
		return Result{Root: r.node(tree.Null, tree.Plain, region.Start, region.Start), End: region.End, Problem: problem}
	}
	root := parse()
	end := max(r.pos, region.Start)
	if !r.spendOnRead(end) {
		r.problem = r.OverBudget()
	}
	if r.problem == nil {
		end = max(root.Span.End, region.Start)
	}
	return Result{Root: root, End: end, Repairs: slices.Clip(r.repairs), Problem: r.problem}
}

func (r *Reader) repair(code diag.RepairCode, start, end int) {
	r.repairs = append(r.repairs, diag.Repair{Code: code, Span: diag.Span{Start: start, End: end}})
}

// fail records the first problem. What follows from it is not worth reporting,
// so every loop stops once there is one.
func (r *Reader) fail(code diag.ProblemCode, start, end int, format string, args ...any) {
	if r.problem == nil {
		r.problem = diag.Problemf(code, diag.Span{Start: start, End: min(end, len(r.src))}, format, args...)
	}
}

func (r *Reader) failLine(code diag.ProblemCode, l *line, format string, args ...any) {
	r.fail(code, l.start, l.end, format, args...)
}

// failNode refuses n, which format names with its one %s.
func (r *Reader) failNode(code diag.ProblemCode, n *tree.Node, format string) {
	r.fail(code, n.Span.Start, n.Span.End, format, n.Describe())
}

// failHint is fail with advice on what to write instead.
func (r *Reader) failHint(code diag.ProblemCode, span diag.Span, hint, format string, args ...any) {
	if r.problem == nil {
		r.fail(code, span.Start, span.End, format, args...)
		r.problem.Hint = hint
	}
}

// checkDepth reports whether the collection that opens at pos, within so many others, is allowed. If not, it fails.
func (r *Reader) checkDepth(pos, depth int) bool {
	if depth >= r.Limits.Depth {
		r.fail(diag.TooDeep, pos, pos+1, "the data is nested more than %d levels deep", r.Limits.Depth)
	}
	return depth < r.Limits.Depth
}

// node returns a new node.
func (r *Reader) node(kind tree.Kind, style tree.Style, start, end int) *tree.Node {
	n := r.Arena.New()
	r.made++
	n.Kind, n.Style, n.Span = kind, style, diag.Span{Start: start, End: end}
	return n
}

// scalar returns a new scalar, which becomes the latest value.
func (r *Reader) scalar(kind tree.Kind, style tree.Style, start, end int, text string) *tree.Node {
	n := r.node(kind, style, start, end)
	n.Text, r.last = text, n
	return n
}

// hold makes n a pending node.
func (r *Reader) hold(n *tree.Node) {
	if len(r.pending) == cap(r.pending) { // append would grow a long list by a quarter, and leave five times its size as garbage
		r.pending = slices.Grow(r.pending, len(r.pending))
	}
	r.pending = append(r.pending, n)
}

// adopt makes the pending nodes from first on the kids of n.
func (r *Reader) adopt(n *tree.Node, first int) {
	n.Kids = r.Arena.Kids(r.pending[first:])
	r.pending = r.pending[:first]
}
