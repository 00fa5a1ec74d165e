package plan_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/agentdecode/agentdecode/plan"
)

func TestLibrariesReadBackWhatTheyWrite(t *testing.T) {
	steps := plan.Complex{
		DocIDs: []string{"docid-a", "docid-b"},
		Goals:  []plan.Goal{{ID: "1", Text: "Read"}, {ID: "2", Text: "Sum up", DependsOn: []string{"1"}}},
	}
	for name, library := range map[string]struct {
		marshal   func(any) ([]byte, error)
		unmarshal func([]byte, any) error
	}{"json": {json.Marshal, json.Unmarshal}, "yaml": {yaml.Marshal, yaml.Unmarshal}} {
		for _, want := range []any{&plan.Plan{Complex: &steps}, &plan.Plan{PrebuiltID: "weekly"}, &steps} {
			got := reflect.New(reflect.TypeOf(want).Elem()).Interface()
			data, err := library.marshal(want)
			if err == nil {
				err = library.unmarshal(data, got)
			}
			if err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%s read %s as %+v, %v", name, data, got, err)
			}
		}
	}
}
