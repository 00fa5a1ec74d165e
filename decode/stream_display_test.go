package decode_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/plan"
	"github.com/agentdecode/agentdecode/schema"
	"github.com/agentdecode/agentdecode/toolcall"
)

// streamOf returns a stream whose first chunk is text.
func streamOf[T any](t *testing.T, read decode.Func[T], text string, options ...decode.Option) *decode.Stream[T] {
	t.Helper()
	stream := decode.NewStream(read, options...)
	if _, err := stream.WriteString(text); err != nil {
		t.Fatal(err)
	}
	return stream
}

func checkPreviews[T any](t *testing.T, read decode.Func[T], previews map[string]string) {
	t.Helper()
	for text, want := range previews {
		if got := streamOf(t, read, text).Preview().String(); got != want {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestPreviewOfAGoType(t *testing.T) {
	checkPreviews(t, bookings, map[string]string{
		"":                                     "",
		"Sure, here is":                        "",
		"```yaml\ncity: Os":                    `{"city":"Os"}`,
		"```yaml\ncity: Oslo\n``":              `{"city":"Oslo"}`,
		"city: Oslo\nnig":                      `{"city":"Oslo"}`,
		"city: Troms\xc3":                      `{"city":"Troms"}`,
		`{"city": "Troms\u00`:                  `{"city":"Troms"}`,
		`{"city": "Oslo \ud83d\ud`:             `{"city":"Oslo "}`,
		`{"nights": 2, "guests": ["a", "b`:     `{"nights":2,"guests":["a","b"]}`,
		"guests:\n  - Gr":                      `{"guests":["Gr"]}`,
		`{"result": {"City": "Os`:              `{"city":"Os"}`,
		"<think>a: 1</think>\ncity: O":         `{"city":"O"}`,
		`analysisHm.assistantfinal{"city": "b`: `{"city":"b"}`,
	})
}

func TestPreviewShowsNoHalfKey(t *testing.T) {
	checkPreviews(t, decode.Into[decode.Value], map[string]string{
		"a: 1\nb:\n  na":       `{"a":1}`,
		"a: 1\nb:\n  - na":     `{"a":1,"b":[]}`,
		"- name: a\n- na":      `[{"name":"a"}]`,
		"- name: a\n-":         `[{"name":"a"}]`,
		"- ash\n- el":          `["ash","el"]`,
		`[{"name": "a"}, {"na`: `[{"name":"a"}]`,
	})
	checkPreviews(t, plan.Decode, map[string]string{
		"- goal_sequence_id: S1\n  depends_on: []\n- goal_seq": `{"optional_complex_plan":{"goals":[{"goal_sequence_id":"S1","dependent_on_sequence_ids":[]}]}}`,
	})
}

func TestPreviewOfCalls(t *testing.T) {
	previews := map[string]string{}
	for _, text := range []string{
		"tool_call:\n- fname: a\n- fname: b\n  arguments:\n    text: Hel",
		`<tool_call>{"name": "a"}</tool_call><tool_call>{"name": "b", "arguments": {"text": "Hel`,
		`{"tool_calls": [{"function": {"name": "a"}}, {"function": {"name": "b", "arguments": "{\"text\": \"Hel`,
		"<function=a>\n</function>\n<function=b>\n<parameter=text>\nHel",
		`<invoke name="a"></invoke><invoke name="b"><parameter name="text">Hel</param`,
		`[TOOL_CALLS]a[ARGS]{}[TOOL_CALLS]b[ARGS]{"text": "Hel`,
		`[a(), b(text='Hel`,
	} {
		previews[text] = `{"tool_call":[{"fname":"a","arguments":{}},{"fname":"b","arguments":{"text":"Hel"}}]}`
	}
	checkPreviews(t, toolcall.Decode, previews)
}

func TestPreviewParts(t *testing.T) {
	p := streamOf(t, bookings, "guests:\n  - Ada\n  - Gr").Preview()
	if guests := p.Get("guests"); guests.Len() != 2 || guests.Index(0).String() != "Ada" || guests.Items()[1].String() != "Gr" {
		t.Errorf("guests: got %v", guests)
	}
	if missing := p.Get("no").Get("such").Index(0); missing != (decode.Preview{}) || missing.Items() != nil || p.Items() != nil {
		t.Errorf("a missing key: got %v", missing)
	}
	if data, err := json.Marshal([]decode.Preview{p, p.Get("guests").Index(0), {}}); string(data) != `[{"guests":["Ada","Gr"]},"Ada",null]` {
		t.Errorf("as JSON: got %s, %v", data, err)
	}
	if data, err := yaml.Marshal([]decode.Preview{p.Get("guests"), {}}); string(data) != "- - Ada\n  - Gr\n- null\n" {
		t.Errorf("as YAML: got %s, %v", data, err)
	}
}

func TestPreviewOfADecoderThatHidesItsOptions(t *testing.T) {
	hiding := func(reply string, _ ...decode.Option) (booking, decode.Report, error) { return bookings(reply) }
	checkPreviews(t, hiding, map[string]string{"City: Os": `{"city":"Os"}`})
}

func TestPreviewNeverChanges(t *testing.T) {
	stream := decode.NewStream(bookings)
	kept := map[decode.Preview]string{}
	reply := "city: >\n" + strings.Repeat("  a long name\n", 100) + "guests:\n" + strings.Repeat("  - Ada\n  - Grace\n", 100)
	for chunk := range slices.Chunk([]byte(reply), 7) {
		_, _ = stream.Write(chunk)
		kept[stream.Preview()] = strings.Clone(stream.Preview().String())
	}
	for p, want := range kept {
		if p.String() != want {
			t.Fatalf("a preview became %s, and was %s", p, want)
		}
	}
}

func TestPreviewOfEveryPrefixIsJSON(t *testing.T) {
	for _, reply := range streamedReplies {
		for end := range len(reply) + 1 {
			if got := streamOf(t, bookings, reply[:end]).Preview().String(); got != "" && !json.Valid([]byte(got)) {
				t.Errorf("%q: got %s", reply[:end], got)
			}
		}
	}
}

func TestPreviewLeavesOutReasoning(t *testing.T) {
	for _, reply := range []string{
		"<think>\ncity: #\n{\"city\": \"#\"}\n</think>\ncity: Oslo\n",
		"[THINK]{\"city\": \"#\"}[/THINK]{\"city\": \"Oslo\"}",
		`<|channel|>analysis<|message|>{"city": "#"}<|end|>{"city": "Oslo"}`,
		`analysisMaybe {"city": "#"}.assistantfinal{"city": "Oslo"}`,
		"Reasoning: maybe {\"city\": \"#\"} will do.\n</think>\n{\"city\": \"Oslo\"}",
		"city: Oslo\nreasoning: \"#\"\n",
		"city: Oslo\n<think>\nnights: \"#\"\n</think>",
	} {
		for end := range len(reply) + 1 {
			got := streamOf(t, bookings, reply[:end]).Preview()
			if strings.Contains(got.String(), "#") || end == len(reply) && got.Get("city").String() != "Oslo" {
				t.Errorf("%q: got %s", reply[:end], got)
			}
		}
	}

	type explained struct{ Reasoning string }
	if got := streamOf(t, decode.Into[explained], "reasoning: It is").Preview().Get("reasoning").String(); got != "It is" {
		t.Errorf("a field named reasoning: got %q", got)
	}
}

func TestPartial(t *testing.T) {
	type verdict struct {
		Word  string `json:"word" validate:"oneof=accept reject"`
		Score int    `json:"score" validate:"max=5"`
		Notes []struct{ Text string }
	}
	stream := streamOf(t, decode.Into[verdict], "score: 9\nNotes:\n- Text: Too lo")
	if got := fmt.Sprint(stream.Partial()); got != "{{ 9 [{Too lo}]}}" {
		t.Errorf("got %s", got)
	}
	_, _ = stream.WriteString("ng\nword: re")
	if word := stream.Preview().Get("word").String(); word != "re" {
		t.Errorf("the preview has the word %q", word)
	}
	_, _ = stream.WriteString("ject\n")
	if got := fmt.Sprint(stream.Partial()); got != "{{reject 9 [{Too long}]}}" {
		t.Errorf("got %s", got)
	}
}

func TestPartialOfOtherTypes(t *testing.T) {
	listed, err := schema.Parse([]byte(`{"properties": {"guests": {"type": "array"}}}`))
	if err != nil {
		t.Fatal(err)
	}
	const text = "city: Oslo\nguests: Ad"
	opaque := func(string, ...decode.Option) (chan int, decode.Report, error) { return nil, decode.Report{}, nil }
	got := fmt.Sprint(
		streamOf(t, decode.Into[*booking], text).Partial().Unchecked.Guests,
		streamOf(t, decode.Into[map[string]any], text).Partial(),
		streamOf(t, decode.Into[decode.Value], text, decode.Schema(listed)).Partial(),
		streamOf(t, opaque, text).Partial(),
	)
	if want := `[Ad] {map[city:Oslo guests:Ad]} {{"city":"Oslo","guests":["Ad"]}} {<nil>}`; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestStreamOfBytesThatAreNoText(t *testing.T) {
	if stream := streamOf(t, bookings, strings.Repeat("\x80", 2000)); stream.Preview().String() != "" || stream.Prose() != "" {
		t.Errorf("got %q and %q", stream.Preview(), stream.Prose())
	}
}

func TestPartialCallCannotRun(t *testing.T) {
	remove := toolcall.Func("remove", "", func(_ context.Context, args struct{ Path string }) (string, error) { return args.Path, nil })
	catalog, err := toolcall.NewCatalog(remove)
	if err != nil {
		t.Fatal(err)
	}
	calls := streamOf(t, catalog.Decode, `<function=remove><parameter=Path>/home`).Partial().Unchecked.Calls
	if len(calls) != 1 || calls[0].Arguments.Get("Path").Text() != "/home" {
		t.Fatalf("got %v", calls)
	}
	if result, err := catalog.Run(t.Context(), calls[0]); !errors.Is(err, decode.ErrTruncated) {
		t.Errorf("running it gave %v, %v", result, err)
	}
	for _, text := range []string{"tool_call:", "tool_call:\n", "tool_call:\n  -", `{"tool_call": [`, `[TOOL_CALLS]remo`} {
		if streamOf(t, catalog.Decode, text).Partial().Unchecked.OK {
			t.Errorf("%q shows as OK", text)
		}
	}
}

// transcript writes the chunks and finishes. It returns what the stream gave after each step.
func transcript[T any](stream *decode.Stream[T], reason string, chunks ...string) (steps []string) {
	note := func() {
		step := stream.Prose()
		for item := range stream.Completed() {
			if item.Withdrawn {
				step += fmt.Sprintf("(not %s[%d])", item.List, item.Index)
			} else {
				step += fmt.Sprintf("(%s[%d] %s)", item.List, item.Index, item.Value)
			}
		}
		steps = append(steps, step)
	}
	for _, chunk := range chunks {
		_, _ = stream.WriteString(chunk)
		note()
	}
	_, _, _ = stream.Finish(reason)
	note()
	return steps
}

func TestEvents(t *testing.T) {
	calls := func(options ...decode.Option) *decode.Stream[toolcall.Result] {
		return streamOf(t, toolcall.Decode, "", options...)
	}
	for name, c := range map[string]struct{ got, want []string }{
		"an item waits for the next": {
			transcript(decode.NewStream(bookings), "stop", soundBooking+"guests:\n- Ada\n", "  Lovelace\n- Grace Hopper"),
			[]string{"", `(guests[0] "Ada Lovelace")`, `(guests[1] "Grace Hopper")`},
		},
		"prose, then each call": {
			transcript(calls(), "stop", "<think>Maybe [c()].</think>Let me look.\n<tool_", "call>{\"name\": \"a\"}</tool_call>\n<tool_call>", "{\"name\": \"b\"}"),
			[]string{"Let me look.", `(tool_call[0] {"fname":"a","arguments":{}})`, "", `(tool_call[1] {"fname":"b","arguments":{}})`},
		},
		"a cut item is not announced": {
			transcript(decode.NewStream(bookings), "length", soundBooking+"guests:\n- Ada\n- Grace Hop"),
			[]string{`(guests[0] "Ada")`, ""},
		},
		"a cut call is no prose": {
			transcript(calls(), "length", "I will look it up now <tool_ca"),
			[]string{"", "I will look it up now"},
		},
		"a draft is withdrawn": {
			transcript(decode.NewStream(bookings), "stop", `{"guests": ["Ada", "Grace Hop`, "\"]}\n</think>\n"+soundBooking),
			[]string{`(guests[0] "Ada")`, `(guests[1] "Grace Hop")`, "(not guests[1])(not guests[0])"},
		},
		"a later list takes the place of a draft": {
			transcript(decode.NewStream(bookings), "length", `{"guests": ["Ada", "Grace Hop`, "\"]}\n</think>\n"+`{"guests": ["Linus", "Edsger Dijk`),
			[]string{`(guests[0] "Ada")`, `(guests[1] "Grace Hop")(not guests[1])(not guests[0])(guests[0] "Linus")`, ""},
		},
		"reasoning that the prompt opened": {
			transcript(calls(decode.StartsInReasoning()), "stop", "Maybe this will do.\n[a(n=1), b(n=2), c(n=3)]\n", "</think>OK"),
			[]string{"", "", ""},
		},
	} {
		if !slices.Equal(c.got, c.want) {
			t.Errorf("%s:\n got %q\nwant %q", name, c.got, c.want)
		}
	}
}
