package toolcall_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/agentdecode/agentdecode/decode/decodetest"
	"github.com/agentdecode/agentdecode/toolcall"
)

const searchSchema = `{"type": "object", "properties": {"query": {"type": "string", "minLength": 2}}, "required": ["query"]}`

func TestParseCatalogReadsEveryShape(t *testing.T) {
	expand := strings.NewReplacer("NAMED", `"name": "search", "description": "Find it."`, "SCHEMA", searchSchema)
	for name, list := range map[string]string{
		"MCP array":        `[{NAMED, "inputSchema": SCHEMA, "annotations": {"readOnlyHint": true}}]`,
		"MCP result":       `{"tools": [{NAMED, "inputSchema": SCHEMA}], "nextCursor": "2"}`,
		"JSON-RPC":         `{"jsonrpc": "2.0", "id": 1, "result": {"tools": [{NAMED, "inputSchema": SCHEMA}]}}`,
		"OpenAI chat":      `[{"type": "function", "function": {NAMED, "parameters": SCHEMA, "strict": true}}]`,
		"OpenAI responses": `[{"type": "function", NAMED, "parameters": SCHEMA}]`,
		"OpenAI namespace": `[{"type": "namespace", "name": "web", "tools": [{"type": "function", NAMED, "parameters": SCHEMA}]}]`,
		"Anthropic":        `[{"type": "custom", NAMED, "input_schema": SCHEMA}]`,
		"Gemini":           `[{"googleSearch": {}}, {"functionDeclarations": [{NAMED, "parametersJsonSchema": SCHEMA, "response": SCHEMA}]}]`,
		"Gemini in Python": `{"function_declarations": [{NAMED, "parameters": null, "parameters_json_schema": SCHEMA}]}`,
		"Bedrock":          `{"toolConfig": {"tools": [{"toolSpec": {NAMED, "inputSchema": {"json": SCHEMA}}}, {"cachePoint": {"type": "default"}}]}}`,
		"Bedrock, bare":    `[{NAMED, "inputSchema": {"json": SCHEMA}}]`,
		"OpenAI, older":    `{"model": "m", "functions": [{NAMED, "parameters": SCHEMA}]}`,
		"one tool":         `{NAMED, "inputSchema": SCHEMA}`,
		"YAML":             "tools:\n  - name: search\n    description: Find it.\n    inputSchema: SCHEMA\n",
		"BOM and CRLF":     "\ufeff[\r\n{NAMED, \"inputSchema\": SCHEMA}\r\n]\r\n",
	} {
		t.Run(name, func(t *testing.T) {
			catalog, err := toolcall.ParseCatalog([]byte(expand.Replace(list)))
			if err != nil {
				t.Fatal(err)
			}
			if tools := catalog.Tools(); len(tools) != 1 || tools[0].Name() != "search" || tools[0].Description() != "Find it." {
				t.Fatalf("tools = %v", tools)
			}
			decodetest.Clean(t, catalog.Decode, "tool_call: [{fname: search, arguments: {query: go}}]")
			decodetest.RefusedAt(t, catalog.Decode, "tool_call: [{fname: search, arguments: {query: g}}]", "broken-rule", "tool_call[0].arguments.query")
			decodetest.RefusedAt(t, catalog.Decode, "tool_call: [{fname: search, arguments: {query: go, page: 2}}]", "unknown-key", "tool_call[0].arguments.page")
		})
	}
}

func TestWhichArgumentsAreOpen(t *testing.T) {
	for entry, open := range map[string]bool{
		`{name: t, output_schema: {properties: {extra: {}}}}`:  false,
		`{name: t, inputSchema: {json: {properties: {}}}}`:     false,
		`{name: t, parameters: {type: object, x-origin: crm}}`: true,
		`{name: t}`:                   false,
		`{name: t, parameters: null}`: false,
		`{name: t, parameters: {type: object, properties: {}}}`:                    false,
		`{name: t, parameters: {type: object}}`:                                    true,
		`{name: t, parameters: {properties: {a: {}}, additionalProperties: true}}`: true,
	} {
		catalog, err := toolcall.ParseCatalog([]byte("- " + entry))
		if err != nil {
			t.Fatal(err)
		}
		if _, _, err := catalog.Decode("tool_call: [{fname: t, arguments: {extra: 1}}]"); (err == nil) != open {
			t.Errorf("%s: an extra argument gives %v", entry, err)
		}
	}
}

