package toolcall_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/decode/decodetest"
	"github.com/agentdecode/agentdecode/toolcall"
)

// callOf returns a call whose arguments are given as JSON.
func callOf(t *testing.T, name, arguments string) toolcall.Call {
	t.Helper()
	call := toolcall.Call{Name: name}
	if err := json.Unmarshal([]byte(arguments), &call.Arguments); err != nil {
		t.Fatal(err)
	}
	return call
}

func batchOf(calls ...toolcall.Call) toolcall.Result { return toolcall.Result{Calls: calls} }

// checkProblems asserts that err has just these problems, each as its code and path.
func checkProblems(t *testing.T, err error, want ...string) {
	t.Helper()
	var got []string
	if refusal := (*decode.Error)(nil); errors.As(err, &refusal) {
		for _, p := range refusal.Problems {
			got = append(got, p.Code+" "+p.Path)
		}
	} else if err != nil {
		t.Fatalf("not a refusal: %v", err)
	}
	if !slices.Equal(got, want) {
		t.Errorf("problems = %q, want %q\nerror: %v", got, want, err)
	}
}

func TestResultIsOKOrCallsOrZero(t *testing.T) {
	for reply, want := range map[string]string{
		"OK":                       "{true []}",
		"tool_call: []\n":          "{true []}",
		"tool_call:\n- fname: a\n": "{false [{a {}}]}",
		"tool_call: [{fname: b, arguments: {z: 1.10, a: x}}, {fname: a}, {fname: a}]": `{false [{b {"z":1.10,"a":"x"}} {a {}} {a {}}]}`,
		"not OK":                          "{false []}",
		"":                                "{false []}",
		"tool_call: [{fname: a}, {x: 1}]": "{false []}",
	} {
		got, _, err := toolcall.Decode(reply)
		if fmt.Sprint(got) != want || (err != nil) != (want == "{false []}") {
			t.Errorf("Decode(%q) = %v, %v; want %s", reply, got, err, want)
		}
	}
}

func TestInvalidResultsAreNotWritten(t *testing.T) {
	for name, c := range map[string]struct {
		result toolcall.Result
		want   string
	}{
		"neither":           {toolcall.Result{}, "broken-rule "},
		"both":              {toolcall.Result{OK: true, Calls: []toolcall.Call{{Name: "a"}}}, "broken-rule "},
		"blank name":        {batchOf(toolcall.Call{Name: " "}), "broken-rule tool_call[0].fname"},
		"padded name":       {batchOf(toolcall.Call{Name: " a"}), "broken-rule tool_call[0].fname"},
		"name with call":    {batchOf(toolcall.Call{Name: "a"}, toolcall.Call{Name: "b()"}), "broken-rule tool_call[1].fname"},
		"list of arguments": {batchOf(callOf(t, "a", "[1]")), "broken-rule tool_call[0].arguments"},
	} {
		t.Run(name, func(t *testing.T) {
			checkProblems(t, c.result.Validate(), c.want)
			_, err := json.Marshal(c.result)
			checkProblems(t, err, c.want)
			_, err = yaml.Marshal(c.result)
			checkProblems(t, err, c.want)
		})
	}
}

func TestOutputDecodesBack(t *testing.T) {
	const awkward = `{"html":"\u003cp\u003e\n  a: b\n\u003c/p\u003e\n","path":"C:\\new","n":1.10,"rows":[{"id":"007"},null],"say":"no"}`
	for want, result := range map[string]toolcall.Result{
		`{"tool_call":[{"fname":"a","arguments":{}}]}`:              batchOf(toolcall.Call{Name: "a"}),
		`{"tool_call":[{"fname":"a","arguments":` + awkward + `}]}`: batchOf(callOf(t, "a", awkward)),
	} {
		text, err := yaml.Marshal(result)
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range []toolcall.Result{result, decodetest.Clean(t, toolcall.Decode, want), decodetest.Clean(t, toolcall.Decode, string(text))} {
			if got, err := json.Marshal(r); err != nil || string(got) != want {
				t.Errorf("got  %s, %v\nwant %s", got, err, want)
			}
		}
	}
}

func TestOKDecodesBack(t *testing.T) {
	ok := toolcall.Result{OK: true}
	for want, marshal := range map[string]func(any) ([]byte, error){`"OK"`: json.Marshal, "OK\n": yaml.Marshal} {
		if got, err := marshal(ok); err != nil || string(got) != want {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
		decodetest.Equal(t, toolcall.Decode, want, ok)
	}
}

func TestResultUnmarshals(t *testing.T) {
	for name, unmarshal := range map[string]func([]byte, any) error{"JSON": json.Unmarshal, "YAML": yaml.Unmarshal} {
		for _, text := range []string{`"OK"`, `{"tool_call":[{"fname":"a","arguments":{"n":1.10,"id":"7"}}]}`} {
			var r toolcall.Result
			err := unmarshal([]byte(text), &r)
			if got, _ := json.Marshal(r); err != nil || string(got) != text {
				t.Errorf("%s: %s gave %s, %v", name, text, got, err)
			}
		}
		for _, text := range []string{`"no"`, `{}`, `{"OK":true}`, `{"tool_call":[{"fname":"a b","arguments":{}}]}`} {
			if err := unmarshal([]byte(text), new(toolcall.Result)); !errors.Is(err, decode.ErrInvalid) {
				t.Errorf("%s: %s gave %v, want a refusal", name, text, err)
			}
		}
	}
}

func TestCheckTakesAResult(t *testing.T) {
	single := decode.Check(func(r toolcall.Result) []decode.Problem {
		if r.OK || len(r.Calls) == 1 {
			return nil
		}
		return []decode.Problem{{Path: "tool_call[1]", Message: "make one call at a time"}}
	})
	for _, f := range []decode.Func[toolcall.Result]{toolcall.Decode, shop(t).Decode} {
		decodetest.Clean(t, f, "OK", single)
		decodetest.RefusedAt(t, f, "tool_call: [{fname: ping}, {fname: ping}]", "broken-rule", "tool_call[1]", single)
	}
}

func TestSchemaOptionIsAMistake(t *testing.T) {
	_, _, err := toolcall.Decode("OK", decode.Schema(shop(t).Tools()[0].Arguments()))
	checkMistake(t, err, "use a Catalog")
}
