package marker

import (
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/internal/lex"
)

func TestScanFence(t *testing.T) {
	for text, want := range map[string]Fence{
		"```":          {"```", "", 3},
		"````YAML\na":  {"````", "yaml", 8},
		"~~~ json {}":  {"~~~", "json", 8},
		"```city: Rom": {"```", "", 3},
		"```stops:\n":  {"```", "", 3},
		"```go(n=1)":   {"```", "", 3},
		"'''json":      {"'''", "json", 7},
		"'''text'''":   {},
		"``a``":        {},
		"":             {},
	} {
		if got, ok := ScanFence(text); got != want || ok != (want != Fence{}) {
			t.Errorf("ScanFence(%q) = %+v, %t; want %+v", text, got, ok, want)
		}
	}
}

func TestScanTag(t *testing.T) {
	for text, want := range map[string]Tag{
		"<Answer>x":       {Name: "answer", Length: 8},
		"</think>":        {Name: "think", Closing: true, Length: 8},
		`<ns:call id="">`: {Name: "call", Rest: ` id=""`, Length: 15},
		"<function=go>":   {Name: "function", Rest: "=go", Length: 13},
	} {
		if got, ok := ScanTag(text); !ok || got != want {
			t.Errorf("ScanTag(%q) = %+v, %t; want %+v", text, got, ok, want)
		}
	}
	tooLong := "<" + strings.Repeat("a", lex.NearBytes) + ">"
	for _, text := range []string{"", "a>", "<a", "<>", "<3>", "< a>", "<a\n>", "<a {b}>", tooLong} {
		if got, ok := ScanTag(text); ok {
			t.Errorf("ScanTag(%q) = %+v, want none", text, got)
		}
	}
}

var testSet = NewSet(Vocabulary{Tokens: []string{"<end_of_turn>", "<eos>", "</s>", "[TOOL_CALLS]"}})

func TestTokenLength(t *testing.T) {
	for _, token := range []string{"<|im_end|>", "<｜end▁of▁sentence｜>", "<end_of_turn>", "</s>", "[TOOL_CALLS]", "\u200b"} {
		if got := testSet.TokenLength(token + "<eos>"); got != len(token) {
			t.Errorf("TokenLength(%q) = %d, want %d", token, got, len(token))
		}
	}
	tooLong := "<|" + strings.Repeat("a", maxTokenBytes) + "|>"
	for _, text := range []string{"", "<b>", "<|>", "<|a b|>", `<|"|>`, " <eos>", tooLong} {
		if got := testSet.TokenLength(text); got != 0 {
			t.Errorf("TokenLength(%q) = %d, want 0", text, got)
		}
	}
}

func TestTrimTokens(t *testing.T) {
	for line, want := range map[string]string{
		"a: 1<|im_end|><eos>\n": "a: 1",
		"a: 1 <eos>":            "a: 1 ",
		"a: stop at <eos>\n":    "a: stop at <eos>\n",
		"stop: <eos>":           "stop: <eos>",
		"a: <s>old</s>":         "a: <s>old</s>",
	} {
		if got := testSet.TrimTokens(line); got != want {
			t.Errorf("TrimTokens(%q) = %q, want %q", line, got, want)
		}
	}
}

func TestMarkersAreListedOnce(t *testing.T) {
	s := NewSet(Vocabulary{Opens: []string{"⟦RUN⟧", "run"}, Bounds: []string{"[DONE]"}, Inner: []string{"§WITH"}})
	for text, want := range map[string]int{"⟦RUN⟧ping": len("⟦RUN⟧"), "[DONE]": len("[DONE]"), "run": 0} {
		if got := s.TokenLength(text); got != want {
			t.Errorf("TokenLength(%q) = %d; want %d", text, got, want)
		}
	}
	if !s.HasMarkup("then ping§WITH 3") {
		t.Error("inner markup within a line is not found")
	}
}
