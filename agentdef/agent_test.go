package agentdef_test

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/agentdef"
	"github.com/agentdecode/agentdecode/decode"
)

func TestSoundFilesLoad(t *testing.T) {
	for name, files := range map[string][]string{
		"empty mapping":        {`{}`},
		"null sections":        {"tools:\nagents: [{name: a, description: null, actions: null, subagents: null}]"},
		"any name":             {`agents: [{name: ""}, {name: "2024"}, {name: a b/ü}, {name: A B/ü}]`},
		"name in two sections": {`{prompts: [{name: x, text: t}], tools: [{name: x, function: "a:b"}], agents: [{name: x}]}`},
		"name in two agents":   {`agents: [{name: a, prompts: [{name: x, text: t}]}, {name: b, prompts: [{name: x, text: t}]}]`},
		"action in two files":  {`actions: [{name: x, trigger_conditions: [input]}]`, `actions: [{name: x, trigger_conditions: [input]}]`},
		"unused function":      {`actions: [{name: x, function: no colon, trigger_conditions: ["(("]}]`},
		"either language":      {`{mcp_servers: [{name: j, clazz: C, type: java}, {name: p, clazz: C}], subagents: [{name: j, clazz: C, type: java}]}`},
		"unchecked metadata":   {`subagents: [{name: s, clazz: C, description: 7, input_schema: [1]}]`},
		"unchecked schema":     {`agents: [{name: a}, {name: b, subagents: [{name: s, agent: a, input_schema: {type: 7}}]}]`},
		"unchecked references": {`chat_model_setups: [{name: m, clazz: C, connection: 7, tools: x, subagents: [s, s]}]`},
		"generic Java type":    {`tools: [{name: t, type: java, function: "a:b", parameter_types: ["List<T>"]}]`},
		"null Python types":    {`tools: [{name: t, type: null, function: "a:b", parameter_types: null}]`},
		"each skills source": {`skills: [{name: a, paths: [p], urls: null}, {name: b, urls: ["HTTPS://h:1/x"]}, {name: c, classpath: [p]},
  {name: d, package: [{package: p, resource: r}]}, {name: e, url_sources: [{url: "https://h", sha256: null}]}]`},
		"anchors":      {"mcp_servers: [&m {name: a, clazz: C}, {<<: *m, name: b}]\nsubagents: [*m]\nagents: [{name: a, subagents: [*m]}]"},
		"BOM and CRLF": {"\ufeff---\r\nagents:\r\n  - name: a # note\r\n"},
	} {
		t.Run(name, func(t *testing.T) { load(t, files...) })
	}
}

func TestSubagentsKeepTheirMetadata(t *testing.T) {
	const schema = `{"type":"object","required":["text"],"properties":{"text":{"type":"string"}}}`
	env := load(t, `
agents:
  - {name: translator, description: Not for the parent.}
  - name: desk
    subagents:
      - {name: french, agent: translator, description: Into French., input_schema: `+schema+`}
      - {name: omitted, agent: translator}
      - {name: nulled, agent: translator, description: null, input_schema: null}
      - {name: emptied, agent: translator, description: "", input_schema: {}}
      - {name: courier, clazz: shop.Courier, agent: bot, input_schema: '{"type":"object"}', external: null, big: 12345678901234567890}
      - {name: echo, clazz: shop.Echo, type: java, agent: desk}`,
		`agents: [{name: shop, subagents: [{name: help, agent: desk}]}]`)
	desk := resolve(t, env, resolve(t, env, "shop").Subagents[0].Agent)
	equal(t, desk.Subagents, []agentdef.Subagent{
		{Name: "french", Agent: "translator", Description: "Into French.", InputSchema: value(t, schema)},
		{Name: "omitted", Agent: "translator"},
		{Name: "nulled", Agent: "translator"},
		{Name: "emptied", Agent: "translator", InputSchema: value(t, `{}`)},
		{Name: "courier", External: &agentdef.Descriptor{Name: "courier", Class: "shop.Courier", Language: agentdef.Python, Arguments: map[string]decode.Value{
			"agent": value(t, `"bot"`), "input_schema": value(t, `"{\"type\":\"object\"}"`), "external": {}, "big": value(t, `12345678901234567890`),
		}}},
		{Name: "echo", External: &agentdef.Descriptor{Name: "echo", Class: "shop.Echo", Language: agentdef.Java, Arguments: map[string]decode.Value{
			"agent": value(t, `"desk"`),
		}}},
	})
	equal(t, desk.Subagents[0].InputSchema.String(), schema)
}

