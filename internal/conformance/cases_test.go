package conformance

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/plan"
	"github.com/agentdecode/agentdecode/schema"
	"github.com/agentdecode/agentdecode/toolcall"
)

// A replyCase is a line of testdata/cases: a reply, and its value or its refusal.
// The cases are model-written and model-labelled.
type replyCase struct {
	ID       string          `json:"id"`
	As       string          `json:"as"`
	Flags    []string        `json:"flags"`
	Input    string          `json:"input"`
	Schema   json.RawMessage `json:"schema"`
	Tools    json.RawMessage `json:"tools"`
	Want     *decode.Value   `json:"want"`
	OrRefuse bool            `json:"or_refuse"`
	Cause    decode.Kind     `json:"cause"`
	Mentions []string        `json:"mentions"`
}

func loadCases(tb testing.TB) (cases []replyCase) {
	tb.Helper()
	files, err := filepath.Glob("testdata/cases/*.jsonl")
	if err != nil || len(files) == 0 {
		tb.Fatalf("no case files: %v", err)
	}
	for _, file := range files {
		for line := range bytes.Lines(must(os.ReadFile(file))(tb)) {
			var c replyCase
			if err := json.Unmarshal(line, &c); err != nil {
				tb.Fatalf("%s: %v", file, err)
			}
			cases = append(cases, c)
		}
	}
	return cases
}

// must returns a function that gives the value, or fails the test with the error.
func must[T any](value T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
		return value
	}
}

func (c replyCase) decode(tb testing.TB, options ...decode.Option) (any, decode.Report, error) {
	tb.Helper()
	if slices.Contains(c.Flags, "--strict") {
		options = append(options, decode.Strict())
	}
	if i := slices.Index(c.Flags, "--finish-reason"); i >= 0 {
		options = append(options, decode.FinishReason(c.Flags[i+1]))
	}
	if i := slices.Index(c.Flags, "--tools"); i >= 0 {
		c.Tools = must(os.ReadFile(c.Flags[i+1]))(tb)
	}
	switch {
	case c.As == "plan":
		return plan.Decode(c.Input, options...)
	case c.Tools != nil:
		return must(toolcall.ParseCatalog(c.Tools))(tb).Decode(c.Input, options...)
	case c.As == "toolcall":
		return toolcall.Decode(c.Input, options...)
	case c.Schema != nil:
		options = append(options, decode.Schema(must(schema.Parse(c.Schema))(tb)))
	}
	return decode.Into[decode.Value](c.Input, options...)
}

// asValue returns the JSON form of a decoded value.
func asValue(tb testing.TB, decoded any) (value decode.Value) {
	tb.Helper()
	if err := json.Unmarshal(must(json.Marshal(decoded))(tb), &value); err != nil {
		tb.Fatal(err)
	}
	return value
}

func (c replyCase) check(t *testing.T) {
	t.Helper()
	got, report, err := c.decode(t)
	checkPlaces(t, c.Input, report, err)
	var refusal *decode.Error
	switch {
	case err == nil && c.Want == nil:
		t.Errorf("%q\ngave %s, want a refusal", c.Input, asValue(t, got))
	case err == nil && !asValue(t, got).Equal(*c.Want):
		t.Errorf("%q\ngave %s\nwant %s", c.Input, asValue(t, got), c.Want)
	case err == nil:
	case !errors.As(err, &refusal), c.Want != nil && !c.OrRefuse:
		t.Errorf("%q\nfailed: %v", c.Input, err)
	case c.Cause != "" && !errors.Is(err, c.Cause):
		t.Errorf("%q\nrefused: %v\nwant the kind %s", c.Input, err, c.Cause)
	case slices.ContainsFunc(c.Mentions, func(word string) bool { return !strings.Contains(refusal.Feedback(), word) }):
		t.Errorf("%q\nrefused: %s\nwant it to name %q", c.Input, refusal.Feedback(), c.Mentions)
	}
}

func TestCases(t *testing.T) {
	for _, c := range loadCases(t) {
		t.Run(c.ID, c.check)
	}
}

func TestCasesSavedOnWindows(t *testing.T) {
	for _, c := range loadCases(t) {
		if !strings.Contains(c.Input, "\r") {
			c.Input = "\ufeff" + strings.ReplaceAll(strings.TrimPrefix(c.Input, "\ufeff"), "\n", "\r\n")
			t.Run(c.ID, c.check)
		}
	}
}

func TestStrictRefusesJustWhatNeedsRepair(t *testing.T) {
	for _, c := range loadCases(t) {
		if _, report, err := c.decode(t); err == nil {
			if _, _, err := c.decode(t, decode.Strict()); errors.Is(err, decode.ErrInvalid) != (len(report.Repairs) > 0) {
				t.Errorf("%s needs %d repairs, and strict mode gave %v", c.ID, len(report.Repairs), err)
			}
		}
	}
}
