package bench

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/toolcall"
)

// catalog has 100 tools that take a review, each known by a JSON Schema.
var catalog = must(toolcall.ParseCatalog([]byte("[" + repeat(100, `{"name": "submit_review_%d", "inputSchema": `+reviewSchema+"}", ",") + "]")))

// A batch is what a toolcall.Result marshals as.
type batch struct {
	Calls []call `json:"tool_call" yaml:"tool_call"`
}

type call struct {
	Name      string `json:"fname" yaml:"fname"`
	Arguments any    `json:"arguments" yaml:"arguments"`
}

// A message is a reply as OpenAI's chat API gives it.
type message struct {
	Calls []messageCall `json:"tool_calls"`
}

type messageCall struct {
	Type     string `json:"type"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
}

func openAI(name string, r review) string {
	c := messageCall{Type: "function"}
	c.Function.Name, c.Function.Arguments = name, asJSON(r)
	return asJSON(message{[]messageCall{c}})
}

// checkCalls decodes the arguments of each call in m and has the schema validator check them.
func checkCalls(m *message) (any, error) {
	var b batch
	for _, c := range m.Calls {
		var arguments any
		if err := json.Unmarshal([]byte(c.Function.Arguments), &arguments); err != nil {
			return nil, err
		}
		if err := peerSchema.Validate(arguments); err != nil {
			return nil, err
		}
		b.Calls = append(b.Calls, call{c.Function.Name, arguments})
	}
	return b, nil
}

func BenchmarkCatalog(b *testing.B) {
	compareSizes(b, "openai", func(g generator, parts int) []side {
		text := openAI(toolName(g.IntN(100)), g.review(parts))
		return []side{ours(catalog.Decode, text), then(withJSON, text, checkCalls)}
	})
}

// BenchmarkNativeCall times one call as a provider's SDK hands it over.
func BenchmarkNativeCall(b *testing.B) {
	compareSizes(b, "arguments", func(g generator, parts int) []side {
		name, text := toolName(g.IntN(100)), asJSON(g.review(parts))
		return []side{
			{"agentdecode", func() (any, error) {
				c, _, err := catalog.DecodeCall(toolcall.RawCall{ID: "call_1", Name: name, Arguments: text})
				return c.Arguments, err
			}},
			then(withJSON, text, func(data *any) (any, error) { return data, peerSchema.Validate(*data) }),
		}
	})
}

func BenchmarkTurn(b *testing.B) {
	compareSizes(b, "text-and-call", func(g generator, parts int) []side {
		text, name, r := g.prose(100*parts), toolName(g.IntN(100)), g.review(1)
		want := map[string]any{"text": text, "tool_call": []call{{name, r}}}
		return []side{ours(catalog.DecodeTurn, text+"\n\n"+hermes(name, r)), known(want)}
	})
}

func BenchmarkCallAfterProse(b *testing.B) {
	compare(b, "50KB", func(g generator) []side {
		name, r := toolName(0), g.review(1)
		text := g.prose(50<<10) + "\n\n" + hermes(name, r)
		want := batch{[]call{{name, r}}}
		// The peer finds no call: it only reads as much text, as one string.
		return []side{ours(toolcall.Decode, text), then(withJSON, asJSON(text), func(*string) (any, error) { return want, nil })}
	})
}

func count(ctx context.Context, r review) (int, error) {
	return len(r.Title) + len(r.Findings), ctx.Err()
}

func BenchmarkFunc(b *testing.B) {
	tools := must(toolcall.NewCatalog(toolcall.Func("submit_review", "Submit a review.", count)))
	type typedCall struct {
		Name      string `json:"name"`
		Arguments review `json:"arguments"`
	}
	compareSizes(b, "run", func(g generator, parts int) []side {
		text := asJSON(typedCall{"submit_review", g.review(parts)})
		return []side{
			{"agentdecode", func() (any, error) {
				result, _, err := tools.Decode(text)
				if err != nil {
					return nil, err
				}
				return tools.Run(b.Context(), result.Calls[0])
			}},
			then(withJSON, text, func(c *typedCall) (any, error) { return count(b.Context(), c.Arguments) }),
		}
	})
}

// A family writes a call in one syntax.
type family func(name string, r review) string

// around is the family whose format takes the tool's name and its arguments as JSON.
func around(format string) family {
	return func(name string, r review) string { return fmt.Sprintf(format, name, asJSON(r)) }
}

// tagged is the family whose format takes the tool's name and its arguments, each in the
// second format, with text as it is and other values as JSON.
func tagged(format, argument string) family {
	return func(name string, r review) string {
		arguments := fmt.Sprintf(strings.Repeat(argument, 4),
			"title", r.Title, "verdict", r.Verdict, "score", asJSON(r.Score), "findings", asJSON(r.Findings))
		return fmt.Sprintf(format, name, arguments)
	}
}

func thalabus(name string, r review) string { return asYAML(batch{[]call{{name, r}}}) }

func python(name string, r review) string {
	findings := strings.NewReplacer(":true", ": True", ":false", ": False").Replace(asJSON(r.Findings))
	return fmt.Sprintf("[%s(title=%s, verdict='%s', score=%v, findings=%s)]", name, asJSON(r.Title), r.Verdict, r.Score, findings)
}

var (
	hermes    = around("<tool_call>\n{\"name\": %q, \"arguments\": %s}\n</tool_call>")
	qwenCoder = tagged("<tool_call>\n<function=%s>\n%s</function>\n</tool_call>", "<parameter=%s>\n%s\n</parameter>\n")
)

var families = []struct {
	name  string
	write family
}{
	{"thalabus", thalabus},
	{"hermes", hermes},
	{"python", python},
	{"qwencoder", qwenCoder},
	{"llama", around("<function=%s>%s</function>")},
	{"mistral", around("[TOOL_CALLS]%s[ARGS]%s")},
	{"deepseek", around("<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>%s<｜tool▁sep｜>%s<｜tool▁call▁end｜><｜tool▁calls▁end｜>")},
	{"harmony", around("<|channel|>commentary to=functions.%s <|constrain|>json<|message|>%s<|call|>")},
	{"kimi", around("<|tool_calls_section_begin|><|tool_call_begin|>functions.%s:0<|tool_call_argument_begin|>%s<|tool_call_end|><|tool_calls_section_end|>")},
	{"functionary", around(">>>%s\n%s")},
	{"inkling", around(`<|message_model|>%[1]s<|content_invoke_tool_json|>{"name": %[1]q, "args": %[2]s}<|end_message|>`)},
	{"functiongemma", around("<start_function_call>call:%s%s<end_function_call>")},
	{"gemma", around("<|tool_call>call:%s%s<tool_call|>")},
	{"react", around("Thought: The review is ready.\nAction: %s\nAction Input: %s")},
	{"invoke", tagged(`<function_calls><invoke name="%s">%s</invoke></function_calls>`, `<parameter name="%s">%s</parameter>`)},
	{"dsml", tagged(`<｜DSML｜ calls><｜DSML｜ invoke name="%s">%s</｜DSML｜ invoke></｜DSML｜ calls>`, `<｜DSML｜ parameter name="%s">%s</｜DSML｜ parameter>`)},
	{"step", tagged(`<｜tool_call_begin｜>function<｜tool_sep｜><steptml:invoke name="%s">%s</steptml:invoke><｜tool_call_end｜>`,
		`<steptml:parameter name="%s">%s</steptml:parameter>`)},
	{"minicpm", tagged(`<function name="%s">%s</function>`, `<param name="%s">%s</param>`)},
	{"hunyuan", tagged("<tool_calls>\n<tool_call>%s<tool_sep>\n%s</tool_call>\n</tool_calls>", "<arg_key>%s</arg_key>\n<arg_value>%s</arg_value>\n")},
	{"glm", tagged("<tool_call>%s\n%s</tool_call>", "<arg_key>%s</arg_key>\n<arg_value>%s</arg_value>\n")},
}

func BenchmarkFamily(b *testing.B) {
	for _, f := range families {
		compareSizes(b, f.name, func(g generator, parts int) []side {
			name, r := toolName(g.IntN(100)), g.review(parts)
			return []side{ours(catalog.Decode, f.write(name, r)), known(batch{[]call{{name, r}}})}
		})
	}
}
