package pipeline

import (
	"reflect"
	"slices"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/fit/bind"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// OwnRules returns the problems that a decode.Checker finds with itself. Package
// decode sets it, since only that can name the interface; a program without that
// package has no such type.
var OwnRules = func(any) []diag.Problem { return nil }

// A Job is the filling and checking of what one text holds.
type Job struct {
	Log *diag.Log

	source *diag.Source
	arena  *tree.Arena // that takes the nodes back afterwards, or nil
	latest bind.Binder
}

// binder returns a fresh binder, which takes the place of the one before.
func (j *Job) binder() *bind.Binder {
	b := j.latest.Init(j.source, j.Log, OwnRules)
	b.Arena = j.arena
	return b
}

// CheckAs fills a new Go value from n, the part at the path that was fitted to the
// shape of its type, and applies the rules of that type.
func (j *Job) CheckAs(want *shape.Shape, n *tree.Node, at diag.Path) reflect.Value {
	v, binder, before := reflect.New(want.Type).Elem(), j.binder(), len(j.Log.Problems)
	binder.Fill(v, n, want)
	binder.Check(v, n, want)
	for i := before; i < len(j.Log.Problems); i++ {
		j.Log.Problems[i].Path = slices.Concat(at, j.Log.Problems[i].Path)
	}
	return v
}

// Validate applies the rules to a value that was built by hand.
func (c *Config) Validate(v reflect.Value, log *diag.Log) {
	c.check((&Job{Log: log}).binder(), nil, v)
}

func (c *Config) check(binder *bind.Binder, root *tree.Node, v reflect.Value) {
	binder.Check(v, root, c.Want)
	if len(c.Checks) == 0 || root != nil && root.Is(tree.Faulty) {
		return
	}
	result := c.Result(v)
	for _, check := range c.Checks {
		binder.Report(root, check(result))
	}
}

// Result returns a pointer to what the caller gets for the filled value v.
func (c *Config) Result(v reflect.Value) any {
	if convert := c.format().Result; convert != nil {
		return convert(v.Addr().Interface())
	}
	return v.Addr().Interface()
}
