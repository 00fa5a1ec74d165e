package diag

import (
	"slices"
	"strings"
	"testing"
)

func TestNearest(t *testing.T) {
	candidates := []string{"id", "goal", "goals", "WebSearch", "max_results"}
	for name, want := range map[string]string{
		"gaol":                      "goal",
		"goalss":                    "goals",
		"WEBSEARCH":                 "WebSearch",
		"search":                    "WebSearch",
		"maxresult":                 "max_results",
		"di":                        "id",
		"video":                     "",
		"weather":                   "",
		"":                          "",
		strings.Repeat("goal", 100): "",
	} {
		if got, ok := Nearest(name, candidates); got != want || ok != (want != "") {
			t.Errorf("Nearest(%.20q) = %q, %t; want %q", name, got, ok, want)
		}
	}
}

func TestTextForMessages(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{Clip("a" + strings.Repeat("é", 50)), "a" + strings.Repeat("é", 39) + "…"},
		{Printable("é 'a'\n\x1b\u202e"), `é 'a'\n\x1b\u202e`},
		{Join(slices.Repeat([]string{"a"}, 32)), strings.Repeat("a, ", 29) + "a and 2 more"},
		{Suggest("raed", []string{"read", "write"}), `did you mean "read"? allowed: read, write`},
		{Suggest("delete", []string{"read", "write"}), "allowed: read, write"},
		{Suggest("read", nil), ""},
	} {
		if c.got != c.want {
			t.Errorf("got %s, want %s", c.got, c.want)
		}
	}
}
