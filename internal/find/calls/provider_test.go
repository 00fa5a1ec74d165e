package calls_test

import (
	"testing"

	"github.com/agentdecode/agentdecode/toolcall"
)

func TestCallKeepsItsIDAndNamespace(t *testing.T) {
	for _, c := range []struct{ reply, id, namespace string }{
		{`{"id": "c1", "type": "function", "function": {"name": "ping", "arguments": "{}"}}`, "c1", ""},
		{`{"type": "function_call", "id": "fc1", "call_id": "c1", "namespace": "net", "name": "ping", "arguments": "{}"}`, "c1", "net"},
		{`{"type": "tool_use", "id": "t1", "toolset_name": "net", "name": "ping", "input": {}}`, "t1", "net"},
		{`[{"toolUse": {"toolUseId": "t1", "name": "ping", "input": {}}}]`, "t1", ""},
		{`{"parts": [{"functionCall": {"id": "g1", "name": "ping", "args": {}}}]}`, "g1", ""},
		{`{"id": 7, "name": "ping", "arguments": {}}`, "7", ""},
		{`[TOOL_CALLS]ping[CALL_ID]a1b2c3d4e[ARGS]{}`, "a1b2c3d4e", ""},
		{`<|tool_call_begin|>functions.ping:3<|tool_call_argument_begin|>{}<|tool_call_end|>`, "functions.ping:3", ""},
		{`<invoke name="ping" id="i1"></invoke>`, "i1", ""},
		{`[ping(id="a", namespace="b")]`, "", ""},
	} {
		result, _, err := toolcall.Decode(c.reply)
		if err != nil {
			t.Errorf("%s: %v", c.reply, err)
		} else if call := result.Calls[0]; call.Name != "ping" || call.ID != c.id || call.Namespace != c.namespace {
			t.Errorf("%s gives %q with the id %q in the namespace %q", c.reply, call.Name, call.ID, call.Namespace)
		}
	}
}
