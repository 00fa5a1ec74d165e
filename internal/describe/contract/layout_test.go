package contract

import (
	"encoding/json"
	"testing"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/describe/schematest"
	"github.com/agentdecode/agentdecode/internal/tree"
)

func TestLayoutPassesOnlyWhatTheValidatorDoes(t *testing.T) {
	for schema, sound := range map[string]string{
		`{type: object, properties: {a: {type: integer, maximum: 5}, b: {enum: [a, 1]}, c: false}, required: [a, z]}`:               `{"a":1,"b":"a","z":[]}`,
		`{properties: {a: {type: [number, "null"]}}, additionalProperties: {type: string, pattern: ^a}}`:                            `{"a":1.5,"b":"a"}`,
		`{items: {minLength: 2, maxLength: 2, enum: [a, ab, éé, abc, 0.5, 1, 6], exclusiveMinimum: 0.5, maximum: 1}}`:               `["éé",1]`,
		`{items: {minLength: 2, maxLength: 2, exclusiveMinimum: 0.5, maximum: 1}}`:                                                  `["éé",1]`,
		`{properties: {a: true}, additionalProperties: false, required: [a]}`:                                                       `{"a":{"b":1}}`,
		`{type: array, items: {items: {const: a}, uniqueItems: true}, minItems: 1, maxItems: 2}`:                                    `[["a"],[]]`,
		`{properties: {next: {anyOf: [{$ref: '#'}, {type: "null"}]}}, type: object, required: [next]}`:                              `{"next":{"next":null}}`,
		`{items: {$ref: '#/$defs/s', maxLength: 1}, $defs: {s: string}}`:                                                            `["a"]`,
		`{items: {type: object, oneOf: [{properties: {k: {const: a}, n: integer}, required: [n]}, {properties: {k: {const: b}}}]}}`: `[{"k":"a","n":1},{"k":"b"}]`,
	} {
		doc, _, _ := schemadoc.Read(schema)
		c, err := Compile(doc, Options{})
		if err != nil {
			t.Fatal(err)
		}
		valid := schematest.Validator(t, json.RawMessage(c.Doc().AppendJSON(nil)))
		for _, text := range schematest.Mutants(t, sound, `null`, `true`, `1`, `1.0`, `6`, `0.5`, `"a"`, `"b"`, `"ab"`, `"é"`, `"abc"`, `1.00000000000000000001`, `[]`, `{}`) {
			value, _ := tree.FromJSON([]byte(text))
			if passes := c.validator.layout.passes(value); passes && !valid(text) || !passes && text == sound {
				t.Errorf("%s on %s: passes is %t", schema, text, passes)
			}
		}
	}
}
