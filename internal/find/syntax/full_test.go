package syntax

import (
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/internal/diag"
)

func TestReadStrict(t *testing.T) {
	for text, want := range map[string]string{
		diag.BOM + ` {"a": [1.10, "\ud83d\ude00\/"]}`: `{"a":[1.10,"😀/"]}`,
		`{"a": "C:\temp"}`:                            `{"a":"C:\u0009emp"}`,
		"a: gate #42\rb: 007\r":                       `{"a":"gate","b":"007"}`,
		"a: &x {b: 1}\nc: {<<: *x, d: 2}\n":           `{"a":{"b":1},"c":{"d":2,"b":1}}`,
		"a: !!str 1\n---\n":                           `{"a":"1"}`,
	} {
		root, problem := ReadStrict(text, DefaultLimits)
		if problem != nil {
			t.Errorf("ReadStrict(%q): %s", text, problem.Message)
		} else if got := string(root.AppendJSON(nil)); got != want {
			t.Errorf("ReadStrict(%q) = %s, want %s", text, got, want)
		}
	}
}

func TestReadStrictRefuses(t *testing.T) {
	for _, test := range []struct {
		text    string
		code    diag.ProblemCode
		message string
	}{
		{"```yaml\na: 1\n```\n", diag.BadYAML, "a code fence is not YAML"},
		{"a:\n\tb: 1\n", diag.BadYAML, "indented with a tab"},
		{"a: 1\nb:\u00a02\nc: 3\n", diag.BadYAML, "no-break space"},
		{"{\n  // note: x\n  \"a\": 1\n}\n", diag.BadYAML, "this kind of comment"},
		{"a: b: c\n", diag.BadYAML, "this is not YAML"},
		{"a: !!int many\n", diag.BadYAML, "not a value of the tag"},
		{"a: !important note\n", diag.AmbiguousText, "text or a tag"},
		{"a: 1\n---\nb: 2\n", diag.TwoAnswers, "a second document"},
		{"a: &x [*x]\n", diag.TooDeep, "this alias nests"},
		{"# nothing\n", diag.NoData, "no data"},
		{"a: \x00", diag.NotText, "not UTF-8 text"},
	} {
		_, problem := ReadStrict(test.text, DefaultLimits)
		if problem == nil || problem.Code != test.code || !strings.Contains(problem.Message, test.message) {
			t.Errorf("ReadStrict(%q) gave %+v, want %v with %q", test.text, problem, test.code, test.message)
		}
	}
}
