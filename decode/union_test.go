package decode_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/schema"
)

const expressions = `
oneOf:
  - {$ref: "#/$defs/join"}
  - {type: object, properties: {op: {const: not}, args: {items: {$ref: "#"}, maxItems: 1}}, required: [op, args]}
  - {type: object, properties: {op: {const: is}, age: {type: integer, minimum: 0}}, required: [op, age], additionalProperties: false}
$defs:
  join: {type: object, properties: {op: {enum: [and, or]}, args: {type: array, items: {$ref: "#"}}}, required: [op, args]}
`

func TestTaggedSchemaJudgesOneVariant(t *testing.T) {
	s, err := schema.Parse([]byte(expressions))
	if err != nil {
		t.Fatal(err)
	}
	const depth = 90
	for leaf, want := range map[string]string{
		`{"op": "IS", "age": "3"}`:        "",
		`{"op": "is", "age": -1}`:         "broken-rule age",
		`{"op": "is", "age": 1, "x": []}`: "unknown-key x",
		`{"op": "xor", "args": []}`:       "not-allowed op",
		`{"age": 1}`:                      "missing-key op",
	} {
		reply := strings.Repeat(`{"op": "not", "args": [{"op": "or", "args": [`, depth/2) + leaf + strings.Repeat("]}", depth)
		_, _, err := decode.Into[decode.Value](reply, decode.Schema(s))
		got := ""
		if refusal := (*decode.Error)(nil); errors.As(err, &refusal) {
			for _, p := range refusal.Problems {
				got += fmt.Sprint(p.Code, " ", strings.TrimPrefix(p.Path, strings.Repeat("args[0].", depth)))
			}
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", leaf, got, want)
		}
	}
}
