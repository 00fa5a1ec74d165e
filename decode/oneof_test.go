package decode_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/decode/decodetest"
)

type (
	expr struct {
		decode.OneOf `json:"op"`
		And          *operands   `json:"and"`
		Or           *operands   `json:"or"`
		Not          *negation   `json:"not"`
		Equals       *comparison `json:"eq"`
	}
	operands struct {
		Args []expr `json:"args" jsonschema:"minItems=1"`
	}
	negation struct {
		Arg *expr `json:"arg" validate:"required"`
	}
	comparison struct {
		Op    string `json:"op"`
		Field string `json:"field" validate:"notblank"`
		Value int    `json:"value" default:"1"`
	}
)

func equals(field string) expr { return expr{Equals: &comparison{"eq", field, 1}} }

func TestSumTypes(t *testing.T) {
	either := expr{Or: &operands{[]expr{equals("a"), {Not: &negation{pointerTo(equals("b"))}}}}}
	const written = `{"op":"or","args":[{"op":"eq","field":"a","value":1},{"op":"not","arg":{"op":"eq","field":"b","value":1}}]}`
	table{
		"root":               gives(written, either),
		"written":            writes(either, written),
		"tag last":           gives("v: {field: a, op: eq}\n", field[expr]{equals("a")}),
		"tag respelt":        gives("- Op: EQ\n  field: a\n", []expr{equals("a")}, "key-spelling", "enum-spelling"),
		"in a fence":         gives("```\nop: eq\nfield: a\n```", equals("a"), "fence", "fence"),
		"no tag":             finds[expr]("field: a\n", "missing-key op"),
		"unknown tag":        finds[[]expr]("[{op: xor, args: []}]", "not-allowed [0].op"),
		"its variant only":   finds[expr]("op: eq\nfield: a\nargs: []\n", "unknown-key args"),
		"rules of a variant": finds[expr]("op: and\nargs: [{op: eq, field: ' '}, {op: or, args: []}]\n", "broken-rule args[0].field", "broken-rule args[1].args"),
		"no mapping":         finds[field[expr]]("v: eq\n", "wrong-type v"),
	}.run(t)
}

func TestSumTypeHoldsOneVariant(t *testing.T) {
	for _, value := range []expr{{}, {And: &operands{}, Or: &operands{}}} {
		checkProblems(t, decode.Validate(field[expr]{value}), "broken-rule v")
		_, err := decode.ValueOf(value)
		checkMistake(t, err, "expr", "one variant")
	}
	checkProblems(t, decode.Validate(expr{Equals: &comparison{Field: "a"}}))
}

func TestRecursiveSumReachesTheDepthLimit(t *testing.T) {
	const levels = 99 // of a mapping and a list each
	reply := strings.Repeat(`{"op":"and","args":[`, levels) + `{"op":"eq","field":"a"}` + strings.Repeat("]}", levels)
	expressions, err := decode.New[expr]()
	if err != nil {
		t.Fatal(err)
	}
	value := decodetest.Clean(t, expressions.Decode, reply)
	if _, err := decode.ValueOf(value); err != nil {
		t.Error(err)
	}
	decodetest.Clean(t, decode.Into[any], reply, decode.Schema(expressions.Schema()))
	decodetest.RefusedAt(t, expressions.Decode, strings.Replace(reply, `"a"`, `" "`, 1), "broken-rule", strings.Repeat("args[0].", levels)+"field")
}

// A message is a sum type that encoding/json can read and write too.
type message struct {
	decode.OneOf `json:"kind"`
	Text         *label `json:"text"`
}

func (m *message) UnmarshalJSON(data []byte) (err error) {
	*m, _, err = decode.Into[message](string(data), decode.Strict())
	return err
}

type (
	letter struct {
		Body message `json:"body"`
	}
	filter struct {
		Where expr `json:"where"`
	}
)

func (l *letter) UnmarshalJSON(data []byte) error {
	type plain letter
	return json.Unmarshal(data, (*plain)(l))
}

func (f *filter) UnmarshalJSON([]byte) error { return nil }

func TestSumTypeWithinAnUnmarshaler(t *testing.T) {
	gives("body: {kind: text, text: hi}\n", letter{message{Text: &label{"hi"}}})(t)
	unusable[filter]("expr", "UnmarshalJSON")(t)
}

func TestUnusableSumTypes(t *testing.T) {
	type noKey struct {
		decode.OneOf
		A *label
	}
	type noVariant struct {
		decode.OneOf `json:"type"`
	}
	type shared struct {
		decode.OneOf `json:"type"`
		ID           int
	}
	type twins struct {
		decode.OneOf `json:"type"`
		A            *label `json:"B"`
		B            *Stamp
	}
	type numbered struct {
		decode.OneOf `json:"id"`
		A            *Stamp
	}
	type embedded struct{ expr }
	table{
		"no key":       unusable[noKey]("noKey.OneOf", "names the key"),
		"no variant":   unusable[noVariant]("noVariant"),
		"other field":  unusable[shared]("shared.ID", "pointer to a struct"),
		"one name":     unusable[twins]("twins.B", "another variant"),
		"tag not text": unusable[numbered]("Stamp.ID", "must be text"),
		"embedded":     unusable[embedded]("embedded.expr", "key of its own"),
	}.run(t)
}
