package pipeline

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/find/trim"
	"github.com/agentdecode/agentdecode/internal/fit/align"
	"github.com/agentdecode/agentdecode/internal/fit/bind"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A run holds the state of each stage for one text, and its nodes. That is most of what
// a reply allocates, so it is used again, and nothing in a result may point into it.
type run struct {
	*Config
	log     diag.Log
	arena   tree.Arena
	reader  syntax.Reader
	aligner align.Aligner
	binder  bind.Binder
	same    locate.Same // isSame, which is allocated once
	first   *tree.Node  // a fitted copy of the first answer, once it has a rival
}

var idleRuns = sync.Pool{New: func() any {
	r := new(run)
	r.same = r.isSame
	return r
}}

// start returns a run on the text, to be released.
func (c *Config) start(text string) *run {
	r := idleRuns.Get().(*run)
	r.Config, r.binder.Log = c, &r.log
	reader, a := &r.reader, &r.aligner
	reader.Text, reader.Arena = text, &r.arena
	reader.Limits, reader.Markers, reader.InReasoning = c.Limits, c.Markers, c.InReasoning
	if c.Finish != nil {
		reader.Ending = EndingOf(*c.Finish)
	}
	a.Reader, a.Log, a.Policy = reader, &r.log, c.Policy
	return r
}

func (r *run) release() {
	r.arena.Reset()
	*r = run{same: r.same} // the rest would keep the reply alive
	idleRuns.Put(r)
}

// Run decodes the whole of a text into the zero value v, and returns what it found.
func (c *Config) Run(source *diag.Source, v reflect.Value) diag.Log {
	if problem := c.checkText(source.Text); problem != nil {
		return c.conclude(diag.Log{Problems: []diag.Problem{*problem}})
	}
	if text := syntax.Unix(source.Text); text != source.Text {
		source = &diag.Source{Text: text}
	}
	stripped, escapes := StripEscapes(source.Text)
	r := c.start(stripped)
	defer r.release()
	root := c.Find(&r.reader, c.sought(), r.same, &r.log)
	if r.log.Failed() {
		root = nil
	} else {
		c.fit(&r.aligner, root)
		r.applyContract(root)
	}
	if problem := r.reader.OverBudget(); problem != nil {
		r.log, root = diag.Log{Problems: []diag.Problem{*problem}}, nil
	}
	adviseOnEnding(r.log.Problems, r.reader.Ending)
	if escapes.Spans != nil {
		restorePlaces(root, escapes)
		r.log.Move(escapes.Restore)
		for _, span := range escapes.Spans {
			r.log.Repair(diag.Token, span)
		}
	}
	if !r.log.Failed() && isSmallPart(root, source) {
		data := tree.NewTree(root, source).Detach()
		root, source = data.Root(), data.Source()
	}
	if root != nil {
		r.fill(v, root, source)
	}
	return c.conclude(r.log)
}

var terminalEscape = regexp.MustCompile("(?:\x1b\\[[0-9;?]*[A-Za-z])+")

// StripEscapes returns text without its terminal escapes, such as colours. Neither YAML nor
// JSON allows their first character, so they are never data, and they can stand anywhere.
func StripEscapes(text string) (string, diag.Omissions) {
	var spans []diag.Span
	if strings.Contains(text, "\x1b") {
		for _, match := range terminalEscape.FindAllStringIndex(text, -1) {
			spans = append(spans, diag.Span{Start: match[0], End: match[1]})
		}
	}
	return diag.Omit(text, spans)
}

// restorePlaces gives a tree, which may be nil, its places in the text before the omissions.
func restorePlaces(root *tree.Node, o diag.Omissions) {
	if root != nil && o.Spans != nil {
		root.Walk(func(n *tree.Node) { n.Span, n.KeySpan = o.Restore(n.Span), o.Restore(n.KeySpan) })
	}
}

// isSmallPart reports whether an answer is so little of its reply that it is worth
// copying. Otherwise the strings of the value are those of the reply, and keep it alive.
func isSmallPart(root *tree.Node, source *diag.Source) bool {
	const negligible = 1024
	length := max(root.Span.End, root.Last().Span.End) - root.Span.Start
	return len(source.Text)-length > max(length, negligible)
}

