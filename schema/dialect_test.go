package schema_test

import (
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/internal/describe/schematest"
	"github.com/agentdecode/agentdecode/schema"
)

var dialects = []schema.Dialect{schema.OpenAI, schema.Anthropic, schema.Gemini, schema.LlamaCpp}

func TestDialectKeepsOrLeavesEachConstraint(t *testing.T) {
	for _, tc := range []struct{ property, keyword, keptBy string }{
		{`{type: integer, minimum: 1}`, "minimum", "openai gemini llamacpp"},
		{`{type: number, maximum: 1.5}`, "maximum", "openai gemini"},
		{`{type: string, maxLength: 3}`, "maxLength", "llamacpp"},
		{`{type: string, pattern: '^[a-z]+$'}`, "pattern", "openai anthropic llamacpp"},
		{`{type: string, pattern: '^a\b'}`, "pattern", "openai"},
		{`{type: string, format: uri}`, "format", "anthropic"},
		{`{items: string, minItems: 1}`, "minItems", "openai anthropic gemini llamacpp"},
		{`{items: string, minItems: 2}`, "minItems", "openai gemini llamacpp"},
		{`{items: string, uniqueItems: true}`, "uniqueItems", ""},
		{`{type: string, not: {const: a}}`, "not", ""},
		{`{oneOf: [integer, string]}`, "oneOf", ""},
		{`{prefixItems: [integer], items: string}`, "prefixItems", "gemini"},
	} {
		s := parse(t, `{properties: {p: `+tc.property+`}, required: [p]}`)
		for _, d := range dialects {
			doc, left, err := s.In(d)
			kept := strings.Contains(string(doc), `"`+tc.keyword+`":`)
			if err != nil || kept != strings.Contains(tc.keptBy, string(d)) || kept == (len(left) > 0) {
				t.Errorf("%s in %s: %s, left %q, %v", tc.property, d, doc, left, err)
			}
		}
	}
}

func TestDialectErrors(t *testing.T) {
	for _, tc := range []struct{ schema, want, refusedBy string }{
		{`{items: string}`, "root must be one object", "openai anthropic"},
		{`{properties: {m: {type: object}}}`, "m takes any keys", "openai anthropic"},
		{`{properties: {l: {type: array}}}`, "l[] takes any value", "openai anthropic"},
		{`{properties: {next: {$ref: '#'}}}`, "next is recursive", "anthropic"},
		{`{properties: {next: {$ref: '#', nullable: true}}, required: [next]}`, "next is recursive", "anthropic gemini"},
		{strings.Repeat(`{properties: {a: `, 11) + "string" + strings.Repeat("}}", 11), "11 levels", "openai"},
		{`{properties: {` + strings.Join(strings.Split("abcdefghijklmnopqrstuvwxyz", ""), ": string, ") + `: string}}`,
			"26 optional properties, and the limit is 24", "anthropic"},
	} {
		for _, d := range dialects {
			_, _, err := parse(t, tc.schema).In(d)
			if refused := err != nil; refused != strings.Contains(tc.refusedBy, string(d)) || refused && !strings.Contains(err.Error(), tc.want) {
				t.Errorf("%s in %s: %v", tc.schema, d, err)
			}
		}
	}
	if _, _, err := schemaOf[base](t).In("opnai"); err == nil || !strings.Contains(err.Error(), `"openai"`) {
		t.Errorf("got %v, want a suggestion", err)
	}
}

// obeyingDecodes checks that every variant of sample which obeys a dialect decodes.
func obeyingDecodes[T any](t *testing.T, sample string, dialects ...schema.Dialect) {
	t.Helper()
	for _, d := range dialects {
		doc, left, err := schemaOf[T](t).In(d)
		if err != nil || len(left) > 0 {
			t.Fatalf("%s: left %q, %v", d, left, err)
		}
		valid := schematest.Validator(t, doc)
		if !valid(sample) {
			t.Errorf("%s refuses %s", doc, sample)
		}
		for _, text := range schematest.Mutants(t, sample, probes...) {
			if _, _, err := decode.Into[T](text); err != nil && valid(text) {
				t.Fatalf("%s obeys %s, but: %v", text, d, err)
			}
		}
	}
}

func TestRepliesThatObeyADialectDecode(t *testing.T) {
	type thought struct {
		Text  string `json:"text"`
		Mood  string `json:"mood,omitempty" validate:"oneof=a abc"`
		Steps []int  `json:"steps,omitempty" validate:"min=1"`
		Sure  *bool  `json:"sure"`
		Inner struct {
			N float64 `json:"n,omitempty"`
		} `json:"inner,omitzero"`
	}
	obeyingDecodes[thought](t, `{"text":"a","mood":"a","steps":[1],"sure":true,"inner":{"n":1}}`, dialects...)
	obeyingDecodes[thought](t, `{"text":"a","mood":null,"steps":null,"sure":null,"inner":null}`, schema.OpenAI)
	obeyingDecodes[node](t, `{"name":"a","kids":[{"name":"b","kids":[],"next":null}],"next":null}`, schema.OpenAI, schema.Gemini, schema.LlamaCpp)
}

func TestDialectKeepsALimitOnRecursionInItsPlace(t *testing.T) {
	doc, _, err := parse(t, `{properties: {short: {$ref: '#/$defs/l', maxItems: 1}, long: {$ref: '#/$defs/l'}},
  $defs: {l: {items: {$ref: '#/$defs/l'}}}}`).In(schema.OpenAI)
	if err != nil {
		t.Fatal(err)
	}
	valid := schematest.Validator(t, doc)
	if !valid(`{"short": [[[], []]], "long": [[], []]}`) || valid(`{"short": [[], []], "long": []}`) {
		t.Errorf("the limit has moved: %s", doc)
	}
}
