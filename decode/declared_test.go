package decode_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/invopop/jsonschema"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/schema"
)

func TestSchemaTagsAreEnforced(t *testing.T) {
	for _, c := range []struct {
		of        any // a pointer to the field's type
		tag, data string
		want      []string
	}{
		{new(string), "enum=low,enum=high", "v: High", nil},
		{new(string), "enum=low,enum=high", "v: top", []string{"not-allowed v"}},
		{new(*string), "enum=low", "v: null", nil},
		{new(int), "minimum=1,maximum=100", "size: 1", nil},
		{new(int), "minimum=1,maximum=100", "v: 0", []string{"broken-rule v"}},
		{new(int), "Rows to fetch,maximum=100", "v: 99999", []string{"broken-rule v"}},
		{new(int), "enum=1,enum=2", "v: 3", []string{"not-allowed v"}},
		{new(float64), "multipleOf=0.01", "v: 19.99", nil},
		{new(string), `pattern=^a{1\\,2}$`, "v: aaa", []string{"broken-rule v"}},
		{new(string), "format=email", "v: nobody", []string{"broken-rule v"}},
		{new(string), "format=password,minLength=2", "v: ab", nil},
		{new([]string), "maxItems=2,enum=a,enum=b", "v: [A, c]", []string{"not-allowed v[1]"}},
		{new([]string), "uniqueItems", "v: [a, a]", []string{"broken-rule v"}},
		{new([]lot), "minItems=2", "v: [{name: a}]", []string{"broken-rule v"}},
		{new([]lot), "uniqueItems=true", "v: [{name: a}, {name: b}]", nil},
		{new(any), "oneof_type=string;array", "v: 1", []string{"broken-rule v"}},
		{new(any), "type=integer,maximum=1", "v: 2", []string{"broken-rule v"}},
		{new(int), "required", "size: 1", []string{"missing-key v"}},
		{new(int), "required,nullable,minimum=1", "v: null", nil},
		{new(bool), "-", "v: true", []string{"unknown-key v"}},
		{new(int), "The limit, default=10 or so", "v: 1", nil},
	} {
		t.Run(c.tag+" "+c.data, func(t *testing.T) {
			checkProblems(t, decodeTagged(t, reflect.TypeOf(c.of).Elem(), `jsonschema:"`+c.tag+`"`, c.data), c.want...)
		})
	}
}

func TestTagsThatWouldFailOpenAreRefused(t *testing.T) {
	for _, c := range []struct {
		of        any
		tag, want string
	}{
		{new(int), `jsonschema:"maximun=100"`, "maximun=100"},
		{new(int), `jsonschema:"maximum=many"`, "maximum=many"},
		{new(int), `jsonschema:"description=Rows, maximum=100"`, "maximum=100"},
		{new(string), `jsonschema:"maximum=100"`, "read as text"},
		{new(string), `jsonschema:"enum=a,b"`, `"b"`},
		{new(string), `jsonschema:"pattern=^a{1,2}$"`, "comma"},
		{new(string), `jsonschema:"pattern=^(?!a)"`, "regexp"},
		{new(any), `jsonschema:"enum=a"`, "enum=a"},
		{new(any), `jsonschema:"oneof_ref=#/$defs/A"`, "points to nothing"},
		{new(int), `jsonschema:"type=string"`, "type=string"},
		{new(int), `default:"ten"`, "whole number"},
		{new(int8), `default:"300"`, "out of range"},
		{new(int), `default:"0" validate:"min=1"`, "at least 1"},
		{new(int), `jsonschema:"default=0,minimum=1"`, "at least 1"},
		{new(colour), `default:"pink"`, "pink"},
	} {
		t.Run(c.tag, func(t *testing.T) {
			checkMistake(t, decodeTagged(t, reflect.TypeOf(c.of).Elem(), c.tag, "size: 1"), "field struct.V", c.want)
		})
	}
}

// exports is the case that the schema of the field V of this type is just this.
func exports[T any](want string) func(*testing.T) {
	return func(t *testing.T) {
		s, err := schema.For[T]()
		if err != nil {
			t.Fatal(err)
		}
		var doc struct{ Properties map[string]json.RawMessage }
		data, _ := s.MarshalJSON()
		if err := json.Unmarshal(data, &doc); err != nil || string(doc.Properties["v"]) != want {
			t.Errorf("got  %s, %v\nwant %s", doc.Properties["v"], err, want)
		}
	}
}

