// Package pipeline joins the stages: locate, read, align, fill and check. It holds
// the settings behind decode.Option, where this module's own formats can reach them.
package pipeline

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/agentdecode/agentdecode/internal/describe/contract"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/find/native"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/fit/align"
	"github.com/agentdecode/agentdecode/internal/fit/bind"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A Format reads the text of a.Reader into a tree that is aligned to want. After a
// problem that leaves nothing to check, it returns nil.
type Format func(a *align.Aligner, want *shape.Shape) *tree.Node

// A Config holds the settings of one decoding.
type Config struct {
	Limits      syntax.Limits
	Finish      *string     // the provider's finish reason, if the caller gave one
	Markers     *marker.Set // nil for those of the known families
	InReasoning bool        // the prompt opened a reasoning block
	Refuses     []func(diag.RepairCode) bool
	Contract    *contract.Contract
	Format      Format                             // nil for a model's reply in any shape
	Custom      func(pointer any) []diag.Problem   // the rules that types declare
	Checks      []func(pointer any) []diag.Problem // the caller's rules for the whole value
	Err         error                              // a mistake in the options
}

// Run decodes text into the zero value v, whose type has the shape want.
func (c *Config) Run(text string, v reflect.Value, want *shape.Shape, log *diag.Log) {
	reader := &syntax.Reader{Limits: c.Limits, Markers: cmp.Or(c.Markers, native.Markers), InReasoning: c.InReasoning}
	if c.Finish != nil && len(text) <= c.Limits.Bytes {
		if problem := checkFinish(text, *c.Finish); problem != nil {
			log.Refuse(*problem)
			return
		}
		reader.Ending = EndingOf(*c.Finish)
	}
	if problem := syntax.CheckText(text, c.Limits); problem != nil {
		log.Refuse(*problem)
		return
	}
	text = syntax.Unix(text)
	var escapes syntax.Escapes
	reader.Text, escapes = syntax.StripEscapes(text)
	format := c.Format
	if format == nil {
		format = c.reply
	}
	root := format(align.New(reader, log), want)
	adviseOnEnding(log.Problems, reader.Ending)
	escapes.Restore(root, log)
	c.finish(text, root, v, want, log)
}

// Rerun decodes a tree that an earlier Run kept untyped.
func (c *Config) Rerun(data tree.Tree, v reflect.Value, want *shape.Shape, log *diag.Log) {
	a := align.New(&syntax.Reader{Text: data.Reply(), Limits: c.Limits, Markers: native.Markers}, log)
	root := data.Root().Clone()
	c.align(a, root, want, a.Fit)
	c.finish(data.Reply(), root, v, want, log)
}

// reply is the Format of a model's reply.
func (c *Config) reply(a *align.Aligner, want *shape.Shape) *tree.Node {
	sought := want
	if c.Contract != nil {
		sought = c.Contract.Shape()
	}
	root := locate.Find(a.Reader, sought, a.Log)
	if a.Log.Failed() {
		return nil
	}
	c.align(a, root, want, a.FitRoot)
	return root
}

// align fits root to the run-time schema, if there is one, and then to the Go type.
func (c *Config) align(a *align.Aligner, root *tree.Node, want *shape.Shape, fit func(*tree.Node, *shape.Shape)) {
	if c.Contract == nil {
		fit(root, want)
		return
	}
	fit(root, c.Contract.Shape())
	c.Contract.Check(root, nil, a.Log)
	if a.Log.Failed() {
		root.Become(&tree.Node{Span: root.Span, Marks: tree.Faulty})
	} else if want.Kind != shape.Any {
		a.Fit(root, want)
	}
}

// File is the Format of a file that a person wrote: strict YAML, with no repair.
func File(a *align.Aligner, want *shape.Shape) *tree.Node {
	root, problem := syntax.ReadStrict(a.Reader.Text, a.Reader.Limits)
	if problem != nil {
		a.Log.Refuse(*problem)
		return nil
	}
	a.Mode = align.File
	a.Fit(root, want)
	return root
}

// finish fills v from an aligned tree, and applies the rules of its type and those
// of the caller.
func (c *Config) finish(text string, root *tree.Node, v reflect.Value, want *shape.Shape, log *diag.Log) {
	if root != nil {
		binder := bind.New(text, log, c.Custom)
		binder.Fill(v, root, want)
		c.check(binder, root, v, want)
	}
	log.Settle()
	for _, repair := range log.Repairs {
		if slices.ContainsFunc(c.Refuses, func(refuses func(diag.RepairCode) bool) bool { return refuses(repair.Code) }) {
			log.Refuse(diag.Problemf(diag.RefusedRepair, repair.Span,
				"this needs the repair %s (%s), which is not allowed", repair.Code, repair.Code.Message()))
		}
	}
}

// Validate applies the rules to a value that was built by hand.
func (c *Config) Validate(v reflect.Value, want *shape.Shape, log *diag.Log) {
	c.check(bind.New("", log, c.Custom), nil, v, want)
}

func (c *Config) check(binder *bind.Binder, root *tree.Node, v reflect.Value, want *shape.Shape) {
	binder.Check(v, root, want)
	if root != nil && root.Is(tree.Faulty) {
		return
	}
	for _, check := range c.Checks {
		binder.Report(root, check(v.Addr().Interface()))
	}
}
