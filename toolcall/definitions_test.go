package toolcall_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/toolcall"
)

func define(t *testing.T, catalog *toolcall.Catalog, p toolcall.Provider) (string, []toolcall.Fallback) {
	t.Helper()
	list, fallbacks, err := catalog.Definitions(p)
	if err != nil {
		t.Fatal(err)
	}
	return string(list), fallbacks
}

func TestDefinitionsHaveEachProvidersForm(t *testing.T) {
	catalog := parse(t, `[{name: find, description: Find it., parameters: {properties: {q: {type: string}}, required: [q]}}]`)
	expand := strings.NewReplacer("NAMED", `"name":"find","description":"Find it."`,
		"SCHEMA", `{"type":"object","properties":{"q":{"type":"string"}},"required":["q"],"additionalProperties":false}`)
	for p, want := range map[toolcall.Provider]string{
		toolcall.OpenAI:          `[{"type":"function","function":{NAMED,"parameters":SCHEMA,"strict":true}}]`,
		toolcall.OpenAIResponses: `[{"type":"function",NAMED,"parameters":SCHEMA,"strict":true}]`,
		toolcall.Anthropic:       `[{NAMED,"input_schema":SCHEMA,"strict":true}]`,
		toolcall.Gemini:          `[{"functionDeclarations":[{NAMED,"parametersJsonSchema":SCHEMA}]}]`,
		toolcall.Ollama:          `[{"type":"function","function":{NAMED,"parameters":SCHEMA}}]`,
		toolcall.LlamaCpp:        `[{"type":"function","function":{NAMED,"parameters":SCHEMA}}]`,
	} {
		if got, fallbacks := define(t, catalog, p); got != expand.Replace(want) || fallbacks != nil {
			t.Errorf("%s: got %s, %v", p, got, fallbacks)
		}
		if got, _ := define(t, &toolcall.Catalog{}, p); got != "[]" {
			t.Errorf("%s: no tools give %s", p, got)
		}
	}
	_, _, err := catalog.Definitions("antropic")
	checkMistake(t, err, `did you mean "anthropic"`)
}

func TestOneLooseToolDoesNotBlockTheOthers(t *testing.T) {
	for _, p := range []toolcall.Provider{toolcall.OpenAI, toolcall.OpenAIResponses, toolcall.Anthropic} {
		list, fallbacks := define(t, shop(t), p)
		if len(fallbacks) != 1 || fallbacks[0].Tool != "tally" || !strings.Contains(fallbacks[0].Reason, "any keys") {
			t.Errorf("%s: the fallbacks are %v", p, fallbacks)
		}
		if strings.Count(list, `"strict":true`) != 2 || len(parse(t, list).Names()) != 3 {
			t.Errorf("%s: got %s", p, list)
		}
	}
}

func TestDefinitionsRespellNames(t *testing.T) {
	long := strings.Repeat("x", 64)
	catalog := parse(t, harbour+fmt.Sprintf("- {name: clock_now}\n- {name: 3d}\n- {name: %s1}\n- {name: %[1]s2}\n", long))
	want := []string{"docks_list", "book", "clock_now_2", "ferries_list", "clock_now", "_d", long, long[:62] + "_2"}
	list, _ := define(t, catalog, toolcall.Anthropic)
	if got := parse(t, list).Names(); !slices.Equal(got, want) {
		t.Fatalf("got %q", got)
	}
	for i, tool := range catalog.Tools() {
		narrow, err := catalog.Only(catalog.Names()[i])
		if err != nil {
			t.Fatal(err)
		}
		if list, _ := define(t, narrow, toolcall.Anthropic); parse(t, list).Names()[0] != want[i] {
			t.Errorf("alone, %s is listed as %s", tool.Name(), list)
		}
	}
}

func TestResponsesKeepTheirNamespaces(t *testing.T) {
	list, _ := define(t, parse(t, harbour), toolcall.OpenAIResponses)
	want := []string{"docks.list", "book", "clock_now", "ferries.list"}
	if got := parse(t, list).Names(); !slices.Equal(got, want) || !strings.Contains(list, `"name":"docks","description":"The berths."`) {
		t.Errorf("got %q from %s", got, list)
	}
}

func TestStrictNullsDecode(t *testing.T) {
	type page struct {
		Size  int    `json:"size,omitempty" validate:"omitempty,min=1"`
		After string `json:"after,omitempty"`
	}
	type findArgs struct {
		Query string `json:"query"`
		Limit int    `json:"limit" default:"10"`
		Pages []page `json:"pages,omitempty"`
	}
	tools := append(parse(t, `
- name: move
  parameters:
    required: [to]
    properties:
      speed: {enum: [slow, fast]}
      note: {type: [string, "null"]}
      to:
        anyOf:
          - {properties: {room: {type: string}, floor: {type: integer}}, required: [room]}
          - {properties: {x: {type: number}, y: {type: number}}, required: [x]}
`).Tools(), toolcall.Func[findArgs, any]("find", "", nil))
	catalog, err := toolcall.NewCatalog(tools...)
	if err != nil {
		t.Fatal(err)
	}
	list, fallbacks := define(t, catalog, toolcall.OpenAI)
	asSent := parse(t, list)
	for raw, want := range map[toolcall.RawCall]string{
		{Name: "find", Arguments: `{"query": "a", "limit": null, "pages": null}`}:                        `{"query":"a","limit":10}`,
		{Name: "find", Arguments: `{"query": "a", "limit": 0, "pages": [{"size": null, "after": "b"}]}`}: `{"query":"a","limit":0,"pages":[{"after":"b"}]}`,
		{Name: "move", Arguments: `{"speed": null, "note": null, "to": {"x": 1, "y": null}}`}:            `{"note":null,"to":{"x":1}}`,
	} {
		if _, _, err := asSent.DecodeCall(raw, decode.Strict()); err != nil || fallbacks != nil {
			t.Errorf("%s is not what the strict definition asks for: %v, %v", raw.Arguments, err, fallbacks)
		}
		if call, _, err := catalog.DecodeCall(raw); call.Arguments.String() != want {
			t.Errorf("%s gives %v, %v", raw.Arguments, call, err)
		}
	}
}
