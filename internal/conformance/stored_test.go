package conformance

import (
	"encoding/json"
	"os"
	"path"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/agentdecode/agentdecode/decode/decodetest"
	"github.com/agentdecode/agentdecode/plan"
	"github.com/agentdecode/agentdecode/schema"
	"github.com/agentdecode/agentdecode/toolcall"
)

// stored holds files that version 0.1.0 wrote. Users keep such files, so these are never rewritten.
const stored = "testdata/stored/"

func TestStoredGoldenFoldersPass(t *testing.T) {
	t.Setenv("DECODETEST_UPDATE", "")
	decodetest.Golden(t, plan.Decode, stored+"plans")
	decodetest.Golden(t, toolcall.Decode, stored+"calls")
}

func TestStoredValuesOpenWhole(t *testing.T) {
	for file, value := range map[string]any{
		"plan.json":   new(plan.Plan),
		"plan.yaml":   new(plan.Plan),
		"result.json": new(toolcall.Result),
		"result.yaml": new(toolcall.Result),
		"schema.json": new(schema.Schema),
	} {
		marshal, unmarshal, end := json.Marshal, json.Unmarshal, "\n"
		if path.Ext(file) == ".yaml" {
			marshal, unmarshal, end = yaml.Marshal, yaml.Unmarshal, ""
		}
		want := must(os.ReadFile(stored + file))(t)
		if err := unmarshal(want, value); err != nil {
			t.Errorf("%s: %v", file, err)
		} else if got := string(must(marshal(value))(t)) + end; got != string(want) {
			t.Errorf("%s is written back as\n%s", file, got)
		}
	}
}