func TestPromptHasTextOrMessages(t *testing.T) {
	env := load(t, `
prompts:
  - {name: omitted, messages: [{role: assistant, content: Ready.}]}
  - {name: nulled, text: null, messages: [{role: tool, content: ""}, {role: null, content: Hi}]}
  - name: emptied
    text: ""
    messages:
      - role: system
        content: |
          Be brief.
            Sign off politely.
      - content: "{question}"
  - {name: "null", text: "Answer {unclosed", messages: null}
  - {name: spaces, text: "  ", messages: []}`)
	equal(t, env.Shared().Prompts, []agentdef.Prompt{
		{Name: "omitted", Messages: []agentdef.Message{{Role: agentdef.RoleAssistant, Content: "Ready."}}},
		{Name: "nulled", Messages: []agentdef.Message{{Role: agentdef.RoleTool}, {Role: agentdef.RoleUser, Content: "Hi"}}},
		{Name: "emptied", Messages: []agentdef.Message{
			{Role: agentdef.RoleSystem, Content: "Be brief.\n  Sign off politely.\n"}, {Role: agentdef.RoleUser, Content: "{question}"},
		}},
		{Name: "null", Text: "Answer {unclosed"},
		{Name: "spaces", Text: "  "},
	})
}

func TestToolDefaults(t *testing.T) {
	env := load(t, `
tools:
  - {name: now, type: java, function: "com.shop.Clock:now", parameter_types: []}
  - name: find
    function: shop:find
    injected_args: {a: {}, b: {source: CONFIG, key: null}, c: {source: short_term_memory, key: ""}, d: {key: k}}`)
	equal(t, env.Shared().Tools, []agentdef.Tool{
		{Name: "now", Function: "com.shop.Clock:now", Language: agentdef.Java, ParameterTypes: []string{}},
		{Name: "find", Function: "shop:find", Language: agentdef.Python, InjectedArgs: map[string]agentdef.InjectedArg{
			"a": {Source: agentdef.SourceSensoryMemory, Key: "a"},
			"b": {Source: agentdef.SourceConfig, Key: "b"},
			"c": {Source: agentdef.SourceShortTermMemory, Key: "c"},
			"d": {Source: agentdef.SourceSensoryMemory, Key: "k"},
		}},
	})
}

func TestAgentsGetTheSharedActionsThatTheyName(t *testing.T) {
	env := load(t, `
agents: [{name: a, actions: [{name: own, type: java, function: "A:b", trigger_conditions: [x]}, log]}]
actions:
  - {name: log, function: "audit:log", trigger_conditions: [input], config: {level: 2}}
  - {name: own, function: "audit:unused", trigger_conditions: [input]}`)
	equal(t, resolve(t, env, "a").Actions, []agentdef.Action{
		{Name: "own", Function: "A:b", Language: agentdef.Java, Triggers: []string{"x"}},
		{Name: "log", Function: "audit:log", Language: agentdef.Python, Triggers: []string{"input"}, Config: map[string]decode.Value{"level": value(t, `2`)}},
	})
}

func TestConditionsExpandExactAliases(t *testing.T) {
	action := agentdef.Action{Triggers: []string{
		"input", "output", "chat_request", "chat_response", "tool_request", "tool_response",
		"context_retrieval_request", "context_retrieval_response", "Input", " input", "type == input",
	}}
	equal(t, action.Conditions(), []string{
		"_input_event", "_output_event", "_chat_request_event", "_chat_response_event", "_tool_request_event", "_tool_response_event",
		"_context_retrieval_request_event", "_context_retrieval_response_event", "Input", " input", "type == input",
	})
}

func TestListenToGivesTheTriggers(t *testing.T) {
	env := load(t, `
agents: [{name: a, actions: [{name: own, function: "a:b", listen_to: [input, mine]}, log]}]
actions: [{name: log, function: "audit:log", listen_to: [chat_response]}]`)
	var got [][]string
	for _, action := range env.Agents()[0].Actions {
		got = append(got, action.Conditions())
	}
	if want := [][]string{{"_input_event", "mine"}, {"_chat_response_event"}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestListenToAllowsHTTP(t *testing.T) {
	env := load(t, `
agents: [{name: a, actions: [{name: x, function: "a:b", listen_to: [output]}]}]
skills: [{name: s, urls: ["http://h/a.zip", "https://h/b.zip"]}]`)
	want := []agentdef.Skills{{
		Name: "s", URLs: []string{"https://h/b.zip"}, URLSources: []agentdef.URLSource{{URL: "http://h/a.zip", AllowInsecureHTTP: true}},
	}}
	if got := env.Shared().Skills; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got := env.Warnings(); len(got) != 1 || got[0].Path != "agents[0].actions[0].listen_to[0]" {
		t.Errorf("got the warnings %v", got)
	}
}

func TestSharedActionsExpandWithinALimit(t *testing.T) {
	var file strings.Builder
	fmt.Fprintf(&file, "actions: [{name: x, function: 'a:b', listen_to: [%s]}]\nagents:\n", strings.Repeat("e", 1<<16))
	for i := range 300 {
		fmt.Fprintf(&file, "- {name: a%d, actions: [x]}\n", i)
	}
	if err := new(agentdef.Environment).Load("f", file.String()); !errors.Is(err, decode.ErrTooLarge) {
		t.Errorf("got %v, want it refused as too large", err)
	}
}
