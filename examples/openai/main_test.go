package main

import (
	"errors"
	"strings"
	"testing"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/examples/internal/ssetest"
)

func text(words string) string {
	return ssetest.Pieces(words, func(piece []byte) string {
		return ssetest.Data(`{"id":"c","choices":[{"delta":{"role":"assistant","content":%s}}]}`, piece)
	})
}

func call(index int, name, arguments string) string {
	const chunk = `{"id":"c","choices":[{"delta":{"tool_calls":[{"index":%d,`
	return ssetest.Data(chunk+`"id":"call_%[1]d","type":"function","function":{"name":%q,"arguments":""}}]}}]}`, index, name) +
		ssetest.Pieces(arguments, func(piece []byte) string {
			return ssetest.Data(chunk+`"function":{"arguments":%s}}]}}]}`, index, piece)
		})
}

func end(reason string) string {
	return ssetest.Data(`{"id":"c","choices":[{"delta":{},"finish_reason":%q}]}`, reason) +
		ssetest.Data(`{"id":"c","choices":[],"usage":{"total_tokens":1}}`) + ssetest.Data("[DONE]")
}

func play(t *testing.T, streams ...string) (server *ssetest.Server, shown string, err error) {
	server = ssetest.NewServer(t, "/chat/completions", streams...)
	client := openai.Client{Chat: openai.NewChatService(option.WithBaseURL(server.URL), option.WithAPIKey("dummy"))}
	var out strings.Builder
	err = chat(t.Context(), client, "tiny", "How warm is Oslo?", &out)
	return server, out.String(), err
}

func TestLoop(t *testing.T) {
	server, shown, err := play(t,
		text("Let me look.")+call(0, "Temperature", `{'city': 'Oslo',}`)+call(1, "ToFahrenheit", `{"celsius": -300}`)+end("tool_calls"),
		call(0, "ToFahrenheit", `{"celsius": 5}`)+end("tool_calls"),
		text("It is 41 °F.")+end("stop"),
	)
	if err != nil || shown != "Let me look.\n\nIt is 41 °F.\n" {
		t.Fatalf("got %q, %v", shown, err)
	}
	server.WantInRequest(0, `"tools":[{"type":"function","function":{"name":"Temperature"`, `"strict":true`)
	server.WantInRequest(1, `"content":"5","tool_call_id":"call_0"`, `celsius: -300 must be at least -273.15`)
	server.WantInRequest(2, `"content":"41","tool_call_id":"call_0"`)
}

func TestUnfinishedCallEndsTheLoop(t *testing.T) {
	for stream, want := range map[string]error{
		call(0, "Temperature", `{"city": "Oslo"}`):                         decode.ErrTruncated,
		call(0, "Temperature", ``) + end("length"):                         decode.ErrTruncated,
		call(0, "Temperature", `{"city": "Oslo"}`) + end("content_filter"): decode.ErrBlocked,
	} {
		if _, _, err := play(t, stream); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestCutOffAnswerIsAnError(t *testing.T) {
	if _, _, err := play(t, text("It is")+end("length")); err == nil || !strings.Contains(err.Error(), `"length"`) {
		t.Errorf("got %v", err)
	}
}
