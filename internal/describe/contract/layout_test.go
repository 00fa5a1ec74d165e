package contract

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/describe/schematest"
	"github.com/agentdecode/agentdecode/internal/diag"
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

// generator writes random schemas and values over few keys and scalars, so that they often meet.
type generator struct{ *rand.Rand }

func (g generator) pick(words string) string {
	options := strings.Fields(words)
	return options[g.IntN(len(options))]
}

func (g generator) scalar() string {
	return g.pick(`null true false 0 -0 1 1.0 1e0 2 -1 0.5 1e-400 1.00000000000000000001 1e400 "" "a" "b" "ab" "é" "😀😀"`)
}

func (g generator) several(most int, one func(i int) string) string {
	parts := make([]string, 1+g.IntN(most))
	for i := range parts {
		parts[i] = one(i)
	}
	return strings.Join(parts, ",")
}

func (g generator) keyed(one func() string) string {
	keys := g.Perm(3)
	return "{" + g.several(3, func(i int) string { return fmt.Sprintf(`"%c":%s`, "abk"[keys[i]], one()) }) + "}"
}

func (g generator) value(depth int) string {
	switch choice := g.IntN(4); {
	case depth == 0 || choice == 0:
		return g.pick(g.scalar() + " " + g.scalar() + " [] {}")
	case choice == 1:
		return "[" + g.several(3, func(int) string { return g.value(depth - 1) }) + "]"
	}
	return g.keyed(func() string { return g.value(depth - 1 - g.IntN(depth)) })
}

func (g generator) schema(depth int) string {
	if depth == 0 {
		return g.pick(`true false {"type":"integer"} {"type":"string"} {"const":"a"}`)
	}
	sub := func() string { return g.schema(depth - 1) }
	inner := func() string { return g.pick(sub() + " " + sub() + ` {"$ref":"#"}`) }
	variant := func(i int) string {
		return fmt.Sprintf(`{"properties":{"k":{"const":%s},"a":%s}}`, []string{`"a"`, "1", `"b"`}[i], inner())
	}
	keywords := []func() string{
		func() string { return `"type":` + g.pick(`"object" "array" "integer" "number" ["string","null"]`) },
		func() string { return `"enum":[` + g.several(24, func(int) string { return g.value(g.IntN(2)) }) + "]" },
		func() string { return `"properties":` + g.keyed(inner) },
		func() string { return `"required":` + g.pick(`["a"] ["a","k"]`) },
		func() string {
			return g.pick(`"additionalProperties": "unevaluatedProperties": "propertyNames":`) + sub()
		},
		func() string { return g.pick(`"items": "items": "contains":`) + inner() },
		func() string { return g.pick(`"minItems": "maxItems": "minLength": "maxLength":`) + g.pick("0 1 2") },
		func() string {
			return g.pick(`"minimum": "maximum": "exclusiveMinimum": "exclusiveMaximum":`) + g.pick("0 0.5 1 1.00000000000000000001")
		},
		func() string { return g.pick(`"uniqueItems":true "pattern":"^a" "not":` + sub()) },
		func() string {
			return g.pick(`"anyOf":[ "oneOf":[ "allOf":[`) + g.pick(g.several(3, variant)+" "+g.several(3, func(int) string { return sub() })) + "]"
		},
	}
	order := g.Perm(len(keywords))
	return "{" + g.several(3, func(i int) string { return keywords[order[i]]() }) + "}"
}

// Neither the layout nor the keywords that replace the validator's may change its verdict.
func TestCheckAgreesWithThePlainValidator(t *testing.T) {
	g, quick := generator{rand.New(rand.NewPCG(1, 2))}, 0
	for range 400 {
		schema := g.schema(1 + g.IntN(3))
		doc, _ := tree.FromJSON([]byte(schema))
		c, err := Compile(doc, Options{})
		if err != nil {
			t.Fatalf("%s: %v", schema, err)
		}
		valid := schematest.Validator(t, json.RawMessage(c.Doc().AppendJSON(nil)))
		for range 40 {
			text := g.value(g.IntN(4))
			value, _ := tree.FromJSON([]byte(text))
			var log diag.Log
			if c.Check(value, nil, &log); log.Failed() == valid(text) {
				t.Fatalf("%s on %s: the validator gives %t, and Check %v", schema, text, valid(text), log.Problems)
			}
			if c.validator.layout.passes(value) {
				quick++
			}
		}
	}
	if quick < 1500 {
		t.Errorf("only %d values were passed by their layout", quick)
	}
}
