package conformance

import (
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"gopkg.in/yaml.v3"

	"github.com/agentdecode/agentdecode/decode"
)

// checkPlaces checks that every span lies in the reply, and that what is said
// about it is complete and safe to print.
func checkPlaces(t *testing.T, reply string, report decode.Report, err error) {
	t.Helper()
	check := func(span decode.Span, words ...string) {
		t.Helper()
		if span.Offset < 0 || span.Length < 0 || span.Offset+span.Length > len(reply) || span.Line < 1 && reply != "" {
			t.Fatalf("%q: the span %+v of %q is outside the reply", reply, span, words)
		}
		all := strings.Join(words, "") + strings.Replace(span.Excerpt(reply), "\n", "", 1)
		if slices.Contains(words, "") || strings.ContainsFunc(all, unicode.IsControl) {
			t.Fatalf("%q: %q is incomplete or has control characters", reply, words)
		}
	}
	for _, r := range report.Repairs {
		check(r.Span, r.Code, r.Message)
	}
	var refusal *decode.Error
	if err != nil && !errors.As(err, &refusal) {
		t.Fatalf("%q: %v is not a refusal", reply, err)
	}
	if err != nil {
		for _, p := range refusal.Problems {
			check(p.Span, p.Code, p.String(), p.Hint)
		}
	}
}

var (
	// layout is what carries letters that are no part of a value: comments, escapes,
	// anchors, tags and directives, and the letters within numbers and constants.
	layout = regexp.MustCompile(`(?m)#.*$|\\[xuU][0-9a-fA-F]+|\\.|[&*!%][^ \n]*|^\s*%.*$|[0-9.][exo][0-9a-fA-F]*|(?i:null|none|true|false)`)
	word   = regexp.MustCompile(`[a-zA-Z]+`)
)

// checkNothingVanishes checks that every word of a reply is in its untyped value,
// or in a repair that says it was left out.
func checkNothingVanishes(t *testing.T, reply string, value decode.Value, report decode.Report) {
	t.Helper()
	rest := []byte(reply)
	for _, r := range report.Repairs {
		if slices.Contains([]string{"fence", "envelope", "token", "prose", "reasoning", "comment", "repeated-answer", "later-turn"}, r.Code) {
			copy(rest[r.Offset:], strings.Repeat(" ", r.Length))
		}
	}
	for _, w := range word.FindAllString(layout.ReplaceAllString(string(rest), " "), -1) {
		if !strings.Contains(value.String(), w) && report.Omitted == 0 && !strings.Contains(reply, "<<") {
			t.Fatalf("%q\ngave %s, which lacks %q; repairs: %v", reply, value, w, report.Repairs)
		}
	}
}

// checkRoundTrip checks that what is written for a value decodes back to it, with no repair.
func checkRoundTrip[T any](t *testing.T, value T, read decode.Func[T]) {
	t.Helper()
	want := asValue(t, value)
	for _, marshal := range []func(any) ([]byte, error){json.Marshal, yaml.Marshal} {
		text := string(must(marshal(value))(t))
		if text == `"OK"` {
			continue // quotes around OK are a repair
		}
		if again, _, err := read(text, decode.Strict()); err != nil {
			t.Fatalf("%s was written as\n%s\nwhich is refused: %v", want, text, err)
		} else if !asValue(t, again).Equal(want) {
			t.Fatalf("%s was written as\n%s\nwhich reads as %s", want, text, asValue(t, again))
		}
	}
}

// checkPrefixes checks that a reply in JSON is refused as truncated wherever it is cut.
func checkPrefixes[T any](t *testing.T, text string, read decode.Func[T]) {
	t.Helper()
	for end := range text {
		if _, _, err := read(text[:end]); end > 0 && !errors.Is(err, decode.ErrTruncated) {
			t.Fatalf("%q: got %v, want it refused as truncated", text[:end], err)
		}
	}
}
