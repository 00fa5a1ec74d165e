package conformance

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/plan"
	"github.com/agentdecode/agentdecode/toolcall"
)

// A loop is the reply of a model that repeats itself. § in the unit counts up.
type loop struct{ name, head, unit, tail string }

func (l loop) text(repeats int) string {
	var b strings.Builder
	b.WriteString(l.head)
	for i := range repeats {
		b.WriteString(strings.ReplaceAll(l.unit, "§", fmt.Sprint(i)))
	}
	return b.String() + l.tail
}

const (
	callHead = "tool_call:\n- fname: f\n  arguments:\n"
	goalHead = "optional_complex_plan:\n  goals:\n"
)

var loops = []loop{
	{"same-key", "", "a: 1\n", ""},
	{"clashing-key", "", "a: §\n", ""},
	{"distinct-keys", "", "key§: 1\n", ""},
	{"arguments", callHead, "    key§: a b: c\n", ""},
	{"stray-arguments", callHead, "  key§: 1\n", ""},
	{"commentary", "tool_call: []\n", "Note §: a\n", ""},
	{"fences", "", "```yaml\n", ""},
	{"fenced-answers", "", "```yaml\na: 1\n```\n", ""},
	{"open-quotes", "", "a§: \"x\n", ""},
	{"open-apostrophes", "", "- 'x\n", ""},
	{"inner-quotes", `a: "`, `x "y" `, "\"\n"},
	{"json-inner-quotes", `{"a": "`, `x "y" `, `"}`},
	{"json-curly-closers", "{", `"k§": "x”, `, "}"},
	{"json-strings", "[", `"x", `, "1]"},
	{"brackets", "", "[[[[[[[[[[[[[[[[[[[[", ""},
	{"braces", "", "{\n", ""},
	{"closers", "{}", "}", ""},
	{"dashes", "", "- ", ""},
	{"objects", "", "{}", ""},
	{"colons", "a: ", "b: ", ""},
	{"flow-colons", "{a: ", "b: ", "}"},
	{"hashes", "a: x", " #1", ""},
	{"flow-hashes", "[x", " #1", "]"},
	{"flow-slashes", "[x", "//\"a\"", "]"},
	{"parentheses", "[", "a(", "]"},
	{"wrapped-text", "a: x\n", "  y\n", ""},
	{"blank-lines", "a: x\n", "\n", "b: 1\n"},
	{"spaces", "a: [x", " ", "]"},
	{"escapes", `a: "`, `x:\\n`, `"`},
	{"digits", "a: ", "1234567890", ""},
	{"prose", "", "Some words [1] and {more}. ", ""},
	{"prose-lines", "", "Note: x\nand so on\n", ""},
	{"backticks", "x ", "` ", ""},
	{"tags", "", "<a>", ""},
	{"tokens", "a: x", "<|end|>", ""},
	{"think-closers", "", "a: 1\n</think>\n", ""},
	{"think-blocks", "", "<think>x</think>", ""},
	{"documents", "", "a: &x 1\nb: *x\n---\n", ""},
	{"aliases", "a: &x 1\n", "k§: *x\n", ""},
	{"alias-row", "a: &x 1\nb: [", "*x, ", "]"},
	{"goals", goalHead, "  - {goal_sequence_id: s§, goal: g, depends_on: [x§]}\n", ""},
	{"goal-cycles", goalHead, "  - {goal_sequence_id: s§, goal: g, depends_on: [s§]}\n", ""},
	{"same-goal", goalHead, "  - {goal_sequence_id: s, goal: g}\n", ""},
	{"flush-goals", "goals:\n", "- goal_sequence_id: s§\ngoal: g\n", ""},
	{"json-calls", "", `{"name": "f", "arguments": {}};`, ""},
	{"tagged-calls", "", `<tool_call>{"name": "f", "arguments": {}}</tool_call>`, ""},
	{"open-call-tags", "", "<tool_call>x", ""},
	{"python-calls", "[", "f(a=1), ", "]"},
	{"python-openers", "", "f(a=", ""},
	{"python-mentions", "", "see f(a=1) and ", ""},
	{"xml-parameters", "<function=f>", "<parameter=p§>1</parameter>", "</function>"},
	{"xml-openers", "", "<function=f><parameter=p>", ""},
	{"xml-closers", "<function=f><parameter=p>", "</parameter> x", ""},
	{"glm-keys", "<tool_call>f", "<arg_key>k§</arg_key><arg_value>1</arg_value>", "</tool_call>"},
	{"mistral-calls", "", "[TOOL_CALLS]f[ARGS]{}", ""},
	{"harmony-calls", "", "<|channel|>commentary to=functions.f<|message|>{}<|call|>", ""},
	{"react-steps", "", "Action: f\nAction Input: x\nObservation: y\n", ""},
	{"imports", "```python\n", "<|end|>import a ", "("},
	{"tags-after-spaces", strings.Repeat(" ", 1<<16) + "f(a=1)\n", "</i x</answer>", ""},
	{"lead-ins-above-blank-lines", "", "<answer>Here is: ", strings.Repeat("\n", 1<<16) + "x"},
	{"tight-keys-above-a-long-word", "", "<answer>a:b ", "\n" + strings.Repeat("x", 1<<16)},
	{"fences-after-blank-lines", strings.Repeat(" \n", 1<<15) + "- a\n\n", "```\nA b\n```\nA b\n", ""},
	{"fences-before-spaces", "a ", "``` b ", strings.Repeat(" ", 1<<16) + "\n"},
	{"words-before-many-keys", "", "A b<|x|>", `{"name": "f", "arguments": {}` + strings.Repeat(`, "k": 1`, 1<<12) + "}"},
	{"oks", "", "OK\n", ""},
	{"second-thoughts", "", "Wait: let me check again.</think>\n", ""},
	{"open-parentheses", "", "f(\n", ""},
	{"tildes-and-zero-width-spaces", "", "~~~\u200b", ""},
	{"items-and-open-brackets", "", "- a: f\n[x: y z\n", ""},
	{"repairs-in-a-string", `{"name": "f", "arguments": "{\"a\": [`, `None,\"C:\\temp\",`, `1]}"}`},
	{"lost-closers", "[\n", "\"x,\n", "\"x\"]"},
	{"lost-openers", "{", `k§": x, y", `, "}"},
	{"wide-punctuation", "｛", "k§：x，", "｝"},
	{"wide-objects", "", `｛"a": 1｝ `, strings.Repeat("x", 1<<16)},
	{"wide-openers", "Hello ", "a｛", ""},
	{"wide-lists", "", "［/]", ""},
	{"open-lists", "｛", "None\n[、", ""},
	{"curly-openers", "[", "”k§", "]"},
	{"fences-in-markup", "[", "```*", ""},
	{"calls-in-an-open-string", "", `\"f(<tool_call>`, ""},
	{"hashes-in-brackets", "a: x", " ( # ", ""},
	{"markers-in-brackets", "[x", " </think>", "]"},
}