func TestParseCatalogErrors(t *testing.T) {
	for list, want := range map[string]string{
		"":                       "there is no data",
		"- name: a\n- name: [b":  "toolcall: line ",
		`{"name": "a"}`:          "expected a list of tools",
		`[{name: a}, 5]`:         "tool number 2: it has no name",
		`[{name: a}, {name: a}]`: `tool "a": it is listed twice`,

		`[{"name": "a", "name": "b"}]`:                                     `line 1, column 16: tool "a": the key "name" is given twice`,
		"- function:\n    name: a\n    parameters: {}\n    parameters: {}": `line 4, column 5: tool "a": the key "parameters" is given twice`,
		`[{name: a, parameters: {properties: {name: {}, name: {}}}}]`:      `tool "a": the key "name" is given twice`,
		`{"tools": [], "tools": []}`:                                       `line 1, column 15: the key "tools" is given twice`,

		`[{type: function, parameters: {}}]`:                                  "tool number 1: it has no name",
		`[{search: {parameters: {}}}]`:                                        "tool number 1: it has no name",
		`[{name: a, parameter_definitions: {q: {type: str}}}]`:                `not "parameter_definitions"`,
		`[{name: a, parameters: {city: {type: string}}}]`:                     `tool "a": it would take any arguments`,
		`[{name: a, parameters: {city: string}}]`:                             `tool "a": it would take any arguments`,
		`[{name: a, inputSchema: {jsonSchema: {properties: {}}}}]`:            `tool "a": it would take any arguments`,
		`[{name: a, parameters: {type: object, props: {q: {type: string}}}}]`: `tool "a": it would take any arguments`,
		`[{type: namespace, name: n, tools: [{name: a}, {name: a}]}]`:         `tool "n.a": it is listed twice`,
		`[{name: a, schema: {properties: {}}}]`:                               `tool "a": its schema must be under inputSchema, input_schema or parameters, not "schema"`,
		`[{name: a, parameters: {type: string}}]`:                             `tool "a": its arguments must be a mapping, not text`,
		`[{name: a, parameters: {$ref: "#/$defs/gone"}}]`:                     `tool "a": `,
	} {
		catalog, err := toolcall.ParseCatalog([]byte(list))
		if checkMistake(t, err, want); catalog != nil {
			t.Errorf("%q gives a catalog", list)
		}
	}
}

func parse(t *testing.T, list string) *toolcall.Catalog {
	t.Helper()
	catalog, err := toolcall.ParseCatalog([]byte(list))
	if err != nil {
		t.Fatal(err)
	}
	return catalog
}

func TestToolsThatAreNotFunctionsAreSkipped(t *testing.T) {
	catalog := parse(t, `
- {type: web_search}
- {type: tool_search, parameters: {properties: {}}}
- {type: custom, name: run_sql, format: {type: text}}
- {type: custom, custom: {name: run_awk}}
- {type: bash_20250124, name: bash}
- {name: ping}
- {codeExecution: {}, retrieval: null, mcpServers: [{name: files}]}
- {systemTool: {name: grounding}}
- {functionDeclarations: [{name: pong}], urlContext: {}}
`)
	want := []string{"web_search", "tool_search", "run_sql", "run_awk", "bash", "codeExecution", "mcpServers", "systemTool", "urlContext"}
	if !slices.Equal(catalog.Skipped(), want) || !slices.Equal(catalog.Names(), []string{"ping", "pong"}) {
		t.Errorf("has %q and skipped %q", catalog.Names(), catalog.Skipped())
	}
	decodetest.RefusedAt(t, catalog.Decode, "[bash()]", "unknown-name", "tool_call[0].fname")
}

const harbour = `
- type: namespace
  name: docks
  description: The berths.
  tools:
    - {name: list, parameters: {properties: {free: {type: boolean}}}}
    - {name: book, description: Book one., parameters: {properties: {nights: {type: integer, minimum: 1}}, required: [nights]}}
- {name: clock.now}
- {type: namespace, name: ferries, tools: [{name: list}]}
`

func TestCatalogAndToolReadBack(t *testing.T) {
	t.Run("JSON", func(t *testing.T) { checkReadBack(t, json.Marshal, json.Unmarshal) })
	t.Run("YAML", func(t *testing.T) { checkReadBack(t, yaml.Marshal, yaml.Unmarshal) })
}

func checkReadBack(t *testing.T, marshal func(any) ([]byte, error), unmarshal func([]byte, any) error) {
	for _, catalog := range []*toolcall.Catalog{shop(t), parse(t, harbour), {}} {
		data, err := marshal(catalog)
		var back toolcall.Catalog
		if err != nil || unmarshal(data, &back) != nil || !slices.Equal(back.Names(), catalog.Names()) {
			t.Fatalf("%s, %v reads back as %q", data, err, back.Names())
		}
		if again, _ := marshal(back); string(again) != string(data) {
			t.Errorf("%s\nreads back as\n%s", data, again)
		}
		for _, tool := range catalog.Tools() {
			data, err := marshal(tool)
			var got toolcall.Tool
			if err != nil || unmarshal(data, &got) != nil ||
				got.Name() != tool.Name() || got.Namespace() != tool.Namespace() || got.Description() != tool.Description() {
				t.Errorf("%s, %v reads back as %v", data, err, got)
			}
		}
	}
	var request struct{ Tools toolcall.Catalog }
	if err := unmarshal([]byte(`{"tools": null}`), &request); err != nil {
		t.Errorf("a request without tools: %v", err)
	}
	if _, err := marshal(toolcall.Tool{}); err == nil {
		t.Error("the zero Tool marshals")
	}
}
