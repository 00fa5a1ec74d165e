package decode_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/decode/decodetest"
)

func TestProblemsComeAllAtOnce(t *testing.T) {
	type order struct {
		Lots  []lot          `yaml:"lots" validate:"unique=Name"`
		Codes map[string]int `yaml:"codes" validate:"dive,keys,len=2,endkeys"`
		Level int8           `yaml:"level" validate:"min=1"`
	}
	const reply = `lots:
  - {name: "é", count: 10}
  - {name: "é"}
codes:
  abc: 1
level: 300
`
	var got []string
	for _, p := range decodetest.Refused(t, decode.Into[order], reply, decode.ErrInvalid) {
		got = append(got, fmt.Sprintf("%s | %s | %s | %s", p, reply[p.Offset:][:p.Length], p.Value, p.Hint))
	}
	want := []string{
		`2:24: lots[0].count: 10 must be at most 9 | 10 | 10 | change the value to meet the rule`,
		`3:12: lots[1].name: "é" is already used by lots[0] | "é" | é | give each its own name`,
		`5:3: codes.abc: "abc" must be exactly 2 characters long | abc | abc | change the value to meet the rule`,
		`6:8: level: 300 is out of range | 300 | 300 | give a whole number from -128 to 127`,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestFollowOnProblemsAreMuted(t *testing.T) {
	type noted struct {
		bounds
		Count int `yaml:"count"`
	}
	table{
		"misspelt key":             finds[lot]("count: 1\nnamr: a\n", "unknown-key namr"),
		"missing key":              finds[lot]("count: 1\n", "missing-key name"),
		"wrong type of the parent": finds[field[[]lot]]("v: [5]\n", "wrong-type v[0]"),
		"fault in a named field":   finds[bounds]("low: x\nhigh: -1\n", "wrong-type low"),
		"fault in another field":   finds[noted]("low: 2\nhigh: 1\ncount: x\n", "broken-rule high", "wrong-type count"),
	}.run(t)
}

func TestErrorIsItsKindAlone(t *testing.T) {
	replies := map[decode.Kind]string{
		decode.ErrTruncated: `{"name": "a`,
		decode.ErrNoData:    "I cannot help with that.",
		decode.ErrAmbiguous: "name: a\nname: b\n",
		decode.ErrSyntax:    "name: \xff\n",
		decode.ErrInvalid:   "name: a\ncount: 10\n",
		decode.ErrTooLarge:  "name: " + strings.Repeat("a", 100),
	}
	for kind, reply := range replies {
		_, _, err := decode.Into[lot](reply, decode.MaxBytes(100))
		for other := range replies {
			if got := errors.Is(fmt.Errorf("wrapped: %w", err), other); got != (other == kind) {
				t.Errorf("errors.Is(%v, %s) = %t", err, other, got)
			}
		}
	}
}

func TestErrorsAreBounded(t *testing.T) {
	_, _, err := decode.Into[[]int](strings.Repeat("- "+strings.Repeat("x", 500)+"\n", 60))
	var refusal *decode.Error
	if !errors.As(err, &refusal) || len(refusal.Problems) != 50 || refusal.Omitted != 10 {
		t.Fatalf("error = %v, want 50 problems and 10 omitted", err)
	}
	if text := err.Error(); len(text) > 500 || !strings.HasSuffix(text, "; and 57 more") {
		t.Errorf("Error() = %s", text)
	}
	if text := refusal.Feedback(); !strings.Contains(text, "There are 10 more problems.") {
		t.Errorf("Feedback() = %s", text)
	}
}

func TestReportIsBounded(t *testing.T) {
	_, report, err := decode.Into[[]int](strings.Repeat("- \"1\"\n", 1005))
	if err != nil || len(report.Repairs) != 1000 || report.Omitted != 5 {
		t.Errorf("got %d repairs, %d omitted and %v; want 1000 and 5", len(report.Repairs), report.Omitted, err)
	}
}

func TestHandBuiltProblemsHaveNoPlace(t *testing.T) {
	var refusal *decode.Error
	if !errors.As(decode.Validate(lot{"a", 10}), &refusal) {
		t.Fatal("the value is not refused")
	}
	if p := refusal.Problems[0]; p.Span != (decode.Span{}) || p.Value != "10" || p.String() != "count: 10 must be at most 9" || p.Excerpt("") != "" {
		t.Errorf("problem = %#v", p)
	}
}
