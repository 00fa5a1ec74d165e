// Package pipeline is the one driver of the stages: find, fit, fill and check. It holds
// the settings behind decode.Option, where this module's own formats can reach them.
//
// Every outcome is in the log: a value may be used only if that has no problem. A Config
// never changes while it runs, and nothing in a value points into the state of a run.
package pipeline

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"

	"github.com/agentdecode/agentdecode/internal/describe/contract"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/find/native"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/fit/align"
	"github.com/agentdecode/agentdecode/internal/fit/bind"
	"github.com/agentdecode/agentdecode/internal/fit/gotype"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A Config holds the settings of one decoding. Make one with New.
type Config struct {
	Format
	Want     *shape.Shape       // of the Go value to fill
	Types    *gotype.Compiler   // that makes Want
	Contract *contract.Contract // the run-time schema of the reply, if it has one

	Limits      syntax.Limits
	Finish      *string // the provider's finish reason, if the caller gave one
	Markers     *marker.Set
	InReasoning bool // the prompt opened a reasoning block
	Policy      align.Policy

	Repairs []func(root *tree.Node, log *diag.Log) // of the fitted tree, by what the caller knows
	Strict  bool                                   // every repair is refused
	Refused []diag.RepairCode
	Checks  []Check
	Err     error // a mistake in the options
}

// A Format finds the tree of a text and names its shape. Only Find must be set.
type Format struct {
	// Find returns the one answer in the reader's text. If there is none it logs
	// why, and returns what it could read, or nil.
	Find func(reader *syntax.Reader, want *shape.Shape, same locate.Same, log *diag.Log) *tree.Node
	// Shape is what the answer is fitted to, in place of the shape of the Go type.
	Shape *shape.Shape
	// Fill sets and checks the zero value v, where that is not laid out as the fitted tree is.
	// It marks root tree.Faulty if a part of v could not be set. The binder has the log.
	Fill func(v reflect.Value, root *tree.Node, binder *bind.Binder)
	// Reword puts a problem in the terms of whoever wrote the text.
	Reword func(*diag.Problem)
	// ProseKey is the key under which the value has what the model says to a person.
	ProseKey string
}

// A Check is a rule of the caller for the whole value.
type Check struct {
	Type  reflect.Type // of the value that it takes
	Apply func(pointer any) []diag.Problem
}

// An Option is a Setting, in a form that a public package can name without showing a Config.
type Option interface{ apply(*Config) }

// A Setting changes a Config.
type Setting func(*Config)

func (s Setting) apply(c *Config) { s(c) }

// New returns the settings for a model's reply, as changed by the options that are not nil.
func New[O Option](options ...O) *Config {
	c := &Config{Format: Format{Find: locate.Find}, Types: gotype.Standard, Limits: syntax.DefaultLimits, Markers: native.Markers}
	for _, option := range options {
		if Option(option) != nil {
			option.apply(c)
		}
	}
	return c
}

// Target makes t the type to fill. It returns the mistakes in that and in the options.
func (c *Config) Target(t reflect.Type) (err error) {
	c.Want, err = c.Types.Of(t)
	for _, check := range c.Checks {
		if check.Type != t {
			return errors.Join(err, c.Err, fmt.Errorf("the rule given to Check takes a %s, not a %s", check.Type, t))
		}
	}
	return errors.Join(err, c.Err)
}

// sought returns what an answer is sought as, and fitted to.
func (c *Config) sought() *shape.Shape {
	if c.Contract != nil {
		return c.Contract.Shape()
	}
	return cmp.Or(c.Shape, c.Want)
}

// File returns the setting for a file that a person wrote: strict YAML, with no repair. Its
// review applies the format's own rules to the fitted tree, leaves that in the layout of
// the Go type, and may keep its nodes.
func File(want *shape.Shape, review func(*tree.Node, *diag.Log), reword func(*diag.Problem)) Setting {
	return func(c *Config) {
		c.Find, c.Shape, c.Reword, c.Policy.Verbatim = findStrictly, want, reword, true
		c.Fill = func(v reflect.Value, root *tree.Node, binder *bind.Binder) {
			review(root, binder.Log)
			binder.Fill(v, root, c.Want)
			binder.Check(v, root, c.Want)
		}
	}
}

func findStrictly(reader *syntax.Reader, _ *shape.Shape, _ locate.Same, log *diag.Log) *tree.Node {
	reader.Arena = new(tree.Arena) // which no later text takes over
	root, problem := syntax.ReadStrict(reader.Text, reader.Limits)
	if problem != nil {
		log.Refuse(problem)
		return nil
	}
	return root
}
