package main

import (
	"errors"
	"strings"
	"testing"

	"google.golang.org/genai"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/examples/internal/ssetest"
)

func part(fields string, args ...any) string {
	return ssetest.Data(`{"candidates":[{"content":{"role":"model","parts":[{`+fields+`}]}}]}`, args...)
}

func text(words string) string {
	return ssetest.Pieces(words, func(piece []byte) string { return part(`"text":%s`, piece) })
}

func call(id, name, args string) string {
	return part(`"functionCall":{"id":%q,"name":%q,"args":%s},"thoughtSignature":"c2ln"`, id, name, args)
}

func end(reason string) string {
	return ssetest.Data(`{"candidates":[{"content":{"role":"model","parts":[{"text":""}]},"finishReason":%q}]}`, reason)
}

func play(t *testing.T, streams ...string) (server *ssetest.Server, shown string, err error) {
	server = ssetest.NewServer(t, "/v1/models/tiny:streamGenerateContent", streams...)
	client, err := genai.NewClient(t.Context(), &genai.ClientConfig{
		Backend: genai.BackendGeminiAPI, APIKey: "dummy", HTTPOptions: genai.HTTPOptions{BaseURL: server.URL},
	})
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	err = chat(t.Context(), client, "tiny", "How warm is Oslo?", &out)
	return server, out.String(), err
}

func TestLoop(t *testing.T) {
	server, shown, err := play(t,
		part(`"text":"Hm.","thought":true`)+text("Let me look.")+
			call("a", "Temperature", `{"City": "Oslo"}`)+call("b", "ToFahrenheit", `{"celsius": -300}`)+end("STOP"),
		call("c", "ToFahrenheit", `{"celsius": 5}`)+end("STOP"),
		text("It is 41 °F.")+end("STOP"),
	)
	if err != nil || shown != "Let me look.\n\nIt is 41 °F.\n" {
		t.Fatalf("got %q, %v", shown, err)
	}
	server.WantInRequest(0, `"tools":[{"functionDeclarations":[{`, `"name":"Temperature","parametersJsonSchema":{`)
	server.WantInRequest(1, `"thoughtSignature":"c2ln"`, `{"id":"a","name":"Temperature","response":{"output":"5"}}`,
		`{"id":"b","name":"ToFahrenheit","response":{"error":`, `celsius: -300 must be at least -273.15`)
	server.WantInRequest(2, `{"id":"c","name":"ToFahrenheit","response":{"output":"41"}}`)
}

func TestUnfinishedCallEndsTheLoop(t *testing.T) {
	for ending, want := range map[string]error{"": decode.ErrTruncated, end("MAX_TOKENS"): decode.ErrTruncated, end("SAFETY"): decode.ErrBlocked} {
		if _, _, err := play(t, call("a", "Temperature", `{"city": "Oslo"}`)+ending); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestMalformedCallIsAnError(t *testing.T) {
	_, _, err := play(t, ssetest.Data(`{"candidates":[{"finishReason":"MALFORMED_FUNCTION_CALL"}]}`))
	if err == nil || !strings.Contains(err.Error(), `"MALFORMED_FUNCTION_CALL"`) {
		t.Errorf("got %v", err)
	}
}
