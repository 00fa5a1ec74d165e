// Package decodetest checks in tests how replies decode, and plays a model for
// [decode.Ask].
//
// Each assertion takes the function under test, such as plan.Decode, catalog.Decode
// or decode.Into[Review]. One that has nothing to return ends the test with
// t.Fatalf; every other failure lets the test go on.
package decodetest

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
)

// Equal asserts that the reply decodes to want, and returns the repairs it needed.
// Values are compared as the data that [decode.ValueOf] gives: key order, the Go type
// of a number and the difference between nil and empty lists do not count.
func Equal[T any](t testing.TB, f decode.Func[T], reply string, want T, options ...decode.Option) decode.Report {
	t.Helper()
	got, report := accepted(t, f, reply, options)
	if differences, err := compare(got, want); err != nil {
		t.Errorf("the values cannot be compared: %v", err)
	} else if differences != "" {
		t.Errorf("the reply decodes to another value:\n%s", differences)
	}
	return report
}

// Clean asserts that the reply decodes with no repair, and returns its value.
func Clean[T any](t testing.TB, f decode.Func[T], reply string, options ...decode.Option) T {
	t.Helper()
	value, report := accepted(t, f, reply, options)
	if len(report.Repairs) > 0 {
		t.Errorf("the reply needs repairs:\n%s", showRepairs(reply, report))
	}
	return value
}

// Refused asserts that the reply is refused with a problem of this kind, and
// returns all its problems.
func Refused[T any](t testing.TB, f decode.Func[T], reply string, kind decode.Kind, options ...decode.Option) []decode.Problem {
	t.Helper()
	refusal := refused(t, f, reply, options)
	if !refusal.Is(kind) {
		t.Errorf("the reply is not refused as %s, but for:\n%s", kind, showProblems(reply, refusal))
	}
	return refusal.Problems
}

// RefusedAt asserts that the reply is refused with a problem that has this code and
// path, and returns all its problems. The path of the whole reply is empty.
func RefusedAt[T any](t testing.TB, f decode.Func[T], reply, code, path string, options ...decode.Option) []decode.Problem {
	t.Helper()
	refusal := refused(t, f, reply, options)
	if !slices.ContainsFunc(refusal.Problems, func(p decode.Problem) bool { return p.Code == code && p.Path == path }) {
		t.Errorf("the reply is not refused for %s at %q, but for:\n%s", code, path, showProblems(reply, refusal))
	}
	return refusal.Problems
}

func accepted[T any](t testing.TB, f decode.Func[T], reply string, options []decode.Option) (T, decode.Report) {
	t.Helper()
	value, report, err := f(reply, options...)
	if refusal := (*decode.Error)(nil); errors.As(err, &refusal) {
		t.Fatalf("the reply is refused:\n%s", showProblems(reply, refusal))
	} else if err != nil {
		t.Fatalf("the reply cannot be decoded: %v", err)
	}
	return value, report
}

func refused[T any](t testing.TB, f decode.Func[T], reply string, options []decode.Option) (refusal *decode.Error) {
	t.Helper()
	value, _, err := f(reply, options...)
	if err == nil {
		t.Fatalf("the reply is not refused; it decodes to %s", showValue(value))
	} else if !errors.As(err, &refusal) {
		t.Fatalf("the reply cannot be decoded: %v", err)
	}
	return refusal
}

// compare lists the differences between two values. It is empty if there are none.
func compare[T any](got, want T) (string, error) {
	if reflect.DeepEqual(got, want) {
		return "", nil
	}
	gotData, gotErr := decode.ValueOf(got)
	wantData, wantErr := decode.ValueOf(want)
	if err := errors.Join(gotErr, wantErr); err != nil {
		return "", err
	}
	if differences := diff(gotData, wantData); differences != "" {
		return differences, nil
	}
	// A type that only unmarshals itself may hide its state. Its data then does not
	// decode back, and equal data proves nothing.
	if _, err := gotData.Decode(new(T)); errors.As(err, new(*decode.Error)) {
		return "", fmt.Errorf("a type that unmarshals itself must also marshal itself: %w", err)
	}
	return "", nil
}

func showValue(value any) string {
	if data, err := decode.ValueOf(value); err == nil {
		return window(data.String(), 0)
	}
	return window(fmt.Sprintf("%+v", value), 0)
}

func showProblems(reply string, refusal *decode.Error) string {
	var entries []string
	for _, p := range refusal.Problems {
		entries = append(entries, fmt.Sprintf("%s (%s, %s)\n%s", p, p.Kind, p.Code, p.Excerpt(reply)))
	}
	return list(entries, refusal.Omitted)
}

func showRepairs(reply string, report decode.Report) string {
	var entries []string
	for _, r := range report.Repairs {
		entries = append(entries, fmt.Sprintf("%d:%d: %s (%s)\n%s", r.Line, r.Column, r.Message, r.Code, r.Excerpt(reply)))
	}
	return list(entries, report.Omitted)
}

// list shows the first entries of a failure message. It counts the rest, with those already omitted.
func list(entries []string, omitted int) string {
	const most = 20
	var lines []string
	for _, entry := range entries[:min(len(entries), most)] {
		lines = append(lines, strings.TrimSpace(entry))
	}
	if more := len(entries) - len(lines) + omitted; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(lines, "\n")
}
