package agentdef_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
)

// offering returns a file whose agent a has a setup m with these keys.
func offering(keys string) string {
	return `
subagents:
  - {name: shared, clazz: C, description: Far., input_schema: '{"properties": {"n": {"type": "integer"}}}'}
  - {name: own, clazz: Hidden}
chat_model_setups: [{name: m, clazz: C, ` + keys + `}]
agents:
  - {name: child, description: Not for the parent.}
  - name: a
    subagents:
      - {name: own, agent: child, input_schema: {required: [text]}}
      - {name: coded, clazz: C}
      - {name: bare, agent: child}
      - {name: mapped, clazz: C, input_schema: {type: object}}
      - {name: garbled, clazz: C, input_schema: "{"}
      - {name: scalar, agent: child, input_schema: {type: string}}`
}

func TestCatalogOffersWhatTheSetupLists(t *testing.T) {
	catalog, err := load(t, offering("subagents: [shared, own, coded]")).Catalog("a", "m")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, tool := range catalog.Tools() {
		got = append(got, tool.Name()+": "+tool.Description())
	}
	equal(t, got, []string{
		"_subagent_shared: Far. This is a sub-agent.",
		"_subagent_own: Hand a task to own. This is a sub-agent.",
		"_subagent_coded: Hand a task to coded. This is a sub-agent.",
	})
	for call, want := range map[string]error{
		"_subagent_shared, arguments: {n: 1}":    nil,
		"_subagent_shared, arguments: {n: many}": decode.ErrInvalid,
		"_subagent_own, arguments: {text: hi}":   nil,
		"_subagent_own, arguments: {}":           decode.ErrInvalid,
		"_subagent_coded, arguments: {any: 1}":   nil,
		"_subagent_bare, arguments: {}":          decode.ErrInvalid,
	} {
		if _, _, err := catalog.Decode("tool_call: [{fname: " + call + "}]"); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", call, err, want)
		}
	}
}

func TestCatalogIsEmptyIfNothingIsListed(t *testing.T) {
	catalog, err := load(t, offering("model: small")).Catalog("a", "m")
	if err != nil || len(catalog.Names()) > 0 {
		t.Errorf("got %v, %v", catalog, err)
	}
}

func TestCatalogFaults(t *testing.T) {
	for _, c := range []struct{ agent, setup, listed, words string }{
		{"b", "m", "[]", `no agent "b"`},
		{"a", "n", "[]", `no chat model setup "n"`},
		{"a", "m", "own", "a list of names"},
		{"a", "m", "[7]", "a list of names"},
		{"a", "m", "[child]", `no sub-agent "child"`},
		{"a", "m", "[own, own]", "listed twice"},
		{"a", "m", "[bare]", "no input_schema"},
		{"a", "m", "[mapped]", "text that holds JSON"},
		{"a", "m", "[garbled]", "text that holds JSON"},
		{"a", "m", "[scalar]", "must be a mapping"},
	} {
		if _, err := load(t, offering("subagents: "+c.listed)).Catalog(c.agent, c.setup); err == nil || !strings.Contains(err.Error(), c.words) {
			t.Errorf("%v: got %v", c, err)
		}
	}
}
