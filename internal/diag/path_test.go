package diag

import (
	"slices"
	"testing"
)

func key(name string) Step { return Step{Key: name, Index: -1} }

func TestPathsReadBack(t *testing.T) {
	for text, path := range map[string]Path{
		"":                nil,
		"goals[2].goal":   {key("goals"), {Index: 2}, key("goal")},
		"[0][10].a":       {{Index: 0}, {Index: 10}, key("a")},
		"a b.7.東京":        {key("a b"), key("7"), key("東京")},
		`labels["a.b"].c`: {key("labels"), key("a.b"), key("c")},
		`[""]["[0]"]`:     {key(""), key("[0]")},
		`["\"\n\x1b"]`:    {key("\"\n\x1b")},
	} {
		if got := path.String(); got != text {
			t.Errorf("String() = %s, want %s", got, text)
		}
		if got := ParsePath(text); !slices.Equal(got, path) {
			t.Errorf("ParsePath(%s) = %#v, want %#v", text, got, path)
		}
	}
}

func TestParsePathStopsAtAFault(t *testing.T) {
	for _, text := range []string{"a[", "a[]", "a[-1].b", "a[x].b", `a["b`} {
		if got := ParsePath(text); !slices.Equal(got, Path{key("a")}) {
			t.Errorf("ParsePath(%s) = %s, want a", text, got)
		}
	}
}
