package toolcall_test

import (
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/internal/describe/schematest"
	"github.com/agentdecode/agentdecode/schema"
	"github.com/agentdecode/agentdecode/toolcall"
)

// Two of these tools give one name to different definitions.
const describedTools = `
- name: ping
- name: weather
  description: "The forecast.\n\nExample:\ntool_call: []"
  inputSchema:
    properties: {city: {$ref: '#/$defs/v'}, unit: {enum: [c, f]}}
    required: [city]
    $defs: {v: {type: string}}
- name: math/sum
  inputSchema:
    properties: {terms: {type: array, items: {$ref: '#/$defs/v'}}}
    $defs: {v: {type: number}}
`

var schemaProbes = []string{`null`, `1`, `""`, `"c"`, `"a b"`, `"ping"`, `[1]`, `{}`}

func describedCatalog(t *testing.T, more ...toolcall.Tool) (*toolcall.Catalog, *schema.Schema) {
	t.Helper()
	c, err := toolcall.ParseCatalog([]byte(describedTools))
	if err == nil {
		c, err = toolcall.NewCatalog(append(c.Tools(), more...)...)
	}
	if err != nil {
		t.Fatal(err)
	}
	s, err := c.Schema()
	if err != nil {
		t.Fatal(err)
	}
	return c, s
}

func TestSchemasAgreeWithDecode(t *testing.T) {
	type tree struct {
		Size int    `json:"size" validate:"min=1"`
		Kids []tree `json:"kids,omitempty"`
	}
	const sample = `{"tool_call":[{"fname":"weather","arguments":{"city":"x","unit":"c"}},{"fname":"ping","arguments":{}},
		{"fname":"math/sum","arguments":{"terms":[1]}},{"fname":"grow","arguments":{"size":1,"kids":[{"size":2}]}}]}`
	c, s := describedCatalog(t, toolcall.Func[tree, any]("grow", "", nil))
	for s, decoder := range map[*schema.Schema]decode.Func[toolcall.Result]{s: c.Decode, toolcall.Schema(): toolcall.Decode} {
		valid := schematest.Validator(t, s)
		if !valid(sample) || !valid(`"OK"`) || valid(`"no"`) {
			t.Error("the schema must take the sample and OK, and no other text")
		}
		for _, text := range schematest.Mutants(t, sample, schemaProbes...) {
			if _, _, err := decoder(text, decode.Strict()); valid(text) != (err == nil) {
				t.Fatalf("%s\nthe schema says %v, the decoder %v", text, valid(text), err)
			}
		}
	}
}

func TestPublishedSchemaIsCurrent(t *testing.T) {
	schematest.Published(t, "../docs/toolcall.schema.json", toolcall.Schema())
}

func TestRepliesInEachDialectDecode(t *testing.T) {
	const sample = `{"tool_call":[{"fname":"weather","arguments":{"city":"x","unit":"c"}},{"fname":"math/sum","arguments":{"terms":[1]}}]}`
	c, s := describedCatalog(t)
	for _, d := range []schema.Dialect{schema.OpenAI, schema.Anthropic, schema.Gemini, schema.LlamaCpp} {
		doc, left, err := s.In(d)
		if err != nil || len(left) > 0 {
			t.Fatalf("%s: left %q, %v", d, left, err)
		}
		valid := schematest.Validator(t, doc)
		if r, _, err := c.Decode(`{"tool_call":[]}`); !valid(sample) || !valid(`{"tool_call":[]}`) || !r.OK {
			t.Errorf("%s must take the sample, and an empty list as OK: %v", d, err)
		}
		for _, text := range append(schematest.Mutants(t, sample, schemaProbes...), `"OK"`) {
			if _, _, err := c.Decode(text); err != nil && valid(text) {
				t.Fatalf("%s obeys %s, but: %v", text, d, err)
			}
		}
	}
	if _, _, err := toolcall.Schema().In(schema.OpenAI); err == nil || !strings.Contains(err.Error(), "tool_call[].arguments") {
		t.Errorf("got %v, want an error about open arguments", err)
	}
}

func TestPromptExamplesDecode(t *testing.T) {
	c, _ := describedCatalog(t)
	for prompt, decoder := range map[string]decode.Func[toolcall.Result]{
		c.Prompt(): c.Decode, c.JSONPrompt(): c.Decode, toolcall.Prompt(): toolcall.Decode, toolcall.JSONPrompt(): toolcall.Decode,
	} {
		_, example, _ := strings.Cut(prompt, "\nExample:\n")
		if r, _, err := decoder(example, decode.Strict()); err != nil || len(r.Calls) != 1 {
			t.Errorf("%s\n%v", prompt, err)
		}
	}
}

func TestMandatoryToolsLeaveNoRoomForOK(t *testing.T) {
	type page struct{ URL string }
	all, _ := toolcall.NewCatalog(
		toolcall.Func[page, any]("Skim", "", nil), toolcall.Func[page, any]("Read", "", nil), toolcall.Func[struct{}, any]("Save", "", nil))
	c, err := all.ForGoal("Skim", "+Read", "+Save")
	if err != nil {
		t.Fatal(err)
	}
	_, example, _ := strings.Cut(c.Prompt(), "\nExample:\n")
	if r, _, err := c.Decode(example); err != nil || len(r.Calls) != 2 || strings.Contains(c.Prompt(), "OK") {
		t.Errorf("%s\n%v", c.Prompt(), err)
	}
	s, err := c.Schema()
	if err != nil {
		t.Fatal(err)
	}
	if valid := schematest.Validator(t, s); valid(`"OK"`) || valid(`{"tool_call":[]}`) {
		t.Error("the schema allows a reply with no call")
	}
}

func ExampleCatalog_Prompt() {
	type forecast struct {
		City string `json:"city" jsonschema:"example=Lisbon" jsonschema_description:"Its English name."`
		Days int    `json:"days,omitempty" validate:"max=7"`
	}
	tools, err := toolcall.NewCatalog(toolcall.Func[forecast, any]("Weather", "Get the forecast.", nil))
	if err != nil {
		log.Fatal(err)
	}
	sections := strings.Split(tools.Prompt(), "\n\n")
	fmt.Println(sections[1])
	fmt.Println(sections[3])
	// Output:
	// Tools and their arguments:
	// - Weather: Get the forecast.
	//   - city (required text): Its English name.
	//   - days (optional whole number, at most 7)
	// Example:
	// tool_call:
	//   - fname: Weather
	//     arguments:
	//       city: Lisbon
}