func TestSchemaTagsAreExported(t *testing.T) {
	type hidden struct {
		N int  `json:"n"`
		V bool `json:"v" jsonschema:"-"`
	}
	table{
		"bounds": exports[struct {
			V uint8 `json:"v" jsonschema:"minimum=1,maximum=300,default=5"`
		}](`{"type":"integer","minimum":1,"default":5,"maximum":255}`),
		"items": exports[struct {
			V []string `json:"v" jsonschema:"enum=a,minItems=1"`
		}](`{"type":"array","minItems":1,"items":{"type":"string","enum":["a"]}}`),
		"plain text": exports[struct {
			V string `json:"v" jsonschema:"The city, such as Oslo, with lang=en"`
		}](`{"description":"The city, such as Oslo, with lang=en","type":"string"}`),
		"comma in a description": exports[struct {
			V string `json:"v" jsonschema:"required,description=Low, or high,minLength=1"`
		}](`{"description":"Low, or high","type":"string","minLength":1}`),
		"hidden":             exports[hidden](``),
		"hidden from values": writes(hidden{N: 1}, `{"n":1}`),
	}.run(t)
}

// A sku describes itself, and is read as the string that it is.
type sku string

func (sku) JSONSchema() *jsonschema.Schema {
	return &jsonschema.Schema{Type: "string", Pattern: "^[A-Z]{3}$"}
}

// A span has another form than its fields, which its schema gives through a reference.
type span struct{ from, to int }

type spanForm struct {
	From int `json:"from" jsonschema:"minimum=0"`
	To   int `json:"to"`
}

func (span) JSONSchema() *jsonschema.Schema { return jsonschema.Reflect(spanForm{}) }

func (s *span) UnmarshalJSON(data []byte) error {
	var form spanForm
	err := json.Unmarshal(data, &form)
	*s = span{form.From, form.To}
	return err
}

type extended struct {
	Mode   string `json:"mode"`
	Secret string `json:"secret,omitempty"`
}

func (extended) JSONSchemaExtend(s *jsonschema.Schema) {
	s.Properties.Value("mode").Enum = []any{"fast"}
	s.Properties.Value("mode").Default = "fast"
	s.Properties.Delete("secret")
}

type contradicting int

func (contradicting) JSONSchemaAlias() any { return "" }

type perProperty struct{ A int }

func (perProperty) JSONSchemaProperty(string) any { return "" }

func TestSchemaMethods(t *testing.T) {
	type either struct {
		ID   int    `json:"id,omitempty" jsonschema:"oneof_required=by_id"`
		Name string `json:"name,omitempty" jsonschema:"oneof_required=by_name"`
	}
	table{
		"met":                 gives("v: ABC\n", field[sku]{"ABC"}),
		"broken":              finds[field[[]sku]]("v: [ABC, abc]\n", "broken-rule v[1]"),
		"exported":            exports[field[sku]](`{"type":"string","pattern":"^[A-Z]{3}$"}`),
		"fitted to":           gives("From: '1'\nto: 2\n", span{1, 2}, "key-spelling", "coercion"),
		"its keys":            finds[field[span]]("v: {from: 1}\n", "missing-key v.to"),
		"its bounds":          finds[field[span]]("v: {from: -1, to: 2}\n", "broken-rule v.from"),
		"extension met":       gives("mode: FAST\n", extended{Mode: "fast"}, "enum-spelling"),
		"extension's default": gives("{}", extended{Mode: "fast"}),
		"extension broken":    finds[extended]("mode: slow\n", "not-allowed mode"),
		"property removed":    finds[extended]("mode: fast\nsecret: x\n", "not-allowed secret"),
		"one group":           finds[either]("id: 1\n"),
		"both groups":         finds[either]("id: 1\nname: a\n", "broken-rule"),
		"contradiction":       unusable[field[contradicting]]("contradicting", "asks for text"),
		"not to be checked":   unusable[perProperty]("perProperty", "JSONSchemaProperty"),
	}.run(t)
	checkProblems(t, decode.Validate(field[sku]{"abc"}), "broken-rule v")
}
