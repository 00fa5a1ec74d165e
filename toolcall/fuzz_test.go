package toolcall_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/toolcall"
)

// FuzzTurnAndCall checks that a turn makes the calls of its batch, and that the arguments
// of a native call are written so that they need no repair.
func FuzzTurnAndCall(f *testing.F) {
	for _, seed := range []string{syncCall, program, "Let me look.\n[write(path='a')]", `{"path": "a", "tags": "b"}`, "```json\n{path: a,\n```"} {
		f.Add(seed)
	}
	catalog, err := toolcall.ParseCatalog([]byte(files))
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, text string) {
		turn, _, err := catalog.DecodeTurn(text, stopped)
		if err != nil && !errors.As(err, new(*decode.Error)) {
			t.Fatalf("not a refusal: %v", err)
		}
		if result, _, _ := catalog.Decode(text, stopped); err == nil && result.Calls != nil && fmt.Sprint(result.Calls) != fmt.Sprint(turn.Calls) {
			t.Errorf("the turn has %v, and the batch %v", turn.Calls, result.Calls)
		}
		call, _, err := catalog.DecodeCall(toolcall.RawCall{Name: "write", Arguments: text}, stopped)
		if err != nil {
			return
		}
		again, _, err := catalog.DecodeCall(toolcall.RawCall{Name: "write", Arguments: call.Arguments.String()}, decode.Strict())
		if err != nil || !again.Arguments.Equal(call.Arguments) {
			t.Errorf("%v reads back as %v, %v", call, again, err)
		}
	})
}
