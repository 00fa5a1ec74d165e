package schema_test

import (
	"encoding/json"
	"net"
	"net/netip"
	"net/url"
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
	`{properties: {n: {enum: [0, 1, 5, 6], minimum: 1, multipleOf: 2}, s: {enum: [a, bb, cc], minLength: 2, not: {const: bb}}}, required: [n, s]}`,
	`{properties: {day: {enum: [soon, '2025-01-31'], format: date}}, required: [day]}`,
}

func TestPromptExamplesDecode(t *testing.T) {
	for _, text := range runtimeSchemas {
		s := parse(t, text)
		for _, prompt := range []string{s.Prompt(), s.JSONPrompt()} {
			_, example, _ := strings.Cut(prompt, "\nExample:\n")
			if _, _, err := decode.Into[any](example, decode.Schema(s), decode.Strict()); err != nil {
				t.Errorf("%s\n%v", prompt, err)
			}
			if strings.Contains(prompt, "JSON") != json.Valid([]byte(example)) {
				t.Errorf("the example is in another notation:\n%s", prompt)
			}
		}
	}
}

func TestPromptSpellsOutARecursiveUnionOnce(t *testing.T) {
	s := parse(t, `{oneOf: [{properties: {op: {const: not}, arg: {$ref: '#'}}, required: [op, arg]}, {properties: {op: {const: all}}}]}`)
	const want = `Reply in YAML with these keys.
Either:
  - op (required, exactly not)
  - arg (required mapping)
    It has the keys of the top level.
Or:
  - op (optional, exactly all)
`
	if got := s.Prompt(); !strings.HasPrefix(got, want) {
		t.Error(got)
	}
}

func TestPromptWords(t *testing.T) {
	const keys = `properties: {a: string, b: string}, `
	for text, want := range map[string]string{
		`{enum: [spam, ham]}`:           "Reply with nothing but one of: spam, ham.\n",
		`{enum: [1, 5, 9], minimum: 4}`: "one of: 5, 9.\n",
		`{items: integer}`:              "Reply in YAML with a list of whole numbers.\n",
		`{items: {type: string, maxLength: 1}, uniqueItems: true}`:               "a list, must not repeat an item; each item is text, at most 1 character long.",
		`{properties: {d: {type: string, format: date}}}`:                        "- d (optional text, in the format date, such as 2025-01-31)\n",
		`{properties: {c: {type: string, pattern: ^x, examples: [x1]}}}`:         "- c (optional text, must match ^x, such as x1)\n",
		`{properties: {u: {enum: [kg, lb], default: lb}}}`:                       "- u (optional, one of: kg, lb; default lb)\n",
		`{properties: {id: integer, force: boolean}, required: [id]}`:            "\nExample:\nid: 1\n",
		`{` + keys + `not: {required: [a, b]}}`:                                  "must not have a and b.",
		`{` + keys + `oneOf: [{required: [a]}, {required: [b]}]}`:                "must have exactly one of: a, b.",
		`{` + keys + `dependentRequired: {a: [b]}}`:                              "must have b whenever it has a.",
		`{` + keys + `if: {properties: {a: {const: x}}}, then: {required: [b]}}`: `must have b whenever it has a "x".`,
	} {
		if prompt := parse(t, text).Prompt(); !strings.Contains(prompt, want) || strings.Contains(prompt, "force: ") {
			t.Errorf("%s: want %q in:\n%s", text, want, prompt)
		}
	}
}

func TestPromptHasAnExampleOfAddresses(t *testing.T) {
	prompt := schemaOf[struct {
		IP     net.IP
		Addr   netip.Addr
		Port   netip.AddrPort
		Prefix netip.Prefix
		URL    url.URL
	}](t).Prompt()
	if !strings.Contains(prompt, "Example:") {
		t.Error(prompt)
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