var decoders = []func(string, ...decode.Option) (decode.Report, error){
	reportOf(decode.Into[decode.Value]), reportOf(plan.Decode), reportOf(toolcall.Decode),
}

func reportOf[T any](read func(string, ...decode.Option) (T, decode.Report, error)) func(string, ...decode.Option) (decode.Report, error) {
	return func(reply string, options ...decode.Option) (decode.Report, error) {
		_, report, err := read(reply, options...)
		return report, err
	}
}

func TestLoopsGetBoundedAnswers(t *testing.T) {
	const repeats, mostSaid = 3000, 32 << 10
	for _, l := range loops {
		reply := l.text(repeats)
		for _, read := range decoders {
			report, err := read(reply)
			checkPlaces(t, reply, report, err)
			var refusal *decode.Error
			if errors.As(err, &refusal) && len(must(json.Marshal(refusal))(t)) > mostSaid || len(report.Repairs) > 1000 {
				t.Errorf("%s: the answer is too long: %d repairs, %.200v", l.name, len(report.Repairs), err)
			}
		}
	}
}

// aliasBomb returns lists of which each has so many aliases of the one before.
func aliasBomb(levels, aliases int) string {
	text := "a0: &a0 [" + strings.Repeat("x, ", aliases) + "]\n"
	for i := range levels - 1 {
		text += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), aliases))
	}
	return text
}

// fencedAliasBombs has documents of which each alone is within the limits.
var fencedAliasBombs = strings.Repeat("```yaml\n"+aliasBomb(6, 8)+"```\n", 200)

func TestLimits(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	for name, reply := range map[string]string{
		"size":                  "a: " + strings.Repeat("x", 16<<20),
		"brackets":              nested(201),
		"dashes":                strings.Repeat("- ", 201) + "x",
		"alias bomb":            aliasBomb(13, 9),
		"alias bombs in fences": fencedAliasBombs,
		"large alias":           "a: &x " + strings.Repeat("x", 1<<16) + "\nb: [" + strings.Repeat("*x, ", 300) + "]",
		"alias cycle":           "a: &x [*x]",
		"tagged depth":          "a: !!seq " + nested(300),
	} {
		if _, _, err := decode.Into[any](reply); !errors.Is(err, decode.ErrTooLarge) {
			t.Errorf("%s: got %v, want it refused as too large", name, err)
		}
	}
	errorOf := func(_ any, _ decode.Report, err error) error { return err }
	if err := errors.Join(errorOf(decode.Into[any](nested(200))), errorOf(decode.Into[any](nested(201), decode.MaxDepth(201)))); err != nil {
		t.Errorf("at the depth limit: %v", err)
	}
	if err := errorOf(decode.Into[any]("a: 1234", decode.MaxBytes(6))); !errors.Is(err, decode.ErrTooLarge) {
		t.Errorf("past a lowered size limit: got %v", err)
	}
}

// BenchmarkLoop reads each loop as untyped data, as a plan and as calls. Ten times
// the repeats should cost about ten times the time.
func BenchmarkLoop(b *testing.B) {
	run := func(name, reply string) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				for _, read := range decoders {
					_, _ = read(reply)
				}
			}
		})
	}
	for _, l := range loops {
		for _, repeats := range []int{5000, 50000} {
			run(fmt.Sprint(l.name, "/", repeats), l.text(repeats))
		}
	}
	run("alias-bomb", aliasBomb(13, 9))
	run("alias-bombs-in-fences", fencedAliasBombs)
}
