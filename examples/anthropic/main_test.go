package main

import (
	"errors"
	"strings"
	"testing"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/examples/internal/ssetest"
)

func event(kind, fields string, args ...any) string {
	return "event: " + kind + "\n" + ssetest.Data(`{"type":"`+kind+`"`+fields+`}`, args...)
}

func start() string {
	return event("message_start", `,"message":{"id":"m","type":"message","role":"assistant","content":[]}`)
}

func text(index int, words string) string {
	return event("content_block_start", `,"index":%d,"content_block":{"type":"text","text":""}`, index) +
		ssetest.Pieces(words, func(piece []byte) string {
			return event("content_block_delta", `,"index":%d,"delta":{"type":"text_delta","text":%s}`, index, piece)
		}) + event("content_block_stop", `,"index":%d`, index)
}

func call(index int, name, input string) string {
	return event("content_block_start", `,"index":%d,"content_block":{"type":"tool_use","id":"toolu_%[1]d","name":%q,"input":{}}`, index, name) +
		ssetest.Pieces(input, func(piece []byte) string {
			return event("content_block_delta", `,"index":%d,"delta":{"type":"input_json_delta","partial_json":%s}`, index, piece)
		}) + event("content_block_stop", `,"index":%d`, index)
}

func end(reason string) string {
	return event("message_delta", `,"delta":{"stop_reason":%q}`, reason) + event("message_stop", "")
}

func play(t *testing.T, streams ...string) (server *ssetest.Server, shown string, err error) {
	server = ssetest.NewServer(t, "/v1/messages", streams...)
	client := anthropic.NewClient(option.WithoutEnvironmentDefaults(), option.WithBaseURL(server.URL), option.WithAPIKey("dummy"))
	var out strings.Builder
	err = chat(t.Context(), client, "tiny", "How warm is Oslo?", &out)
	return server, out.String(), err
}

func TestLoop(t *testing.T) {
	server, shown, err := play(t,
		start()+text(0, "Let me look.")+call(1, "Temperature", `{'city': 'Oslo',}`)+call(2, "ToFahrenheit", `{"celsius": -300}`)+end("tool_use"),
		start()+call(0, "ToFahrenheit", `{"celsius": 5}`)+end("tool_use"),
		start()+text(0, "It is 41 °F.")+end("end_turn"),
	)
	if err != nil || shown != "Let me look.\n\nIt is 41 °F.\n" {
		t.Fatalf("got %q, %v", shown, err)
	}
	server.WantInRequest(0, `"tools":[{"name":"Temperature"`, `"input_schema":{`, `"strict":true`)
	server.WantInRequest(1, `"tool_use_id":"toolu_1","is_error":false,"content":[{"text":"5"`,
		`"tool_use_id":"toolu_2","is_error":true`, `celsius: -300 must be at least -273.15`)
	server.WantInRequest(2, `"tool_use_id":"toolu_0","is_error":false,"content":[{"text":"41"`)
}

func TestUnfinishedCallEndsTheLoop(t *testing.T) {
	for stream, want := range map[string]error{
		start() + call(0, "Temperature", `{"city": "Oslo"}`):                  decode.ErrTruncated,
		start() + call(0, "Temperature", `{"city": "Os`) + end("max_tokens"):  decode.ErrTruncated,
		start() + call(0, "Temperature", `{"city": "Oslo"}`) + end("refusal"): decode.ErrBlocked,
	} {
		if _, _, err := play(t, stream); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestCutOffAnswerIsAnError(t *testing.T) {
	if _, _, err := play(t, start()+text(0, "It is")+end("max_tokens")); err == nil || !strings.Contains(err.Error(), `"max_tokens"`) {
		t.Errorf("got %v", err)
	}
}
