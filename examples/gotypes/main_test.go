package main

import (
	"encoding/json"
	"reflect"
	"slices"
	"testing"

	sdkschema "github.com/google/jsonschema-go/jsonschema"
	"github.com/invopop/jsonschema"

	"github.com/agentdecode/agentdecode/schema"
)

func Example() {
	main()
	// Output:
	// 3 books on sea stories from [fiction]
	// refund 100% of A-17 and 4.90 postage: late
	// refused: broken-rule tool_call[0].arguments.order
	// refused: not-allowed tool_call[0].arguments.reason
	// refused: broken-rule tool_call[0].arguments.percent
	// refused: unknown-key tool_call[0].arguments.approved
}

// An outline is what two schemas of one struct must have in common.
type outline struct {
	Required   []string
	Properties map[string]struct {
		Description, Pattern      string
		Enum                      []string
		Minimum, Maximum, Default any
	}
}

func checkSameOutline[T any](t *testing.T, theirs any) {
	t.Helper()
	ours, err := schema.For[T]()
	if err != nil {
		t.Fatal(err)
	}
	var outlines [2]outline
	for i, s := range []any{ours, theirs} {
		data, err := json.Marshal(s)
		if err == nil {
			err = json.Unmarshal(data, &outlines[i])
		}
		if err != nil {
			t.Fatal(err)
		}
		slices.Sort(outlines[i].Required)
	}
	if !reflect.DeepEqual(outlines[0], outlines[1]) {
		t.Errorf("got  %+v\nwant %+v", outlines[0], outlines[1])
	}
}

func TestSchemaSaysWhatTheMCPSDKSays(t *testing.T) {
	theirs, err := sdkschema.For[searchArgs](nil) // as mcp.AddTool does
	if err != nil {
		t.Fatal(err)
	}
	checkSameOutline[searchArgs](t, theirs)
}

func TestSchemaSaysWhatInvopopSays(t *testing.T) {
	checkSameOutline[refundArgs](t, (&jsonschema.Reflector{DoNotReference: true}).Reflect(refundArgs{}))
}
