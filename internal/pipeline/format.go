package pipeline

import (
	"cmp"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/fit/align"
	"github.com/agentdecode/agentdecode/internal/fit/bind"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A Format finds the tree of a text and names its shape. It never changes.
type Format struct {
	// Find returns the one answer in the reader's text. If there is none it logs
	// why, and returns what it could read, or nil.
	Find func(reader *syntax.Reader, want *shape.Shape, same locate.Same, log *diag.Log) *tree.Node
	// Shape is what the answer is fitted to. If it is nil, that of the Go type is.
	Shape  *shape.Shape
	Policy align.Policy
	// Review, if set, applies the format's own rules to the fitted tree, and leaves
	// that in the layout of the Go type. The binder has the log.
	Review func(root *tree.Node, binder *bind.Binder)
	// KeepsNodes lets Review keep nodes. Otherwise their memory serves the next text.
	KeepsNodes bool
	// Result, if set, turns a pointer to the filled value into one to what the caller gets.
	Result func(pointer any) any
	// ProseKey, if set, is the key under which Review adds what the model says to a person.
	ProseKey string
}

// reply is the Format of a model's reply in any shape.
var reply = &Format{Find: locate.Find}

func (c *Config) format() *Format { return cmp.Or(c.Format, reply) }

// File returns the Format of a file that a person wrote: strict YAML, with no repair.
// Its review may keep nodes.
func File(want *shape.Shape, review func(root *tree.Node, log *diag.Log)) *Format {
	return &Format{
		Find: findStrictly, Shape: want, Policy: align.Policy{Verbatim: true}, KeepsNodes: true,
		Review: func(root *tree.Node, binder *bind.Binder) { review(root, binder.Log) },
	}
}

func findStrictly(reader *syntax.Reader, _ *shape.Shape, _ locate.Same, log *diag.Log) *tree.Node {
	root, problem := syntax.ReadStrict(reader.Text, reader.Limits)
	if problem != nil {
		log.Refuse(problem)
		return nil
	}
	return root
}
