package schema_test

import (
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/schema"
)

var runtimeSchemas = []string{
	`{properties: {n: {type: integer, minimum: 10, multipleOf: 7}, x: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}}, required: [n, x]}`,
	`{properties: {s: {type: string, pattern: '^[A-Z]{3}-\d{4}$'}, l: {type: string, minLength: 12}, d: {type: string, format: date}}, required: [s, l, d]}`,
	`{type: array, items: {enum: [a, 'no', 'x: y']}, minItems: 3, uniqueItems: true}`,
	`{properties: {a: string, b: string}, oneOf: [{required: [a]}, {required: [b]}]}`,
	`{properties: {"odd key: #1": {prefixItems: [integer, boolean], items: false}}, required: ["odd key: #1"]}`,
	`{properties: {kids: {items: {$ref: '#'}}, pet: {oneOf: [{properties: {k: {const: cat}}}, {properties: {k: {const: dog}}}]}}, required: [kids]}`,
	`{properties: {a: {type: string, description: "one\n\nExample:\nb: 2\u2028x"}}}`,
	`{type: object, additionalProperties: {type: [integer, "null"]}}`,
}

func TestPromptExamplesDecode(t *testing.T) {
	for _, text := range runtimeSchemas {
		s := parse(t, text)
		_, example, _ := strings.Cut(s.Prompt(), "\nExample:\n")
		if _, _, err := decode.Into[any](example, decode.Schema(s), decode.Strict()); err != nil {
			t.Errorf("%s\n%v", s.Prompt(), err)
		}
	}
}

type picky struct{ N int }

func (picky) Check() []decode.Problem { return []decode.Problem{{Message: "never"}} }

func TestPromptHasNoWrongExample(t *testing.T) {
	for _, s := range []*schema.Schema{
		parse(t, `{properties: {a: {type: integer, minimum: 2, maximum: 1}}, required: [a]}`),
		parse(t, `{properties: {next: {$ref: '#'}}, required: [next]}`),
		schemaOf[picky](t),
		schemaOf[struct {
			Country string `validate:"iso3166_1_alpha2"`
		}](t),
	} {
		if prompt := s.Prompt(); strings.Contains(prompt, "Example:") {
			t.Error(prompt)
		}
	}
}

func FuzzSchema(f *testing.F) {
	for _, text := range runtimeSchemas {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := schema.Parse([]byte(text))
		if err != nil {
			return
		}
		if _, example, ok := strings.Cut(s.Prompt(), "\nExample:\n"); ok {
			if _, _, err := decode.Into[any](example, decode.Schema(s), decode.Strict()); err != nil {
				t.Fatal(err)
			}
		}
		for _, d := range dialects {
			if doc, _, err := s.In(d); err == nil {
				parse(t, string(doc))
			}
		}
	})
}
