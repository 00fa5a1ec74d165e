package syntax

import (
	"testing"

	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/tree"
)

func TestEscapes(t *testing.T) {
	const refused = "(refused)"
	for _, test := range []struct {
		name, quoted, want string
		repaired, odd      bool
	}{
		{name: "usual", quoted: `"a\n\t\"\\\/"`, want: "a\n\t\"\\/"},
		{name: "hexadecimal", quoted: `"\x41\u00e9\U0001F600"`, want: "Aé😀"},
		{name: "surrogate pair", quoted: `"\ud83d\ude00"`, want: "😀"},
		{name: "half a pair", quoted: `"\ud83d!"`, want: refused},
		{name: "odd", quoted: `"\bword"`, want: "\bword", odd: true},
		{name: "needless", quoted: `"it\'s a\_b"`, want: "it's a_b", repaired: true},
		{name: "pattern", quoted: `"\bINV-\d+"`, want: `\bINV-\d+`, repaired: true},
		{name: "pattern and line break", quoted: `"\d+\n"`, want: refused},
		{name: "pattern and escaped backslash", quoted: `"\d\\"`, want: refused},
		{name: "path", quoted: `"C:\temp\new"`, want: `C:\temp\new`, repaired: true},
		{name: "escaped path", quoted: `"C:\\temp"`, want: `C:\temp`},
		{name: "path within text", quoted: `"open C:\temp"`, want: `open C:\temp`, repaired: true},
		{name: "path below a line break", quoted: `"Run:\ncd C:\temp"`, want: refused},
		{name: "letter before a tab", quoted: `"Plan B:\ttake the bus"`, want: "Plan B:\ttake the bus"},
		{name: "small letter before a line break", quoted: `"x:\nfoo"`, want: "x:\nfoo"},
		{name: "answers by letter", quoted: `"A:\nyes\nB:\nno"`, want: "A:\nyes\nB:\nno"},
		{name: "path with a space", quoted: `"C:\Program Files\new"`, want: `C:\Program Files\new`, repaired: true},
		{name: "letter before a line break", quoted: `"Q:\nWhy?"`, want: "Q:\nWhy?"},
		{name: "single quotes", quoted: `'it''s \n'`, want: `it's \n`},
	} {
		t.Run(test.name, func(t *testing.T) {
			r := Reader{Text: test.quoted, Limits: DefaultLimits, Markers: marker.None}
			result := r.Scalar(Region{End: len(test.quoted)})
			got, repaired, odd := result.Root.Text, len(result.Repairs) > 0, result.Root.Is(tree.OddEscape)
			if result.Problem != nil {
				got = refused
			}
			if got != test.want || repaired != test.repaired || odd != test.odd {
				t.Errorf("%s = %q, repaired %t, odd %t; want %q, %t, %t",
					test.quoted, got, repaired, odd, test.want, test.repaired, test.odd)
			}
		})
	}
}
