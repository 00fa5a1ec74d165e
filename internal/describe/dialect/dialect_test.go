package dialect

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/describe/schematest"
	"github.com/agentdecode/agentdecode/internal/tree"
)

func document(t *testing.T, text string) *tree.Node {
	t.Helper()
	src, _, problem := schemadoc.Read(text)
	if problem != nil {
		t.Fatal(problem.Message)
	}
	doc, _, err := schemadoc.Normalize(src, false)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func written(n *tree.Node) json.RawMessage { return n.AppendJSON(nil) }

// keys returns count properties of one schema.
func keys(count int, schema string) string {
	var b strings.Builder
	for i := range count {
		fmt.Fprintf(&b, "k%d: %s, ", i, schema)
	}
	return "properties: {" + b.String() + "}"
}

func TestVariantsSayWhatConditionsOnKeysSay(t *testing.T) {
	for _, condition := range []string{
		`oneOf: [{required: [k0]}, {required: [k1]}]`,
		`anyOf: [{required: [k0, k1]}, {required: [k2]}]`,
		`not: {required: [k0, k2]}`,
		`dependentRequired: {k0: [k1, k2]}`,
		`if: {required: [k0]}, then: {required: [k1]}, else: {required: [k2]}`,
		`allOf: [{not: {required: [k0, k1]}}, {if: {not: {required: [k0]}}, then: {required: [k1]}}]`,
	} {
		doc := document(t, "{type: object, "+keys(3, "boolean")+", "+condition+"}")
		out, left, err := gemini.Reshape(doc)
		if err != nil || len(left) > 0 {
			t.Fatalf("%s: left %q, %v", condition, left, err)
		}
		source, reshaped := schematest.Validator(t, written(doc)), schematest.Validator(t, written(out))
		for combination := range 8 {
			value := map[string]bool{}
			for i := range 3 {
				if combination>>i&1 == 1 {
					value[fmt.Sprint("k", i)] = true
				}
			}
			if text, _ := json.Marshal(value); source(string(text)) != reshaped(string(text)) {
				t.Errorf("%s and %s disagree on %s", condition, written(out), text)
			}
		}
	}
}

func TestOtherConditionsAreLeft(t *testing.T) {
	for _, c := range []struct {
		dialect Dialect
		rest    string
	}{
		{gemini, `if: {properties: {k0: {const: true}}}, then: {required: [k1]}`},
		{gemini, `not: {required: [k0, k1, k2, k3, k4]}`},
		{gemini, `not: {required: [k0, k1]}, additionalProperties: boolean`},
		{openAI, `not: {required: [k0, k1]}`}, // its root cannot be a union
		{anthropic, `required: [inner], allOf: [{properties: {inner: {` + keys(12, "boolean") + `, not: {required: [k0, k1]}}}}]`},
	} {
		out, left, err := c.dialect.Reshape(document(t, "{"+keys(5, "boolean")+", "+c.rest+"}"))
		if err != nil || len(left) != 1 {
			t.Errorf("%s: %s, left %q, %v", c.rest, written(out), left, err)
		}
	}
}

func TestToolsShareTheLimitsOfARequest(t *testing.T) {
	for name, c := range map[string]struct {
		tools []string
		want  string // s for a strict tool, p for a plain one
	}{
		"optional keys": {[]string{keys(20, "string"), keys(5, "string"), keys(4, "string")}, "sps"},
		"unions":        {[]string{keys(17, "{type: [string, integer]}"), keys(16, "{type: [string, integer]}")}, "ps"},
		"free value":    {[]string{keys(1, "any"), keys(1, "string")}, "ps"},
		"tools":         {strings.Split(strings.Repeat("|"+keys(1, "string"), 21)[1:], "|"), strings.Repeat("s", 20) + "p"},
	} {
		var docs []*tree.Node
		for _, tool := range c.tools {
			docs = append(docs, document(t, "{"+tool+"}"))
		}
		got := ""
		for _, tool := range anthropic.Tools(docs) {
			got += map[bool]string{true: "s", false: "p"}[tool.Strict && tool.Err == nil]
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestEveryToolHasAnObjectAtItsRoot(t *testing.T) {
	for schema, want := range map[string]string{
		`true`:                    `{"type":"object","properties":{},"required":[],"additionalProperties":true}`,
		`{properties: {a: true}}`: `{"type":"object","properties":{"a":{}},"required":[],"additionalProperties":false}`,
		`{oneOf: [{properties: {op: {const: a}, n: integer}, required: [op, n]}, {properties: {op: {const: b}}, required: [op]}]}`: `{"type":"object",` +
			`"properties":{"op":{"anyOf":[{"type":"string","enum":["a"]},{"type":"string","enum":["b"]}]},"n":{"type":"integer"}},` +
			`"required":["op"],"additionalProperties":false}`,
	} {
		for name, d := range dialects {
			if tool := d.Tools([]*tree.Node{document(t, schema)})[0]; tool.Strict || string(written(tool.Schema)) != want {
				t.Errorf("%s for %s: got %s, strict %t", schema, name, written(tool.Schema), tool.Strict)
			}
		}
	}
}

func TestOllamaReadsAToolsConstraintsInItsDescription(t *testing.T) {
	tool := dialects["ollama"].Tools([]*tree.Node{document(t, `{properties: {n: {type: integer, maximum: 9, default: 3}}}`)})[0]
	if got, want := string(written(tool.Schema.Get("properties").Get("n"))),
		`{"description":"The default is 3.\nMust be at most 9.","type":"integer"}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
