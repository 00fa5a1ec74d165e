package contract_test

import (
	"testing"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/decode/decodetest"
	"github.com/agentdecode/agentdecode/schema"
)

func TestDefaultsAreSupplied(t *testing.T) {
	const paging = "{properties: {size: {type: integer, default: 10}}}"
	for _, c := range []struct{ name, schema, reply, want string }{
		{"left out", paging, `{}`, `{"size":10}`},
		{"explicit zero", paging, `{"size": 0}`, `{"size":0}`},
		{"in a list", "{type: array, items: " + paging + "}", `[{}, {"size": 1}]`, `[{"size":10},{"size":1}]`},
		{"beside a reference", "{$defs: {n: {type: integer}}, properties: {a: {$ref: '#/$defs/n', default: 1}}}", `{}`, `{"a":1}`},
		{"null", "{properties: {a: {default: null}}}", `{}`, `{}`},
		{"of the wrong type", "{properties: {a: {type: boolean, default: 'false'}, b: {default: 1}}}", `{}`, `{"b":1}`},
		{
			"ruled out by another key", "{properties: {a: {default: 1}, b: {}, c: " + paging + "}, not: {required: [a, b]}}",
			`{"b": 2, "c": {}}`, `{"b":2,"c":{"size":10}}`,
		},
		{
			"of its variant only", `{type: object, anyOf: [
				{properties: {op: {const: a}, x: {default: 1}}, required: [op]},
				{properties: {op: {const: b}, y: {default: 2}}, required: [op]}]}`,
			`{"op": "b"}`, `{"op":"b","y":2}`,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			s, err := schema.Parse([]byte(c.schema))
			if err != nil {
				t.Fatal(err)
			}
			if got := decodetest.Clean(t, decode.Into[decode.Value], c.reply, decode.Schema(s)); got.String() != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}
