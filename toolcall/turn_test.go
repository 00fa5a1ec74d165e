package toolcall_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/decode/decodetest"
	"github.com/agentdecode/agentdecode/toolcall"
)

const (
	syncCall = `<tool_call>{"name": "sync", "arguments": {}}</tool_call>`
	program  = "```python\nimport os\nplot(x=1)\nos.makedirs(name='a')\n```"
)

var stopped = decode.FinishReason("stop")

func TestProseIsAnAnswerAndNoRepair(t *testing.T) {
	catalog := parse(t, files)
	for _, reply := range []string{
		"OK",
		"It is done.\n\n  Anything else?",
		"# Steps\n\n1. Open it.\n2. Note: it sticks.\n\n---\n\n- a\n- b",
		"Analysis: it is sound.\n\nSo go ahead.",
		"The range is:\n[0, 1)",
		"Your record:\n```json\n{\"name\": \"Ada\", \"age\": 36}\n```",
		"Try this:\n" + program + "\nIt makes a folder.",
		"Like so:\n```python\nprint(\"hi\")\n```",
		"```html\n<div>\n<s>old</s> <output>1</output>\n</div>\n```",
		"```xml\n<analysis>fine</analysis>\n```",
		"```go\nfunc main() {\n\tfmt.Println(f(1))\n}\n```",
		"<details>\nMore.\n</details>",
		"I could run `write(path=\"a\")` for you, but it would replace the file.",
	} {
		if turn, _, err := catalog.DecodeTurn(reply, stopped, decode.Strict()); err != nil || turn.Text != reply || len(turn.Calls) > 0 {
			t.Errorf("%q gives %q, %v", reply, turn, err)
		}
		checkStreamed(t, catalog, reply)
	}
}

// checkStreamed asserts that a reply that comes letter by letter shows just the text of its turn.
func checkStreamed(t *testing.T, catalog *toolcall.Catalog, reply string) {
	t.Helper()
	stream, shown := decode.NewStream(catalog.Turns()), ""
	for piece := range strings.SplitSeq(reply, "") {
		fmt.Fprint(stream, piece)
		shown += stream.Prose()
	}
	if preview, partial := stream.Preview().Get("text").String(), stream.Partial().Unchecked.Text; preview != shown || partial != shown {
		t.Errorf("%q has the preview %q and the partial text %q, after the prose %q", reply, preview, partial, shown)
	}
	turn, _, err := stream.Finish("stop")
	if shown += stream.Prose(); err != nil || shown != turn.Text {
		t.Errorf("%q is shown as %q, and gives %q, %v", reply, shown, turn, err)
	}
}

func TestTurnSeparatesTextFromTheRest(t *testing.T) {
	catalog := parse(t, files)
	for reply, want := range map[string]string{
		syncCall:           `{"" [{sync {}}]}`,
		"OK.\n" + syncCall: `{"OK." [{sync {}}]}`,
		"Thought: It is stale.\nAction: sync\nAction Input: {}":                                                 `{"" [{sync {}}]}`,
		"Thought: That is easy.\nFinal Answer: It is 42.":                                                       `{"It is 42." []}`,
		`{"role": "assistant", "content": "On it.", "tool_calls": [{"name": "sync"}]}`:                          `{"On it." [{sync {}}]}`,
		`{"parts": [{"text": "Hm.", "thought": true}, {"text": "On it."}, {"functionCall": {"name": "sync"}}]}`: `{"On it." [{sync {}}]}`,
		"<think>sync()?</think>\nAll done.<|im_end|>":                                                           `{"All done." []}`,
		"<think>The user wants it.\n</think>\n\n<answer>Yes.</answer>":                                          `{"Yes." []}`,
		"<think>Hm.</think>Let me sync.\n" + syncCall + "\nOne moment.":                                         `{"Let me sync.\n\nOne moment." [{sync {}}]}`,
		"Cleaning up.\n```python\nclean(older_than=3)\n```":                                                     `{"Cleaning up." [{clean {"older_than":3}}]}`,
		"I wrote this.\n" + program + "\n" + syncCall:                                                           fmt.Sprintf("{%q [{sync {}}]}", "I wrote this.\n"+program),
	} {
		if turn, _, err := catalog.DecodeTurn(reply, stopped); err != nil || fmt.Sprintf("{%q %v}", turn.Text, turn.Calls) != want {
			t.Errorf("%q gives %q, %v", reply, turn, err)
		}
		if !json.Valid([]byte(reply)) { // a provider's message does not come as a stream of text
			checkStreamed(t, catalog, reply)
		}
	}
}

func TestBrokenCallIsNeverText(t *testing.T) {
	catalog := parse(t, files)
	for _, reply := range []string{
		"",
		"<think>Nothing to say.</think>",
		"[]",
		"Let me look.\n<tool_call>",
		"Let me look.\n<tool_call>write the file</tool_call>",
		"Let me look.\n<tool_call>{\"name\": \"write\", \"arguments\": {\"path\": \"a",
		"Let me look.\n{\"nam",
		"Let me look.\nwrite(path=\"a\" \"b",
		"Let me look.\n<parameter=path>a</parameter></function>",
		"Let me look.\n```python\nwrtie(path=\"a\")\n```",
		"Let me look.\n[write(mode=1)]",
		"I will not run this:\n```json\n{\"name\": \"sync\", \"arguments\": {}}\n```",
	} {
		if turn, _, err := catalog.DecodeTurn(reply, stopped); !errors.As(err, new(*decode.Error)) || turn.Text != "" {
			t.Errorf("%q gives %q, %v", reply, turn, err)
		}
	}
	for end := 1; end < len(syncCall); end++ {
		if turn, _, err := catalog.DecodeTurn("Let me sync.\n" + syncCall[:end]); err == nil && turn.Text != "Let me sync." {
			t.Errorf("cut at %d, it gives %q", end, turn)
		}
	}
}

func TestAskSendsBackABadCallAndNotProse(t *testing.T) {
	turns := parse(t, files).Turns()
	script := decodetest.NewScript(t, decodetest.Finished("[write()]"), decodetest.Finished("Which file?"))
	if turn, attempts, err := decode.Ask(t.Context(), script.Model, turns, nil, 3); err != nil || turn.Text != "Which file?" || len(attempts) != 2 {
		t.Errorf("got %q after %d attempts, %v", turn, len(attempts), err)
	}
}

func TestIDsReadBack(t *testing.T) {
	const reply = `{"type": "function_call", "id": "fc_1", "call_id": "call_1", "namespace": "ferries", "name": "list", "arguments": "{}"}`
	catalog := parse(t, harbour)
	turn, _, err := catalog.DecodeTurn(reply)
	data, _ := json.Marshal(turn)
	if want := `{"tool_call":[{"fname":"list","arguments":{},"id":"call_1","namespace":"ferries"}]}`; err != nil || string(data) != want {
		t.Fatalf("got %s, %v", data, err)
	}
	var result toolcall.Result
	if err := json.Unmarshal(data, &result); err != nil || result.Calls[0].ID != "call_1" {
		t.Fatalf("read back as %#v, %v", result, err)
	}
	if data, _ := json.Marshal(result); string(data) != `{"tool_call":[{"fname":"list","arguments":{}}]}` {
		t.Errorf("a Result is written as %s", data)
	}
}