// Rerun decodes a tree that an earlier Run kept untyped.
func (c *Config) Rerun(data tree.Tree, v reflect.Value) diag.Log {
	source := data.Source()
	r := c.start(source.Text)
	defer r.release()
	root := r.arena.Clone(data.Root())
	root.Shift(-source.Start) // the reader counts from the start of what it has
	r.aligner.Fit(root, c.sought())
	r.applyContract(root)
	root.Shift(source.Start)
	r.log.Move(func(span diag.Span) diag.Span { return span.Shift(source.Start) })
	r.fill(v, root, source)
	return c.conclude(r.log)
}

// Validate applies the rules to a value that was built by hand.
func (c *Config) Validate(v reflect.Value) (log diag.Log) {
	binder := bind.Binder{Log: &log}
	binder.Check(v, nil, c.Want)
	c.applyChecks(v, nil, &binder)
	return log
}

// fit fits the whole of an answer to its shape.
func (c *Config) fit(a *align.Aligner, root *tree.Node) {
	if !a.Verbatim {
		trim.Root(root, c.sought(), a.Log)
	}
	a.FitRoot(root, c.sought())
	for _, repair := range c.Repairs {
		repair(root, a.Log)
	}
}

// isSame reports whether two answers are one: they are equal once fitted or, if either
// does not fit, as they were written.
func (r *run) isSame(first, other *tree.Node) bool {
	if r.first == nil {
		r.first = r.fitCopy(first)
	}
	if fitted := r.fitCopy(other); !r.first.Is(tree.Faulty) && !fitted.Is(tree.Faulty) {
		return tree.Equal(r.first, fitted)
	}
	return tree.Equal(first, other)
}

// fitCopy returns a fitted copy of an answer, marked tree.Faulty if it has any problem.
func (r *run) fitCopy(answer *tree.Node) *tree.Node {
	var log diag.Log
	root := answer.Clone()
	r.fit(&align.Aligner{Reader: &r.reader, Log: &log, Policy: r.Policy}, root)
	if log.Failed() {
		root.Marks |= tree.Faulty
	}
	return root
}

// applyContract has the run-time schema, if there is one, judge the tree that was
// fitted to it, and then fits that to the Go type.
func (r *run) applyContract(root *tree.Node) {
	if r.Contract == nil {
		return
	}
	r.Contract.Check(root, nil, &r.log)
	if r.log.Failed() {
		root.Become(&tree.Node{Span: root.Span, Marks: tree.Faulty})
		return
	}
	r.Contract.SupplyDefaults(root)
	if r.Want.Kind != shape.Any {
		r.aligner.Fit(root, r.Want)
	}
}

// fill sets v from the fitted tree, and applies the rules of its type and of the caller.
func (r *run) fill(v reflect.Value, root *tree.Node, source *diag.Source) {
	r.binder.Source, r.binder.Arena = source, r.reader.Arena
	if r.Fill != nil {
		r.Fill(v, root, &r.binder)
	} else {
		r.binder.Fill(v, root, r.Want)
		r.binder.Check(v, root, r.Want)
	}
	if !root.Is(tree.Faulty) {
		r.applyChecks(v, root, &r.binder)
	}
}

func (c *Config) applyChecks(v reflect.Value, root *tree.Node, binder *bind.Binder) {
	for _, check := range c.Checks {
		binder.Report(root, check.Apply(v.Addr().Interface()))
	}
}

// conclude settles the log, adds a problem for each repair that the caller forbids,
// and has the format word the problems.
func (c *Config) conclude(log diag.Log) diag.Log {
	log.Settle()
	for _, repair := range log.Repairs {
		if c.Strict || slices.Contains(c.Refused, repair.Code) {
			log.Refuse(diag.Problemf(diag.RefusedRepair, repair.Span,
				"this needs the repair %s (%s), which is not allowed", repair.Code, repair.Code.Message()))
		}
	}
	if c.Reword != nil {
		for i := range log.Problems {
			c.Reword(&log.Problems[i])
		}
	}
	return log
}
