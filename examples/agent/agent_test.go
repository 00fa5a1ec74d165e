package main

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/decode/decodetest"
)

const (
	task = "Compare Oslo and Lisbon."

	oneGoal = `optional_complex_plan:
  goals:
    - goal_sequence_id: oslo
      goal: Look up Oslo
      optional_recommended_tools: +Temperature
`
	threeGoals = oneGoal + `    - goal_sequence_id: lisbon
      goal: Look up Lisbon
    - goal_sequence_id: convert
      goal: Convert: both to Fahrenheit
      dependent_on_sequence_ids: [oslo, lisbon]
`
	osloCall = "tool_call:\n  - fname: Temperature\n    arguments:\n      city: Oslo"
)

var finished = decodetest.Finished

// solve runs the command against the server.
func solve(t *testing.T, s *server, flags ...string) (stdout, stderr string, err error) {
	var out, log strings.Builder
	err = run(t.Context(), append(flags, "-url", s.url, "-model", "tiny", task), &out, &log)
	return out.String(), log.String(), err
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func TestAgent(t *testing.T) {
	invalid := strings.Replace(threeGoals, "[oslo, lisbon]", "[oslo, porto]", 1)
	wave := make(chan struct{})
	s := newServer(t,
		turn{cue: task, reply: finished(invalid)},
		turn{reply: finished("Sorry! Here is the plan:\n\n```yaml\n" + threeGoals + "```")},
		turn{cue: "Goal: Look up Oslo", meet: wave, reply: finished("```yaml\n" + osloCall + "\n```")},
		turn{cue: "Goal: Look up Lisbon", meet: wave, reply: finished(`<tool_call>{"name": "Temperature", "arguments": {"city": "Lisbon"}}</tool_call>`)},
		turn{cue: "Goal: Convert: both", reply: finished(`[ToFahrenheit(celsius=5), ToFahrenheit(celsius="20")]`)},
		turn{cue: "Task:", reply: finished("<think>68 > 41</think>\nanswer: Lisbon is warmer: 68 °F.")},
	)
	stdout, stderr, err := solve(t, s)
	if err != nil || stdout != "Lisbon is warmer: 68 °F.\n" {
		t.Fatalf("got %q, %v; log:\n%s", stdout, err, stderr)
	}

	requests := s.received()
	retry := requests[1]
	if want := (decode.Message{Role: decode.RoleAssistant, Content: invalid}); retry.Model != "tiny" || len(retry.Messages) != 4 || retry.Messages[2] != want {
		t.Errorf("the second request does not show the model its first plan: %+v", retry)
	}
	wantIn(t, retry.last(), "goals[2].dependent_on_sequence_ids[1]", "porto")
	wantIn(t, requests[4].last(), `{"city":"Oslo"}: 5`, `{"city":"Lisbon"}: 20`)
	wantIn(t, requests[5].last(), `{"celsius":5}: 41`, `{"celsius":20}: 68`)
	wantIn(t, stderr, "code=unknown-name", "code=fence")
}

func TestCutOffStreamRunsNoTool(t *testing.T) {
	for _, reason := range []string{"", "length"} {
		s := newServer(t,
			turn{cue: task, reply: finished(oneGoal)},
			turn{cue: "Goal:", reply: decode.Reply{Text: osloCall, FinishReason: reason}}, // it looks whole
		)
		stdout, stderr, err := solve(t, s)
		if !errors.Is(err, decode.ErrTruncated) || stdout != "" || strings.Contains(stderr, "tool call") {
			t.Errorf("finish reason %q: got %q, %v; log:\n%s", reason, stdout, err, stderr)
		}
	}
}

func TestUnknownPrebuiltPlanIsSentBack(t *testing.T) {
	prebuilt := turn{reply: finished("optional_prebuilt_complex_plan_id: weather")}
	if _, _, err := solve(t, newServer(t, prebuilt, prebuilt, prebuilt)); !errors.Is(err, decode.ErrInvalid) {
		t.Errorf("got %v", err)
	}
}

func TestOnlyTheNamedKeyIsSent(t *testing.T) {
	for _, name := range []string{"OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"} {
		t.Setenv(name, "not-for-this-server")
	}
	t.Setenv("OPENAI_CUSTOM_HEADERS", "X-Token: not-for-this-server")
	t.Setenv("TEST_KEY", "named")

	for want, flags := range map[string][]string{"": nil, "Bearer named": {"-key-env", "TEST_KEY"}} {
		s := newServer(t, turn{reply: decodetest.CutOff("")})
		if _, _, err := solve(t, s, flags...); !errors.Is(err, decode.ErrTruncated) {
			t.Fatal(err)
		}
		header := s.received()[0].Header
		if header.Get("Authorization") != want || strings.Contains(fmt.Sprint(header), "not-for-this-server") {
			t.Errorf("with the flags %q, the header is %v", flags, header)
		}
	}
}

func TestBadFlagsSendNothing(t *testing.T) {
	t.Setenv("TEST_KEY", "")
	url := newServer(t).url
	for _, args := range [][]string{
		{"-url", url, task},
		{"-url", url, "-model", "tiny"},
		{"-url", url, "-model", "tiny", "-key-env", "TEST_KEY", task},
	} {
		if err := run(t.Context(), args, io.Discard, io.Discard); err == nil {
			t.Errorf("%q: got no error", args)
		}
	}
}
