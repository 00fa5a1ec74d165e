// Package gotype compiles a Go type to a shape, with all that its tags and methods
// declare. What cannot be honoured is an error that names the type or field.
//
// It first builds the shapes of the type and of its parts, which may hold each other.
// Then it adds to each what its methods declare, what its tags do, and its defaults.
package gotype

import (
	"fmt"
	"reflect"
	"sync"

	"github.com/agentdecode/agentdecode/internal/fit/bind"
	"github.com/agentdecode/agentdecode/internal/fit/rules"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A Compiler makes the shapes of Go types, each once. It is safe for concurrent use.
type Compiler struct {
	Rules rules.Funcs // the caller's own, for validate tags

	lenient bool     // it passes over rules that it does not know
	cache   sync.Map // reflect.Type to compiled
}

type compiled struct {
	shape *shape.Shape
	err   error
}

var (
	// Standard knows just the validator's rules.
	Standard = &Compiler{}
	// writing serves the values that are only written, whose rules may be anyone's.
	writing = &Compiler{lenient: true}
)

// untyped returns the shape by which any value is written as its own type has it.
func untyped() *shape.Shape { return &shape.Shape{GoType: shape.GoType{Dynamic: writing.Of}} }

// Of is Standard.Of.
func Of(t reflect.Type) (*shape.Shape, error) { return Standard.Of(t) }

// Tree returns the tree that would decode to value.
func Tree(value any) (*tree.Node, error) { return bind.Tree(reflect.ValueOf(value), untyped()) }

// Of returns the shape of a Go type. It fails for a type that no reply can fill,
// and for a tag or method that cannot be honoured.
func (c *Compiler) Of(t reflect.Type) (*shape.Shape, error) {
	entry, _ := c.cache.Load(t)
	result, ok := entry.(compiled)
	if !ok {
		result.shape, result.err = c.compile(t)
		c.cache.Store(t, result)
	}
	return result.shape, result.err
}

func (c *Compiler) compile(t reflect.Type) (root *shape.Shape, err error) {
	defer func() { // in a method of the caller's, or in invopop
		if cause := recover(); cause != nil {
			root, err = nil, fmt.Errorf("reading the tags and methods of %s: panic: %v", t, cause)
		}
	}()
	b := builder{graph: &graph{Compiler: c, seen: map[use]*shape.Shape{}}}
	if root, err = b.shape(t); err != nil {
		return nil, err
	}
	// Each step needs the one before it done for every shape, since types may hold each other.
	for _, step := range []func(*shape.Shape) error{readMethods, readTags, fitDefaults} {
		for _, s := range b.built {
			if err := step(s); err != nil {
				return nil, err
			}
		}
	}
	markRuleless(root)
	root.CallCheck = b.callCheck
	return root, nil
}
