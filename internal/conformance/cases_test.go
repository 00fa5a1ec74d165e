package conformance

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/plan"
	"github.com/agentdecode/agentdecode/schema"
	"github.com/agentdecode/agentdecode/toolcall"
)

var update = flag.Bool("update", false, "rewrite the repairs and problems that the cases pin")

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

// asValue returns the JSON form of a decoded value.
func asValue(tb testing.TB, decoded any) (value decode.Value) {
	tb.Helper()
	if err := json.Unmarshal(must(json.Marshal(decoded))(tb), &value); err != nil {
		tb.Fatal(err)
	}
	return value
}

func (c replyCase) decode(tb testing.TB, options ...decode.Option) (any, decode.Report, error) {
	tb.Helper()
	for flags := c.Flags; len(flags) > 0; flags = flags[1:] {
		argument := func() string {
			flags = flags[1:]
			return flags[0]
		}
		switch flags[0] {
		case "--strict":
			options = append(options, decode.Strict())
		case "--starts-in-reasoning":
			options = append(options, decode.StartsInReasoning())
		case "--reasoning-markers":
			opener, closer, _ := strings.Cut(argument(), ",")
			options = append(options, decode.ReasoningMarkers(opener, closer))
		case "--finish-reason":
			options = append(options, decode.FinishReason(argument()))
		case "--tools":
			c.Tools = must(os.ReadFile(argument()))(tb)
		default:
			tb.Fatalf("%s has the unknown flag %s", c.ID, flags[0])
		}
	}
	switch {
	case c.As == "plan":
		return plan.Decode(c.Input, options...)
	case c.Tools != nil:
		return catalogOf(tb, c.Tools).Decode(c.Input, options...)
	case c.As == "toolcall":
		return toolcall.Decode(c.Input, options...)
	case c.Schema != nil:
		options = append(options, decode.Schema(must(schema.Parse(c.Schema))(tb)))
	}
	return decode.Into[decode.Value](c.Input, options...)
}

// catalogs has each list of tools that a case has used, compiled.
var catalogs sync.Map

func catalogOf(tb testing.TB, tools []byte) *toolcall.Catalog {
	tb.Helper()
	catalog, ok := catalogs.Load(string(tools))
	if !ok {
		catalog = must(toolcall.ParseCatalog(tools))(tb)
		catalogs.Store(string(tools), catalog)
	}
	return catalog.(*toolcall.Catalog)
}

// untyped returns c without its schema or its tools.
func (c replyCase) untyped() replyCase {
	c.Schema, c.Tools, c.Cause, c.Mentions = nil, nil, "", nil
	if i := slices.Index(c.Flags, "--tools"); i >= 0 {
		c.Flags = slices.Concat(c.Flags[:i], c.Flags[i+2:])
	}
	return c
}

// check checks the value or the refusal, and returns what is pinned of it.
func (c replyCase) check(t *testing.T) pins {
	t.Helper()
	got, report, err := c.decode(t)
	checkPlaces(t, c.Input, report, err)
	var refusal *decode.Error
	switch {
	case err == nil && c.Refuse:
		t.Fatalf("%q\ngave %s, want a refusal", c.Input, asValue(t, got))
	case err == nil && !asValue(t, got).Equal(*c.Want):
		t.Fatalf("%q\ngave %s\nwant %s", c.Input, asValue(t, got), c.Want)
	case err == nil:
		return pins{Repairs: pinEach(report.Repairs, func(r decode.Repair) string { return pin(r.Code, r.Span) })}
	case !errors.As(err, &refusal), !c.Refuse && !c.OrRefuse:
		t.Fatalf("%q\nfailed: %v", c.Input, err)
	case c.Cause != "" && !errors.Is(err, c.Cause):
		t.Fatalf("%q\nrefused: %v\nwant the kind %s", c.Input, err, c.Cause)
	case slices.ContainsFunc(c.Mentions, func(word string) bool { return !strings.Contains(refusal.Feedback(), word) }):
		t.Fatalf("%q\nrefused: %s\nwant it to name %q", c.Input, refusal.Feedback(), c.Mentions)
	}
	return pins{Problems: pinEach(refusal.Problems, func(p decode.Problem) string { return pin(p.Code, p.Span) })}
}

func pin(code string, at decode.Span) string {
	return fmt.Sprintf("%s@%d:%d+%d", code, at.Line, at.Column, at.Length)
}

func pinEach[T any](items []T, pin func(T) string) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = pin(item)
	}
	return strings.Join(words, " ")
}

func TestCases(t *testing.T) {
	for _, file := range loadCaseFiles(t) {
		for i, c := range file.cases {
			t.Run(file.name+"/"+c.ID, func(t *testing.T) {
				if c.UntypedToo {
					t.Run("untyped", func(t *testing.T) { c.untyped().check(t) })
				}
				switch got := c.check(t); {
				case *update:
					file.cases[i].line = c.pinned(got)
				case got != c.pins:
					t.Errorf("%q\ngave   %s\npinned %s\nif that is right, run with -update", c.Input, got, c.pins)
				}
			})
		}
		if *update {
			file.save(t)
		}
	}
}

func TestCasesSavedOnWindows(t *testing.T) {
	for _, c := range loadCases(t) {
		if !strings.Contains(c.Input, "\r") {
			c.Input = "\ufeff" + strings.ReplaceAll(strings.TrimPrefix(c.Input, "\ufeff"), "\n", "\r\n")
			t.Run(c.ID, func(t *testing.T) { c.check(t) })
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
