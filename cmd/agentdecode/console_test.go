package main

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
)

func TestConsoleLayout(t *testing.T) {
	src := source{"a\x1b[2J\n.md", "n: x\n"}
	value := decode.Span{Line: 1, Column: 4, Offset: 3, Length: 1}
	report := decode.Report{Omitted: 2, Repairs: []decode.Repair{
		{Code: "alias", Span: decode.Span{Line: 1, Column: 1, Length: 1}, Message: "matched"},
		{Code: "coercion", Span: value, Message: "shown only as a problem"},
	}}
	refusal := &decode.Error{Problems: []decode.Problem{
		{Kind: decode.ErrInvalid, Code: "wrong-type", Path: "n", Span: value, Message: "not a number", Hint: "use\adigits"},
		{Kind: decode.ErrTruncated, Code: "cut-off", Message: "has no place"},
	}}
	const want = `a\x1b[2J\n.md:1:1: repaired: matched [alias]
   1 | n: x
     | ^
a\x1b[2J\n.md: repairs not shown: 2
a\x1b[2J\n.md:1:4: invalid: n: not a number [wrong-type]
   1 | n: x
     |    ^
     hint: use\adigits
a\x1b[2J\n.md: truncated: has no place [cut-off]
`
	var plain, coloured strings.Builder
	newConsole(&plain).outcome(src, report, refusal)
	if plain.String() != want {
		t.Errorf("got\n%s\nwant\n%s", &plain, want)
	}
	console{&coloured, true}.outcome(src, report, refusal)
	if underline := "|    \x1b[31m^\x1b[0m\n"; !strings.Contains(coloured.String(), underline) {
		t.Errorf("got %q, want it to hold %q", &coloured, underline)
	}
}

func TestDiagnosticsAreBounded(t *testing.T) {
	reply := strings.Repeat("- Fix bug #1"+strings.Repeat("x", 500)+"\n", 2000)
	for _, args := range [][]string{{"parse"}, {"parse", "--strict"}} {
		_, stderr, _ := execute(strings.NewReader(reply), args...)
		if len(stderr) > 20<<10 || !strings.Contains(stderr, "not shown: ") {
			t.Errorf("%v: got %d bytes, want a few and the number not shown:\n%.500s", args, len(stderr), stderr)
		}
	}
}

func TestFailureIsEscaped(t *testing.T) {
	var got strings.Builder
	newConsole(&got).failure(errors.New("open \x1b]0;title\a: no such file"))
	if want := `agentdecode: open \x1b]0;title\a: no such file` + "\n"; got.String() != want {
		t.Errorf("got %q, want %q", &got, want)
	}
}

func TestColourNeedsATerminal(t *testing.T) {
	device, err := os.Open(os.DevNull) // a character device, as a terminal is
	if err != nil {
		t.Fatal(err)
	}
	defer device.Close()
	file, err := os.Open("main.go")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()

	for _, test := range []struct {
		file          *os.File
		term, noColor string
		want          palette
	}{
		{device, "xterm", "", true},
		{device, "xterm", "1", false},
		{device, "dumb", "", false},
		{file, "xterm", "", false},
	} {
		t.Setenv("TERM", test.term)
		t.Setenv("NO_COLOR", test.noColor)
		if got := paletteFor(test.file); got != test.want {
			t.Errorf("%s with TERM=%s NO_COLOR=%s: got %t", test.file.Name(), test.term, test.noColor, got)
		}
	}
}
