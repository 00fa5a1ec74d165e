package native_test

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
)

// An argument's value is a string, an int, a bool or a []string.
type argument struct {
	key   string
	value any
}

type call struct {
	name      string
	arguments []argument
}

// A writer writes calls as one family does.
type writer struct {
	name                 string
	open, between, close string // around the batch; with a closer, every cut shows
	call                 func(c call, index int) string
	raw                  bool // values are not escaped, so some must be refused
}

func (w writer) write(calls []call) (text string, starts []int) {
	text = w.open
	for i, c := range calls {
		if i > 0 {
			text += w.between
		}
		starts = append(starts, len(text))
		text += w.call(c, i)
	}
	return text + w.close, starts
}

// format returns the way to write a call by a layout that takes its name, its arguments
// and its index, in any order.
func format(layout string, arguments func(call) string) func(call, int) string {
	return func(c call, index int) string {
		return strings.NewReplacer("NAME", c.name, "ARGUMENTS", arguments(c), "INDEX", strconv.Itoa(index)).Replace(layout)
	}
}

// each returns the way to write arguments one by one.
func each(between string, write func(argument) string) func(call) string {
	return func(c call) string {
		parts := make([]string, len(c.arguments))
		for i, a := range c.arguments {
			parts[i] = write(a)
		}
		return strings.Join(parts, between)
	}
}

// tags returns the way to write arguments as raw text, by a layout.
func tags(layout string) func(call) string {
	return each("", func(a argument) string {
		text, isText := a.value.(string)
		if !isText {
			text = toJSON(a.value)
		}
		return strings.NewReplacer("KEY", a.key, "VALUE", text, "TYPE", typeOf(a.value), "FLAG", strconv.FormatBool(isText)).Replace(layout)
	})
}

func typeOf(value any) string {
	return map[string]string{"string": "string", "int": "integer", "bool": "boolean", "[]string": "array"}[fmt.Sprintf("%T", value)]
}

func toJSON(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return strings.TrimSpace(text.String())
}

func object(c call) string {
	return "{" + each(", ", func(a argument) string { return toJSON(a.key) + ": " + toJSON(a.value) })(c) + "}"
}

var keywords = each(", ", func(a argument) string { return a.key + "=" + toJSON(a.value) })

// quotedBy returns the way of Gemma, whose strings stand between two tokens.
func quotedBy(quote string) func(call) string {
	return each(",", func(a argument) string {
		switch value := a.value.(type) {
		case string:
			return a.key + ":" + quote + value + quote
		case []string:
			return a.key + ":[" + quote + strings.Join(value, quote+","+quote) + quote + "]"
		}
		return a.key + ":" + toJSON(a.value)
	})
}

const m3 = "]<]minimax[>["

var minimaxTags = each("", func(a argument) string {
	text := fmt.Sprint(a.value)
	if items, ok := a.value.([]string); ok {
		text = m3 + "<item>" + strings.Join(items, m3+"</item>"+m3+"<item>") + m3 + "</item>"
	}
	return m3 + "<" + a.key + ">" + text + m3 + "</" + a.key + ">"
})

