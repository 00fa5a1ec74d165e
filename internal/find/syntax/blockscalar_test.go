package syntax

import "testing"

func TestJoinBody(t *testing.T) {
	const margin = "  "
	for _, test := range []struct{ header, lines, want string }{
		{"|", "  a\n   b\n\n", "a\n b\n"},
		{"|-", "  a\n  b\n\n", "a\nb"},
		{"|+", "  a\n\n\n", "a\n\n\n"},
		{"|", "  a", "a"},
		{"|", "\n  a\r\n\r\n  b\r\n", "\na\n\nb\n"},
		{"|", "  a  \n  # b\n", "a  \n# b\n"},
		{"|", "\n\n", ""},
		{"|+", "\n\n", "\n\n"},
		{">", "  a\n  b\n\n  c\n", "a b\nc\n"},
		{">", "  a\n    b\n  c\n", "a\n  b\nc\n"},
		{">2- # comment", "\n  a\n  b\n", "\na b"},
	} {
		h, ok := scanHeader(test.header)
		if got := joinBody(test.lines, margin, h); !ok || got != test.want {
			t.Errorf("%s over %q = %q, %t; want %q", test.header, test.lines, got, ok, test.want)
		}
	}
}

func TestTextIsNoHeader(t *testing.T) {
	for _, text := range []string{"> 5", ">10", ">=2", "|--", "| a | b |", "|#1"} {
		if _, ok := scanHeader(text); ok {
			t.Errorf("%q reads as a header", text)
		}
	}
}
