package decode_test

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/decode/decodetest"
)

// A table holds named cases. They are functions because each has a type of its own.
type table map[string]func(*testing.T)

func (cases table) run(t *testing.T) {
	for name, test := range cases {
		t.Run(name, test)
	}
}

// field is a struct whose one key, v, holds a T.
type field[T any] struct {
	V T `yaml:"v"`
}

// gives is the case that a reply decodes to just this value, with just these repairs.
func gives[T any](reply string, want T, repairs ...string) func(*testing.T) {
	return func(t *testing.T) {
		got, report, err := decode.Into[T](reply)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %#v, %v\nwant %#v", got, err, want)
		}
		if codes := repairCodes(report); !slices.Equal(codes, repairs) {
			t.Errorf("repairs = %q, want %q", codes, repairs)
		}
	}
}

// finds is the case that a reply has just these problems, each as its code and path.
// With none, the reply is accepted, and so is its value by Validate.
func finds[T any](reply string, want ...string) func(*testing.T) {
	return func(t *testing.T) {
		value, _, err := decode.Into[T](reply)
		checkProblems(t, err, want...)
		if err == nil {
			checkProblems(t, decode.Validate(value))
		} else if !reflect.ValueOf(&value).Elem().IsZero() {
			t.Errorf("the value beside the error is %#v, want zero", value)
		}
	}
}

// says is the case that a reply has one problem, with this message.
func says[T any](reply, want string) func(*testing.T) {
	return func(t *testing.T) {
		problems := decodetest.Refused(t, decode.Into[T], reply, decode.ErrInvalid)
		if len(problems) != 1 || problems[0].Message != want {
			t.Errorf("problems = %v, want one that says %s", problems, want)
		}
	}
}

func checkProblems(t *testing.T, err error, want ...string) {
	t.Helper()
	var got []string
	if refusal := (*decode.Error)(nil); errors.As(err, &refusal) {
		for _, p := range refusal.Problems {
			got = append(got, strings.TrimSpace(p.Code+" "+p.Path))
		}
	} else if err != nil {
		t.Fatalf("not a refusal: %v", err)
	}
	if !slices.Equal(got, want) {
		t.Errorf("problems = %q, want %q\nerror: %v", got, want, err)
	}
}

// checkMistake asserts that err blames the caller, not the reply, and holds these words.
func checkMistake(t *testing.T, err error, words ...string) {
	t.Helper()
	if err == nil || errors.As(err, new(*decode.Error)) {
		t.Fatalf("error = %v, want one that is no refusal", err)
	}
	for _, word := range words {
		if !strings.Contains(err.Error(), word) {
			t.Errorf("error %q lacks %q", err, word)
		}
	}
}

func repairCodes(report decode.Report) (codes []string) {
	for _, repair := range report.Repairs {
		codes = append(codes, repair.Code)
	}
	return codes
}

func pointerTo[T any](v T) *T { return &v }
