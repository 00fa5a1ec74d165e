// Package pipeline is the one driver of the stages: find, fit, fill and check. It holds
// the settings behind decode.Option, where this module's own formats can reach them.
//
// Every outcome is in the log: a value may be used only if that has no problem. A Config
// never changes while it runs, and nothing in a value points into the state of a run.
package pipeline

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/agentdecode/agentdecode/internal/describe/contract"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/find/trim"
	"github.com/agentdecode/agentdecode/internal/fit/align"
	"github.com/agentdecode/agentdecode/internal/fit/gotype"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A Config holds the settings of one decoding.
type Config struct {
	Want     *shape.Shape       // of the Go value to fill
	Types    *gotype.Compiler   // that made Want, if the caller has rules of their own
	Format   *Format            // nil for a model's reply in any shape
	Contract *contract.Contract // the run-time schema of such a reply, if it has one

	Limits      syntax.Limits
	Finish      *string     // the provider's finish reason, if the caller gave one
	Markers     *marker.Set // nil for those of the known families
	InReasoning bool        // the prompt opened a reasoning block

	IgnoreUnknown bool // keys that have no place are set aside

	Repairs []func(root *tree.Node, log *diag.Log) // of the fitted tree, by what the caller knows
	Refuses []func(diag.RepairCode) bool
	Checks  []Check
	Err     error // a mistake in the options
}

// Shape returns what an answer is sought as, and fitted to.
func (c *Config) Shape() *shape.Shape {
	if c.Contract != nil {
		return c.Contract.Shape()
	}
	return cmp.Or(c.format().Shape, c.Want)
}

// Run decodes the whole of a text into the zero value v, and returns what it found.
func (c *Config) Run(source *diag.Source, v reflect.Value) diag.Log {
	if problem := c.checkText(source.Text); problem != nil {
		return diag.Log{Problems: []diag.Problem{*problem}}
	}
	if text := syntax.Unix(source.Text); text != source.Text {
		source = &diag.Source{Text: text}
	}
	stripped, escapes := syntax.StripEscapes(source.Text)
	s := takeStages(c)
	defer s.release()
	a, log := s.start(c, stripped), &s.log
	root := c.format().Find(a.Reader, c.Shape(), s.same, log)
	if log.Failed() {
		root = nil
	} else {
		c.fit(a, root)
		c.applyContract(a, root)
	}
	if problem := a.Reader.OverBudget(); problem != nil {
		*log, root = diag.Log{Problems: []diag.Problem{*problem}}, nil
	}
	adviseOnEnding(log.Problems, a.Reader.Ending)
	escapes.Restore(root, log)
	if !log.Failed() && isSmallPart(root, source) {
		data := tree.NewTree(root, source).Detach()
		root, source = data.Root(), data.Source()
	}
	return s.finish(root, v, source)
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
	s := takeStages(c)
	defer s.release()
	source, root := data.Source(), s.reader.Arena.Clone(data.Root())
	a := s.start(c, source.Text)
	root.Shift(-source.Start) // the reader counts from the start of what it has
	a.Fit(root, c.Shape())
	c.applyContract(a, root)
	root.Shift(source.Start)
	s.log.Shift(source.Start)
	return s.finish(root, v, source)
}

// checkText returns the problem of a text that is refused unread, or nil.
func (c *Config) checkText(text string) *diag.Problem {
	if c.Finish != nil && len(text) <= c.Limits.Bytes {
		if problem := checkFinish(text, *c.Finish); problem != nil {
			return problem
		}
	}
	return syntax.CheckText(text, c.Limits)
}

// fit fits the whole of an answer to its shape.
func (c *Config) fit(a *align.Aligner, root *tree.Node) {
	if !a.Verbatim {
		trim.Root(root, c.Shape(), a.Log)
	}
	a.FitRoot(root, c.Shape())
	for _, repair := range c.Repairs {
		repair(root, a.Log)
	}
}

// applyContract has the run-time schema, if there is one, judge the tree that was
// fitted to it, and then fits that to the Go type.
func (c *Config) applyContract(a *align.Aligner, root *tree.Node) {
	if c.Contract == nil {
		return
	}
	c.Contract.Check(root, nil, a.Log)
	if a.Log.Failed() {
		root.Become(&tree.Node{Span: root.Span, Marks: tree.Faulty})
		return
	}
	c.Contract.SupplyDefaults(root)
	if c.Want.Kind != shape.Any {
		a.Fit(root, c.Want)
	}
}

// finish fills v from the fitted tree, if there is one, and applies every rule: those
// of the format, of the Go type and of the caller.
func (s *state) finish(root *tree.Node, v reflect.Value, source *diag.Source) diag.Log {
	c, binder := s.config, &s.binder
	binder.Source, binder.Log, binder.Arena = source, &s.log, s.reader.Arena
	if root != nil {
		if review := c.format().Review; review != nil {
			review(root, binder)
		}
		binder.Fill(v, root, c.Want)
		c.check(binder, root, v)
	}
	c.refuseRepairs(&s.log)
	return s.log
}

// refuseRepairs settles the log, and adds a problem for each repair that the caller forbids.
func (c *Config) refuseRepairs(log *diag.Log) {
	log.Settle()
	for _, repair := range log.Repairs {
		if slices.ContainsFunc(c.Refuses, func(refuses func(diag.RepairCode) bool) bool { return refuses(repair.Code) }) {
			log.Refuse(diag.Problemf(diag.RefusedRepair, repair.Span,
				"this needs the repair %s (%s), which is not allowed", repair.Code, repair.Code.Message()))
		}
	}
}