var writers = []writer{
	{name: "Hermes", between: "\n", call: format("<tool_call>\n{\"name\": \"NAME\", \"arguments\": ARGUMENTS}\n</tool_call>", object)},
	{name: "Llama", between: "\n", call: format("<function=NAME>ARGUMENTS</function>", object)},
	{name: "Mistral", call: format("[TOOL_CALLS]NAME[CALL_ID]a1b2c3d4INDEX[ARGS]ARGUMENTS", object)},
	{name: "Phi", open: "functools[", between: ", ", close: "]", call: format(`{"name": "NAME", "arguments": ARGUMENTS}`, object)},
	{name: "Functionary", call: format(">>>NAME\nARGUMENTS", object)},
	{name: "Python", open: "[", between: ", ", close: "]", call: format("NAME(ARGUMENTS)", keywords)},
	{name: "Python in bold", open: "**", between: ", ", close: "**", call: format("NAME(ARGUMENTS)", keywords)},
	{
		name: "Python in strings", open: "[", between: ", ", close: "]",
		call: func(c call, i int) string { return toJSON(format("NAME(ARGUMENTS)", keywords)(c, i)) },
	},
	{
		name: "harmony", between: "<|call|>",
		call: format("<|start|>assistant<|channel|>commentary to=functions.NAME <|constrain|>json<|message|>ARGUMENTS", object),
	},
	{
		name: "DeepSeek V3", open: "<｜tool▁calls▁begin｜>", close: "<｜tool▁calls▁end｜>",
		call: format("<｜tool▁call▁begin｜>NAME<｜tool▁sep｜>ARGUMENTS<｜tool▁call▁end｜>", object),
	},
	{
		name: "DeepSeek R1", open: "<｜tool▁calls▁begin｜>", between: "\n", close: "<｜tool▁calls▁end｜>",
		call: format("<｜tool▁call▁begin｜>function<｜tool▁sep｜>NAME\n```json\nARGUMENTS\n```<｜tool▁call▁end｜>", object),
	},
	{
		name: "Kimi K2", open: "<|tool_calls_section_begin|>", close: "<|tool_calls_section_end|>",
		call: format("<|tool_call_begin|>functions.NAME:INDEX<|tool_call_argument_begin|>ARGUMENTS<|tool_call_end|>", object),
	},
	{
		name: "Inkling",
		call: format(`<|message_model|>NAME<|content_invoke_tool_json|>{"name": "NAME", "args": ARGUMENTS}<|end_message|>`, object),
	},
	{name: "Gemma 4", call: format("<|tool_call>call:NAME{ARGUMENTS}<tool_call|>", quotedBy(`<|"|>`))},
	{name: "FunctionGemma", call: format("<start_function_call>call:NAME{ARGUMENTS}<end_function_call>", quotedBy("<escape>"))},
	{
		name: "Kimi K3", open: "<|open|>tools<|sep|>", close: "<|close|>tools<|sep|>",
		call: format(`<|open|>call tool="NAME" index="INDEX"<|sep|>ARGUMENTS<|close|>call<|sep|>`,
			tags(`<|open|>argument key="KEY" type="TYPE"<|sep|>VALUE<|close|>argument<|sep|>`)),
	},
	{
		name: "MiniMax M3", open: m3 + "<tool_call>\n", between: "\n", close: "\n" + m3 + "</tool_call>",
		call: format(m3+`<invoke name="NAME">ARGUMENTS`+m3+"</invoke>", minimaxTags),
	},
	{
		name: "DSML", open: "<｜DSML｜function_calls>\n", close: "</｜DSML｜function_calls>",
		call: format("<｜DSML｜invoke name=\"NAME\">\nARGUMENTS</｜DSML｜invoke>\n",
			tags("<｜DSML｜parameter name=\"KEY\" string=\"FLAG\">VALUE</｜DSML｜parameter>\n")),
	},
	{
		name: "DSML with spaces", open: "<｜DSML｜ calls>\n", close: "</｜DSML｜ calls>",
		call: format("<｜DSML｜ invoke name=\"NAME\">\nARGUMENTS</｜DSML｜ invoke>\n",
			tags("<｜DSML｜ parameter name=\"KEY\" string=\"FLAG\">VALUE</｜DSML｜ parameter>\n")),
	},
	{
		name: "Step", open: "<｜tool_calls_begin｜>", close: "<｜tool_calls_end｜>",
		call: format("<｜tool_call_begin｜>function<｜tool_sep｜><steptml:invoke name=\"NAME\">\nARGUMENTS</steptml:invoke><｜tool_call_end｜>",
			tags("<steptml:parameter name=\"KEY\">VALUE</steptml:parameter>\n")),
	},
	{
		name: "Muse", between: "<|eom|>",
		call: format("<|start|>assistant to=NAME<|message|><atem:function_calls>\n"+
			"<atem:invoke name=\"NAME\">\nARGUMENTS</atem:invoke>\n</atem:function_calls>",
			tags("<atem:parameter name=\"KEY\">VALUE</atem:parameter>\n")),
	},
	{
		name: "Claude", open: "<function_calls>\n", close: "</function_calls>", raw: true,
		call: format("<invoke name=\"NAME\">\nARGUMENTS</invoke>\n", tags("<parameter name=\"KEY\">VALUE</parameter>\n")),
	},
	{
		name: "Qwen", between: "\n", raw: true,
		call: format("<tool_call>\n<function=NAME>\nARGUMENTS</function>\n</tool_call>", tags("<parameter=KEY>\nVALUE\n</parameter>\n")),
	},
	{
		name: "MiniCPM", between: "\n",
		call: format(`<function name="NAME">ARGUMENTS</function>`, tags(`<param name="KEY"><![CDATA[VALUE]]></param>`)),
	},
	{
		name: "GLM", between: "\n", raw: true,
		call: format("<tool_call>NAME\nARGUMENTS</tool_call>", tags("<arg_key>KEY</arg_key>\n<arg_value>VALUE</arg_value>\n")),
	},
	{
		name: "Hunyuan", open: "<tool_calls:v3>\n", close: "</tool_calls:v3>", raw: true,
		call: format("<tool_call:v3>NAME<tool_sep:v3>\nARGUMENTS</tool_call:v3>\n",
			tags("<arg_key:v3>KEY</arg_key:v3>\n<arg_value:v3>VALUE</arg_value:v3>\n")),
	},
	{
		name: "plain XML", open: "<function_calls>\n", close: "</function_calls>", raw: true,
		call: format("<function_call>\n<name>NAME</name>\n<arguments>\nARGUMENTS</arguments>\n</function_call>\n",
			tags("<arg name=\"KEY\" type=\"TYPE\">\nVALUE\n</arg>\n")),
	},
	{name: "name as tag", between: "\n", raw: true, call: format("<NAME>\nARGUMENTS</NAME>", tags("<KEY>\nVALUE\n</KEY>\n"))},
}
