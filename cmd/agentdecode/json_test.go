package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestJSONIsLaidOutAsEncodingJSONDoes(t *testing.T) {
	for _, text := range []string{
		`1`, `"a,b:[c]"`, `[]`, `{}`, `[[],{},[{}]]`, `{"a\"":"\\","b":[1,{"c":null,"é{":"\\\""}],"d":{}}`,
		strings.Repeat("[", maxIndented) + "1,2" + strings.Repeat("]", maxIndented),
	} {
		var got, want bytes.Buffer
		if err := errors.Join(writeJSON(&got, json.RawMessage(text)), json.Indent(&want, []byte(text+"\n"), "", "  ")); err != nil {
			t.Fatal(err)
		}
		if got.String() != want.String() {
			t.Errorf("got\n%s\nwant\n%s", &got, &want)
		}
	}
}

func TestDeepJSONStaysOnOneLine(t *testing.T) {
	const depth = 200
	reply := strings.Repeat("[", depth-1) + `{"a":1,"b":2}` + strings.Repeat("]", depth-1)
	stdout, _, err := execute(strings.NewReader(reply), "parse")
	if err != nil || strings.Join(strings.Fields(stdout), "") != reply {
		t.Fatalf("got %s and %v, want the reply's value", stdout, err)
	}
	if got, want := strings.Count(stdout, "\n"), 2*maxIndented+1; got != want {
		t.Errorf("got %d lines, want %d", got, want)
	}
}

func TestAgentsThatRepeatTooMuchAreNotPrinted(t *testing.T) {
	var file strings.Builder
	fmt.Fprintf(&file, "prompts: [{name: p, text: %s}]\nagents:\n", strings.Repeat("x", maxAgentsBytes/1000))
	for i := range 2000 {
		fmt.Fprintf(&file, "- name: a%d\n", i)
	}
	stdout, stderr, err := execute(strings.NewReader(file.String()), "agents", "--json")
	if !errors.Is(err, errRefused) || stdout != "" || !strings.Contains(stderr, "too-large") {
		t.Errorf("got %v, %.99q and %q, want a refusal as too large", err, stdout, stderr)
	}
}
