// Package contract compiles a JSON Schema given at run time: to the shape that
// a reply is fitted to, and to the check of everything a shape cannot say.
//
// Only santhosh-tekuri/jsonschema refuses a value. The code around it spares it
// the values that are plainly sound, bounds its work, and words its faults.
package contract

import (
	"errors"
	"reflect"
	"slices"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// Options say how a schema is read.
type Options struct {
	// Arguments reads it as the arguments of a tool: an object that lists
	// properties and does not mention additionalProperties is closed. An empty
	// list counts only at the root.
	Arguments bool

	// GoType is the type that the schema was exported from, if any, and GoShape its shape.
	GoType  reflect.Type
	GoShape *shape.Shape
	// Omitted has a sentence for each rule of a Go type that the schema lacks.
	Omitted []string
}

// A Contract is a compiled schema. It is immutable and safe for concurrent use.
type Contract struct {
	doc       *tree.Node
	shape     *shape.Shape
	unchecked []schemadoc.Unchecked
	validator *validator
	opts      Options
}

// ErrZero is the error for a public schema that holds no contract.
var ErrZero = errors.New("the schema is nil or zero: make one with schema.For or schema.Parse")

// Compile compiles doc and leaves it unchanged. It fails for what is not a
// schema and for references that lead outside, nowhere or in a circle.
func Compile(doc *tree.Node, opts Options) (*Contract, error) {
	doc, unchecked, err := schemadoc.Normalize(doc, opts.Arguments)
	if err != nil {
		return nil, err
	}
	validator, err := newValidator(doc)
	if err != nil {
		return nil, err
	}
	shapes := shaper{schemadoc.NewUnfolder(doc), map[string]*shape.Shape{}}
	return &Contract{doc: doc, shape: shapes.shape(doc), unchecked: unchecked, validator: validator, opts: opts}, nil
}

// WithExample returns the same contract with one example in place of its own.
func (c *Contract) WithExample(example *tree.Node) *Contract {
	with := *c
	if c.doc.Kind == tree.Map {
		with.doc = c.doc.Clone()
		schemadoc.Set(with.doc, "examples", schemadoc.List(example))
	}
	return &with
}

// GoType returns the type that the schema was exported from and its shape, or nil twice.
func (c *Contract) GoType() (reflect.Type, *shape.Shape) { return c.opts.GoType, c.opts.GoShape }

// Omitted returns a sentence for each rule that only decoding into a Go type enforces.
func (c *Contract) Omitted() []string { return slices.Clone(c.opts.Omitted) }

// Doc returns the schema as it is enforced, in draft 2020-12 and with its keys
// in the order written. The caller must not change it.
func (c *Contract) Doc() *tree.Node { return c.doc }

// Shape returns what a reply is fitted to. It may be looser than the schema.
func (c *Contract) Shape() *shape.Shape { return c.shape }

// Unchecked returns the keywords that are not enforced. The caller must not change them.
func (c *Contract) Unchecked() []schemadoc.Unchecked { return c.unchecked }
