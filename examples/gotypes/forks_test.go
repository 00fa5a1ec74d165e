package main

import (
	"strings"
	"testing"

	yaml3 "go.yaml.in/yaml/v3"
	yaml4 "go.yaml.in/yaml/v4"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/decode/decodetest"
	"github.com/agentdecode/agentdecode/plan"
	"github.com/agentdecode/agentdecode/toolcall"
)

// The forks of yaml.v3 are tested here, since the library itself does not depend on them.

type retries struct {
	Times int `yaml:"times"`
	Pause int `yaml:"pause"`
}

func (r *retries) UnmarshalYAML(node *yaml3.Node) error {
	type plain retries
	r.Pause = 5
	return node.Decode((*plain)(r))
}

type shout string

func (s *shout) UnmarshalYAML(node *yaml4.Node) error { //nolint:unparam // the library sets the signature
	*s = shout(strings.ToUpper(node.Value))
	return nil
}

func (s shout) MarshalYAML() (any, error) { //nolint:unparam // likewise
	return &yaml4.Node{Kind: yaml4.ScalarNode, Value: string(s)}, nil
}

func TestMethodsForAForkAreCalled(t *testing.T) {
	type job struct {
		Retries retries    `yaml:"retries"`
		Name    shout      `yaml:"name"`
		Rest    yaml3.Node `yaml:"rest"`
	}
	got := decodetest.Clean(t, decode.Into[job], "retries: {times: 2}\nname: hey\nrest: [1, '2']\n")
	const want = `{"retries":{"times":2,"pause":5},"name":"HEY","rest":[1,"2"]}`
	if written, err := decode.ValueOf(got); err != nil || written.String() != want {
		t.Errorf("got %s, %v\nwant %s", written, err, want)
	}
}

func TestAForkNeverReadsNothingInSilence(t *testing.T) {
	for _, unmarshal := range []func([]byte, any) error{yaml3.Unmarshal, yaml4.Unmarshal} {
		var result toolcall.Result
		err := unmarshal([]byte("tool_call: [{fname: ring}]"), &result)
		if err == nil || !strings.Contains(err.Error(), "gopkg.in/yaml.v3") {
			t.Errorf("got %+v, %v; want advice to use yaml.v3", result, err)
		}
		var p plan.Plan
		err = unmarshal([]byte("optional_complex_plan: {optional_doc_ids: 'docid-a,docid-b', goals: []}"), &p)
		if err != nil || len(p.Complex.DocIDs) != 2 {
			t.Errorf("got %+v, %v; want two documents", p.Complex, err)
		}
	}
}

func TestAForkNeverWritesANodeInSilence(t *testing.T) {
	value := decodetest.Clean(t, decode.Into[decode.Value], "a: 1")
	for _, marshal := range []func(any) ([]byte, error){yaml3.Marshal, yaml4.Marshal} {
		for _, v := range []any{value, &value, []any{value}, toolcall.Result{OK: true}, plan.Plan{}, toolcall.Schema(), toolcall.Catalog{}, decode.Preview{}} {
			if text, err := marshal(v); err == nil || !strings.Contains(err.Error(), "gopkg.in/yaml.v3") {
				t.Errorf("%T: got %s, %v; want advice to use yaml.v3", v, text, err)
			}
		}
	}
}
