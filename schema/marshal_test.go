package schema_test

import (
	"encoding/json"
	"testing"

	"gopkg.in/yaml.v3"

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
