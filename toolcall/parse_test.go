package toolcall_test

import (
	"strings"
	"testing"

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

		`[{name: a, type: web_search}]`:                   `tool "a": it is of type "web_search" and has no schema`,
		`[{name: a, schema: {properties: {}}}]`:           `tool "a": its schema must be under inputSchema, input_schema or parameters, not "schema"`,
		`[{name: a, parameters: {type: string}}]`:         `tool "a": its arguments must be a mapping, not text`,
		`[{name: a, parameters: {$ref: "#/$defs/gone"}}]`: `tool "a": `,
	} {
		catalog, err := toolcall.ParseCatalog([]byte(list))
		if checkMistake(t, err, want); catalog != nil {
			t.Errorf("%q gives a catalog", list)
		}
	}
}
