package pipeline

import (
	"reflect"
	"testing"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/fit/bind"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

func TestStripEscapes(t *testing.T) {
	for _, test := range []struct {
		text, want string
		runs       int
	}{
		{"a: 1", "a: 1", 0},
		{"\x1b[1;32ma\x1b[0m: 1", "a: 1", 2},
		{"a: 1\x1b[0m\x1b[?25h", "a: 1", 1},
		{"a: \x1b[", "a: \x1b[", 0},
	} {
		if got, e := StripEscapes(test.text); got != test.want || len(e.Spans) != test.runs {
			t.Errorf("StripEscapes(%q) = %q with %d spans, want %q with %d", test.text, got, len(e.Spans), test.want, test.runs)
		}
	}
}

func TestPlacesAreThoseAmidEscapes(t *testing.T) {
	const original = "\x1b[1mfiles\x1b[0m: \x1b[32m*.\x1b[1mpng\x1b[0m"
	var root *tree.Node
	config := New(Setting(func(c *Config) {
		c.Want, c.Fill = shape.Untyped, func(_ reflect.Value, n *tree.Node, _ *bind.Binder) { root = n.Clone() }
	}))
	log := config.Run(&diag.Source{Text: original}, reflect.Value{})

	_, e := StripEscapes(original)
	if got, want := len(log.Repairs), 1+len(e.Spans); got != want {
		t.Fatalf("%d repairs, want %d", got, want)
	}
	entry := root.Get("files")
	for _, test := range []struct {
		name string
		span diag.Span
		want string
	}{
		{"key", entry.KeySpan, "files"},
		{"value", entry.Span, "*.\x1b[1mpng"},
		{"repair", log.Repairs[3].Span, "*.\x1b[1mpng"},
		{"first escape", log.Repairs[0].Span, "\x1b[1m"},
	} {
		if got := original[test.span.Start:test.span.End]; got != test.want {
			t.Errorf("the %s covers %q, want %q", test.name, got, test.want)
		}
	}
}
