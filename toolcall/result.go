package toolcall

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/internal/find/calls"
	"github.com/agentdecode/agentdecode/internal/opaque"
	"github.com/agentdecode/agentdecode/internal/tree"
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

	ID        string `yaml:"id,omitempty" json:"id,omitempty"`               // the provider's, to send back with the result
	Namespace string `yaml:"namespace,omitempty" json:"namespace,omitempty"` // of the tool, if it is in one
}

// String returns the name and the arguments, as in {forecast {"days":3}}.
func (c Call) String() string { return fmt.Sprintf("{%s %s}", c.Name, c.Arguments) }

// notInName has the characters, besides spaces, that show a name to be more than a name.
const notInName = `(){}",;`

// A batch is a Result as it is written, with no calls for OK.
type batch struct {
	Calls []Call `yaml:"tool_call"`
}

func resultOf(list []Call) Result {
	if len(list) == 0 {
		return Result{OK: true}
	}
	return Result{Calls: list}
}

// Check implements [decode.Checker]: the name is one word, and the arguments are a
// mapping or left zero.
func (c Call) Check() (problems []decode.Problem) {
	foreign := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(notInName, r) }
	if strings.TrimSpace(c.Name) != "" && strings.ContainsFunc(c.Name, foreign) { // a blank one breaks its tag
		problems = append(problems, decode.Problem{
			Path:    calls.NameKey,
			Message: fmt.Sprintf("%.80q is not the name of a tool", c.Name),
			Hint:    "give the name alone",
		})
	}
	if kind := opaque.Open(c.Arguments).Root().Kind; kind != tree.Map && kind != tree.Null {
		problems = append(problems, decode.Problem{
			Path:    calls.ArgumentsKey,
			Message: "expected a mapping, found " + kind.String(),
			Hint:    "give each argument under its name",
		})
	}
	return problems
}

// arguments returns the call's arguments, with an empty mapping for the zero Value.
func (c Call) arguments() decode.Value {
	if c.Arguments.Type() == decode.TypeNull {
		return *opaque.New[decode.Value](tree.NewTree(&tree.Node{Kind: tree.Map}, nil))
	}
	return c.Arguments
}

// Validate applies the rules of [Decode] to a result built by hand.
func (r Result) Validate() error {
	return decode.Validate(batch{r.Calls}, decode.Check(func(batch) []decode.Problem {
		if r.OK == (len(r.Calls) == 0) {
			return nil
		}
		const message = "a result must be either OK or a list of calls"
		return []decode.Problem{{Message: message, Hint: "set exactly one of OK and Calls"}}
	}))
}

// value returns the document that stands for r.
func (r Result) value() (decode.Value, error) {
	if err := r.Validate(); err != nil {
		return decode.Value{}, err
	}
	if r.OK {
		return decode.ValueOf("OK")
	}
	written := slices.Clone(r.Calls)
	for i, call := range written {
		written[i] = Call{Name: call.Name, Arguments: call.arguments()}
	}
	return decode.ValueOf(batch{written})
}

// MarshalJSON writes "OK" or {"tool_call": […]}, the preparer's format, which has no place
// for ids and namespaces; marshal the calls to keep those. It fails for a result that is not valid.
func (r Result) MarshalJSON() ([]byte, error) {
	value, err := r.value()
	if err != nil {
		return nil, err
	}
	return value.MarshalJSON()
}

// MarshalYAML is [Result.MarshalJSON] for gopkg.in/yaml.v3. It fails for other libraries.
func (r Result) MarshalYAML() (any, error) { return r.value() }

// UnmarshalJSON reads what [Result.MarshalJSON] writes, with no repair. A model's
// reply needs [Decode].
func (r *Result) UnmarshalJSON(data []byte) error {
	var value decode.Value
	if err := value.UnmarshalJSON(data); err != nil {
		return err
	}
	return r.set(value)
}

// UnmarshalYAML is [Result.UnmarshalJSON] for gopkg.in/yaml.v3. It fails for other libraries.
func (r *Result) UnmarshalYAML(unmarshal func(any) error) error {
	var value decode.Value
	if err := value.UnmarshalYAML(unmarshal); err != nil {
		return err
	}
	return r.set(value)
}

// set is the inverse of [Result.value].
func (r *Result) set(value decode.Value) error {
	var b batch
	if value.String() != `"OK"` {
		if _, err := value.Decode(&b, decode.Strict()); err != nil {
			return err
		}
	}
	*r = resultOf(b.Calls)
	return nil
}
