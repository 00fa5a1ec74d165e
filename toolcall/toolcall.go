// Package toolcall decodes the reply of a Thalabus AgentToolPreparer: OK, or an
// ordered batch of tool calls. It also reads the call syntaxes that open models
// were trained on, and can check calls against a [Catalog]. It runs no tool unless
// asked to.
package toolcall

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/internal/calls"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/pipeline"
	"github.com/agentdecode/agentdecode/internal/syntax"
)

// A Result is either OK or at least one call. The zero Result, which comes with an
// error, is neither.
type Result struct {
	OK    bool // the model said that no tool is needed
	Calls []Call
}

// A Call is one use of a tool.
type Call struct {
	Name      string       `yaml:"fname" json:"fname" validate:"notblank"`
	Arguments decode.Value `yaml:"arguments" json:"arguments"` // a mapping; see [decode.Value.Decode]
}

// notInName has the characters, besides spaces, that show a name to be more than a name.
const notInName = `(){}",;`

// A batch is a Result as it is written, with no calls for OK.
type batch struct {
	Calls []Call `yaml:"tool_call"`
}

func (b batch) result() Result {
	if len(b.Calls) == 0 {
		return Result{OK: true}
	}
	return Result{Calls: b.Calls}
}

// Decode reads a tool preparer's reply, with any tool names and arguments. A rule
// given with [decode.Check] takes a Result, and its paths start at tool_call.
func Decode(reply string, options ...decode.Option) (Result, decode.Report, error) {
	return read(reply, options, func(c *pipeline.Config) { c.Format = calls.AnyTools.Read })
}

// read decodes a reply with the option that sets its format.
func read(reply string, options []decode.Option, format decode.Option) (Result, decode.Report, error) {
	b, report, err := decode.Into[batch](reply, append(slices.Clip(options), format, asResult)...)
	if err != nil {
		return Result{}, report, err
	}
	return b.result(), report, nil
}

// asResult is the last option. It shows the rules of earlier ones a Result in place
// of the batch.
func asResult(c *pipeline.Config) {
	if c.Contract != nil {
		c.Err = errors.New("the Schema option does not apply to tool calls: use a Catalog")
	}
	for i, check := range c.Checks {
		c.Checks[i] = func(pointer any) []diag.Problem {
			result := pointer.(*batch).result()
			return check(&result)
		}
	}
}

// Check implements [decode.Checker]: the name is one word, and the arguments are a
// mapping or left zero.
func (c Call) Check() (problems []decode.Problem) {
	foreign := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(notInName, r) }
	if strings.TrimSpace(c.Name) != "" && strings.ContainsFunc(c.Name, foreign) { // a blank one breaks its tag
		problems = append(problems, decode.Problem{Path: calls.NameKey, Message: fmt.Sprintf("%.80q is not the name of a tool", c.Name), Hint: "give the name alone"})
	}
	if kind := syntax.Tree(c.Arguments).Root().Kind; kind != syntax.Map && kind != syntax.Null {
		problems = append(problems, decode.Problem{Path: calls.ArgumentsKey, Message: "expected a mapping, found " + kind.String(), Hint: "give each argument under its name"})
	}
	return problems
}

// arguments returns the call's arguments, with an empty mapping for the zero Value.
func (c Call) arguments() decode.Value {
	if syntax.Tree(c.Arguments).Root().Kind == syntax.Null {
		return decode.Value(syntax.NewTree(&syntax.Node{Kind: syntax.Map}, ""))
	}
	return c.Arguments
}

// Validate applies the rules of [Decode] to a result built by hand.
func (r Result) Validate() error {
	return decode.Validate(batch{r.Calls}, decode.Check(func(batch) []decode.Problem {
		if r.OK == (len(r.Calls) == 0) {
			return nil
		}
		return []decode.Problem{{Message: "a result must be either OK or a list of calls", Hint: "set exactly one of OK and Calls"}}
	}))
}
