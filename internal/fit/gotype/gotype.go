// Package gotype compiles a Go type to a shape, with all that its tags and methods
// declare. What cannot be honoured is an error that names the type or field.
//
// It first builds the shapes of the type and of its parts, which may hold each other.
// Then it adds to each what its methods declare, what its tags do, and its defaults.
package gotype

import (
	"fmt"
	"reflect"
	"slices"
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
	for _, step := range []func(*shape.Shape) error{readMethods, forFields(readTags), forFields(checkDefault)} {
		for _, s := range b.built {
			if err := step(s); err != nil {
				return nil, err
			}
		}
	}
	markRuleless(root)
	return root, nil
}

// forFields returns the step that is taken for each field of a struct.
func forFields(step func(*shape.Field) error) func(*shape.Shape) error {
	return func(s *shape.Shape) error {
		if !s.IsStruct() {
			return nil
		}
		for i := range s.Fields {
			if err := step(&s.Fields[i]); err != nil {
				return fieldError(s.Type, s.Fields[i].Go, err)
			}
		}
		s.Reindex()
		return nil
	}
}

// markRuleless marks the shapes within root in which no rule applies at any depth, so
// that the check of a reply need not enter them.
func markRuleless(root *shape.Shape) {
	holders := map[*shape.Shape][]*shape.Shape{root: nil}
	var ruled []*shape.Shape
	for queue := []*shape.Shape{root}; len(queue) > 0; queue = queue[1:] {
		s := queue[0]
		if s.Ruleless = !hasRules(s); !s.Ruleless {
			ruled = append(ruled, s)
		}
		for _, part := range partsOf(s) {
			if _, seen := holders[part]; !seen {
				queue = append(queue, part)
			}
			holders[part] = append(holders[part], s)
		}
	}
	for ; len(ruled) > 0; ruled = ruled[1:] {
		for _, holder := range holders[ruled[0]] {
			if holder.Ruleless {
				holder.Ruleless, ruled = false, append(ruled, holder)
			}
		}
	}
}

// hasRules reports whether s or one of its fields has a rule that fitting does not see to.
func hasRules(s *shape.Shape) bool {
	return s.Checks || s.Parts != nil || s.Inner != nil || s.Via.IsMethod() && s.IsStruct() || s.HasKeyRules() ||
		slices.ContainsFunc(s.Constraints, func(c *shape.Constraint) bool { return !c.Fitted }) ||
		slices.ContainsFunc(s.Fields, func(f shape.Field) bool { return f.Rules != nil || f.Constraint != nil })
}

// partsOf returns the shapes of the Go values directly within one of shape s.
func partsOf(s *shape.Shape) []*shape.Shape {
	if s.Inner != nil {
		return []*shape.Shape{s.Inner}
	}
	parts := slices.Clone(s.Options)
	for _, f := range s.Fields {
		parts = append(parts, f.Shape)
	}
	if s.Items != nil {
		parts = append(parts, s.Items)
	}
	return parts
}
