package schema_test

import (
	"encoding/json"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/schema"
)

func TestMarshalledSchemaParsesBack(t *testing.T) {
	original, err := schema.Parse([]byte(`{"properties": {"on": {"enum": ["no", "1.10", 2]}}, "required": ["on"]}`))
	if err != nil {
		t.Fatal(err)
	}
	want, _ := original.MarshalJSON()
	for name, marshal := range map[string]func(any) ([]byte, error){"JSON": json.Marshal, "YAML": yaml.Marshal} {
		for _, value := range []any{original, *original} {
			data, err := marshal(value)
			if err != nil {
				t.Fatalf("%s of a %T: %v", name, value, err)
			}
			parsed, err := schema.Parse(data)
			if err != nil {
				t.Fatalf("%s of a %T: %v", name, value, err)
			}
			if got, _ := parsed.MarshalJSON(); string(got) != string(want) {
				t.Errorf("%s of a %T reads back as %s, want %s", name, value, got, want)
			}
		}
		if data, err := marshal(schema.Schema{}); err == nil {
			t.Errorf("%s of the zero Schema is %s, want an error", name, data)
		}
	}
}

func TestSchemaWithinADocument(t *testing.T) {
	type settings struct {
		Reply *schema.Schema `yaml:"reply"`
	}
	const doc = "{properties: {size: {type: integer, maximum: 9007199254740993}, code: {enum: ['1', null]}}}"
	want, _ := parse(t, doc).MarshalJSON()
	for name, read := range map[string]func(string) (settings, error){
		"yaml.v3": func(text string) (s settings, err error) {
			err = yaml.Unmarshal([]byte(text), &s)
			return s, err
		},
		"decode": func(text string) (settings, error) {
			s, _, err := decode.Into[settings](text)
			return s, err
		},
	} {
		s, err := read("reply: " + doc)
		if got, _ := json.Marshal(s.Reply); err != nil || string(got) != string(want) {
			t.Errorf("%s reads %s and %v, want %s", name, got, err, want)
		}
		if value, err := decode.ValueOf(s); err != nil || value.Get("reply").String() != string(want) {
			t.Errorf("what %s reads is written as %s and %v, want %s", name, value, err, want)
		}
		if _, err := read("reply: {$ref: other.json}"); err == nil {
			t.Errorf("%s takes a faulty schema", name)
		}
	}
}
