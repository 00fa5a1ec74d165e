package pipeline

import (
	"fmt"
	"reflect"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/fit/bind"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A Check is a rule of the caller for the whole value.
type Check struct {
	Type  reflect.Type // of the value that it takes
	Apply func(pointer any) []diag.Problem
}

// VerifyChecks returns an error unless each check takes what the caller gets for a filled t.
func (c *Config) VerifyChecks(t reflect.Type) error {
	if len(c.Checks) > 0 && c.format().Result != nil {
		t = reflect.TypeOf(c.result(reflect.New(t).Elem())).Elem()
	}
	for _, check := range c.Checks {
		if check.Type != t {
			return fmt.Errorf("the rule given to Check takes a %s, not a %s", check.Type, t)
		}
	}
	return nil
}

// Validate applies the rules to a value that was built by hand.
func (c *Config) Validate(v reflect.Value, log *diag.Log) {
	c.check(&bind.Binder{Log: log}, nil, v)
}

func (c *Config) check(binder *bind.Binder, root *tree.Node, v reflect.Value) {
	binder.Check(v, root, c.Want)
	if len(c.Checks) == 0 || root != nil && root.Is(tree.Faulty) {
		return
	}
	result := c.result(v)
	for _, check := range c.Checks {
		binder.Report(root, check.Apply(result))
	}
}

// result returns a pointer to what the caller gets for the filled value v.
func (c *Config) result(v reflect.Value) any {
	if convert := c.format().Result; convert != nil {
		return convert(v.Addr().Interface())
	}
	return v.Addr().Interface()
}
