package decode

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/fit/bind"
	"github.com/agentdecode/agentdecode/internal/pipeline"
)

// A Checker is a type with rules that tags cannot express. It is checked wherever it
// stands in a value. As with any method, a struct's own Check replaces that of a
// struct it embeds; an embedded pointer that is nil is seen as a zero struct.
type Checker interface {
	// Check returns what is wrong with the value. Each problem needs a Message,
	// and may have a Hint, a Code and a Path that starts at this value, such as
	// goals[2].goal; the decoder fills in the rest. Check is called once every part
	// of the value has the right type, even if validate rules have failed.
	Check() []Problem
}

// The packages below this one cannot name a Checker, so they are told how to call one.
func init() {
	bind.CallCheck = func(pointer any) []diag.Problem {
		if checker, ok := pointer.(Checker); ok {
			return internalProblems(checker.Check())
		}
		return nil
	}
}

// Check adds a rule for the whole value, such as one that needs facts from outside
// it. T must be the type being decoded. The rule is called as [Checker] describes.
func Check[T any](rule func(T) []Problem) Option {
	if rule == nil {
		return failing(errors.New("the rule given to Check is nil"))
	}
	check := pipeline.Check{
		Type:  reflect.TypeFor[T](),
		Apply: func(pointer any) []diag.Problem { return internalProblems(rule(*pointer.(*T))) },
	}
	return pipeline.Setting(func(c *pipeline.Config) { c.Checks = append(c.Checks, check) })
}

// UnknownName returns the problem that name, at path, is not one of the known
// things that noun describes. Its hint offers the nearest and lists the rest,
// which takes time in proportion to their number.
func UnknownName(path, noun, name string, known []string) Problem {
	return Problem{
		Code:    string(diag.UnknownName),
		Path:    path,
		Value:   name,
		Message: fmt.Sprintf("there is no %s %s", noun, diag.Quote(name)),
		Hint:    diag.Suggest(name, known),
	}
}

func internalProblems(problems []Problem) []diag.Problem {
	var converted []diag.Problem
	for _, p := range problems {
		code := cmp.Or(diag.ProblemCode(p.Code), diag.BrokenRule)
		converted = append(converted, diag.Problem{
			Code: code, Path: diag.ParsePath(p.Path), Value: p.Value, Message: p.Message, Hint: cmp.Or(p.Hint, code.Hint()),
			More: max(p.More, 0),
		})
	}
	return converted
}
