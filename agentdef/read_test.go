package agentdef_test

import (
	"fmt"
	"strings"
	"testing"
)

// earlier is loaded before each of the refusals.
const earlier = `{agents: [{name: old}], prompts: [{name: old, text: t}], actions: [{name: old, function: "a:b", trigger_conditions: [x]}]}`

func inAgent(sections string) string { return "agents: [{name: a, " + sections + "}]" }
func subagent(entry string) string   { return inAgent("subagents: [" + entry + "]") }
func action(keys string) string      { return inAgent("actions: [{name: x, " + keys + "}]") }
func tool(keys string) string        { return "tools: [{name: t, " + keys + "}]" }
func skills(keys string) string      { return "skills: [{name: s, " + keys + "}]" }

// refusals are files with one fault, its code and path, and words of its message or hint.
var refusals = []struct{ text, code, path, words string }{
	{"# nothing\n", "no-data", "", "write {}"},
	{"---\n", "wrong-type", "", "a mapping"},
	{"- name: a", "wrong-type", "", "a mapping"},
	{"{}\n---\n{}", "two-answers", "", "a file of its own"},
	{"```yaml\n{}\n```", "bad-yaml", "", "not YAML"},
	{"agents:\n- name: a\n  description: note: this", "bad-yaml", "", "not YAML"},
	{"agents: " + strings.Repeat("[", 300) + strings.Repeat("]", 300), "too-deep", "", "nest less"},
	{"agents: []\nagents: []", "duplicate-key", "agents", "twice"},
	{"Agents: []", "unknown-key", "Agents", `did you mean "agents"`},
	{"agents: {name: a}", "wrong-type", "agents", "a list"},
	{"agents: [a]", "wrong-type", "agents[0]", "a mapping"},
	{"agents: [{description: d}]", "missing-key", "agents[0].name", "name"},
	{"agents: [{name: 7}]", "wrong-type", "agents[0].name", "quotes"},
	{"agents: [{name: a}, {name: a}]", "duplicate-name", "agents[1].name", "line 1, column 17"},
	{"agents: [{name: old}]", "duplicate-name", "agents[0].name", "0.yaml"},
	{inAgent("agents: []"), "unknown-key", "agents[0].agents", "not known"},
	{inAgent("type: java"), "unknown-key", "agents[0].type", "not known"},
	{inAgent("description: 7"), "wrong-type", "agents[0].description", "text"},

	{"prompts: [{name: old, text: t}]", "duplicate-name", "prompts[0].name", "0.yaml"},
	{`prompts: [{name: p, text: "", messages: []}]`, "broken-rule", "prompts[0]", `"p" has neither text nor messages`},
	{`prompts: [{name: p, text: " ", messages: [{content: c}]}]`, "broken-rule", "prompts[0].messages", "both"},
	{"prompts: [{name: p, text: t, type: java}]", "unknown-key", "prompts[0].type", "not known"},
	{"prompts: [{name: p, messages: [{role: user}]}]", "missing-key", "prompts[0].messages[0].content", "content"},
	{"prompts: [{name: p, messages: [{content: null}]}]", "wrong-type", "prompts[0].messages[0].content", "null"},
	{"prompts: [{name: p, messages: [{role: User, content: c}]}]", "not-allowed", "prompts[0].messages[0].role", `did you mean "user"`},

	{tool("type: python"), "missing-key", "tools[0]", `"t" has no function`},
	{tool(`functoin: "a:b"`), "unknown-key", "tools[0].functoin", `did you mean "function"`},
	{tool("function: 7"), "wrong-type", "tools[0].function", "text"},
	{tool("function: a.b"), "broken-rule", "tools[0].function", "one colon"},
	{tool(`function: "a:b:c"`), "broken-rule", "tools[0].function", "one colon"},
	{tool(`function: ":b"`), "broken-rule", "tools[0].function", "one colon"},
	{inAgent(tool(`function: "a:"`)), "broken-rule", "agents[0].tools[0].function", "one colon"},
	{tool(`function: "a:b", type: go`), "not-allowed", "tools[0].type", "python, java"},
	{tool(`function: "a:b", type: java`), "broken-rule", "tools[0].parameter_types", "no parameter_types"},
	{tool(`function: "a:b", parameter_types: []`), "broken-rule", "tools[0].parameter_types", "Python"},
	{tool(`function: "a:b", injected_args: {x: config}`), "wrong-type", "tools[0].injected_args.x", "a mapping"},
	{tool(`function: "a:b", injected_args: {x: {source: Config}}`), "not-allowed", "tools[0].injected_args.x.source", "config"},
	{tool(`function: "a:b", injected_args: {x: {from: k}}`), "unknown-key", "tools[0].injected_args.x.from", "source, key"},
	{`tools: [{name: _subagent_t, function: "a:b"}]`, "broken-rule", "tools[0].name", "kept for sub-agents"},

	{skills("paths: [], urls: null"), "broken-rule", "skills[0]", `"s" has no source`},
	{skills("paths: p"), "wrong-type", "skills[0].paths", "a list"},
	{skills("package: [{package: p}]"), "missing-key", "skills[0].package[0].resource", "resource"},
	{skills(`urls: ["http://h"]`), "broken-rule", "skills[0].urls[0]", "allow_insecure_http"},
	{skills(`urls: ["https://:1/x"]`), "broken-rule", "skills[0].urls[0]", "no host"},
	{skills(`url_sources: [{url: "http://h"}]`), "broken-rule", "skills[0].url_sources[0].url", "allow_insecure_http"},
	{skills(`url_sources: [{url: "ftp://h", allow_insecure_http: true}]`), "broken-rule", "skills[0].url_sources[0].url", "not an https URL"},
	{skills(`url_sources: [{url: "http://h", allow_insecure_http: "true"}]`), "wrong-type", "skills[0].url_sources[0].allow_insecure_http", "true or false"},
	{skills(`url_sources: [{url: "https://h", sha256: ""}]`), "broken-rule", "skills[0].url_sources[0].sha256", "64"},
	{skills(`url_sources: [{url: "https://h", sha256: ` + strings.Repeat("g", 64) + `}]`), "broken-rule", "skills[0].url_sources[0].sha256", "hex"},

	{action("trigger_conditions: [input]"), "missing-key", "agents[0].actions[0]", `"x" has no function`},
	{action(`function: "a:b"`), "missing-key", "agents[0].actions[0].trigger_conditions", "a list"},
	{action(`function: "a:b", trigger_conditions: []`), "broken-rule", "agents[0].actions[0].trigger_conditions", "at least 1"},
	{action(`function: "a:b", trigger_conditions: [" "]`), "broken-rule", "agents[0].actions[0].trigger_conditions[0]", "blank"},
	{action(`function: "a:b", trigger_conditions: [true]`), "wrong-type", "agents[0].actions[0].trigger_conditions[0]", "quotes"},
	{action(`function: "a:b", trigger_conditions: [x], config: [1]`), "wrong-type", "agents[0].actions[0].config", "a mapping"},
	{action(`function: "a:b", trigger_conditions: [x], parameter_types: []`), "unknown-key", "agents[0].actions[0].parameter_types", "not known"},
	{action(`function: "a:b", listen_to: []`), "broken-rule", "agents[0].actions[0].listen_to", "at least 1"},
	{action(`function: "a:b", listen_to: [x, 1]`), "wrong-type", "agents[0].actions[0].listen_to[1]", "text"},
	{action(`function: "a:b", listen_to: [x], trigger_conditions: [x]`), "duplicate-key", "agents[0].actions[0]", "both listen_to and"},
	{inAgent("actions: [7]"), "wrong-type", "agents[0].actions[0]", "7"},
	{inAgent("actions: [old]"), "unknown-name", "agents[0].actions[0]", "this file"},
	{"actions: [x]", "wrong-type", "actions[0]", "a mapping"},
	{"actions: {name: x}\n" + inAgent("actions: [x]"), "wrong-type", "actions", "a list"},
	{"actions: [{name: x, trigger_conditions: []}]", "broken-rule", "actions[0].trigger_conditions", "at least 1"},
	{"actions: [&x {name: x, trigger_conditions: [x]}, *x]", "duplicate-name", "actions[1].name", "twice"},
	{"actions: [{name: x, trigger_conditions: [x]}]\nagents: [{name: a, actions: [x]}, {name: b, actions: [x]}]", "missing-key", "actions[0]", "no function"},
	{`actions: [&x {name: x, function: "a:b", trigger_conditions: [x]}]` + "\n" + inAgent("actions: [*x, x]"), "duplicate-name", "agents[0].actions[1]", "twice"},

	{"vector_stores: [{name: v}]", "missing-key", "vector_stores[0].clazz", "clazz"},
	{"mcp_servers: [{name: m, clazz: C, type: stdio}]", "not-allowed", "mcp_servers[0].type", "python, java"},

	{"subagents: [{name: s, agent: old}]", "missing-key", "subagents[0]", "no clazz"},
	{"subagents: [old]", "wrong-type", "subagents[0]", "a mapping"},
	{subagent("old"), "wrong-type", "agents[0].subagents[0]", "a mapping"},
	{subagent("{name: s}"), "missing-key", "agents[0].subagents[0].agent", "give clazz"},
	{subagent("{clazz: C}"), "missing-key", "agents[0].subagents[0].name", "name"},
	{subagent("{name: s, agent: old, clazz: null}"), "wrong-type", "agents[0].subagents[0].clazz", "null"},
	{subagent(`{name: s, agent: " "}`), "broken-rule", "agents[0].subagents[0].agent", "blank"},
	{subagent(`{name: s, agent: ""}`), "broken-rule", "agents[0].subagents[0].agent", "blank"},
	{subagent("{name: s, agent: 7}"), "wrong-type", "agents[0].subagents[0].agent", "quotes"},
	{subagent("{name: true, agent: old}"), "wrong-type", "agents[0].subagents[0].name", "quotes"},
	{subagent("{name: s, agent: old, description: 7}"), "wrong-type", "agents[0].subagents[0].description", "quotes"},
	{subagent("{name: s, agent: old, input_schema: '{}'}"), "wrong-type", "agents[0].subagents[0].input_schema", "a mapping"},
	{subagent("{name: s, agent: old, type: python}"), "unknown-key", "agents[0].subagents[0].type", "give clazz"},
	{subagent("{name: s, agent: old, external: {}}"), "unknown-key", "agents[0].subagents[0].external", "not known"},
	{subagent("{name: s, agent: old, agent: old}"), "duplicate-key", "agents[0].subagents[0].agent", "twice"},
	{subagent("{name: s, agent: Old}"), "unknown-name", "agents[0].subagents[0].agent", `did you mean "old"`},
	{subagent("{name: e, clazz: C}, {name: s, agent: e}"), "unknown-name", "agents[0].subagents[1].agent", `"s" refers to the agent "e"`},
	{subagent("{name: s, agent: old}, {name: s, clazz: C}"), "duplicate-name", "agents[0].subagents[1].name", "twice"},
	{subagent("{name: s, agent: a}"), "cycle", "agents[0].subagents[0].agent", "a -> a (through s)"},
	{
		"agents: [{name: a, subagents: [{name: x, agent: b}]}, {name: b, subagents: [{name: y, agent: c}]}, {name: c, subagents: [{name: z, agent: b}]}]",
		"cycle", "agents[2].subagents[0].agent", ": b -> c -> b (through y, z)",
	},
}

func TestEachFaultGivesOneProblem(t *testing.T) {
	for _, c := range refusals {
		t.Run(c.code+" "+c.path, func(t *testing.T) {
			problems := refuse(t, load(t, earlier), c.text).Problems
			p := problems[0]
			if len(problems) != 1 || p.Code != c.code || p.Path != c.path || p.Line == 0 || !strings.Contains(p.Message+" "+p.Hint, c.words) {
				t.Errorf("%s\ngot %#v", c.text, problems)
			}
		})
	}
}

func TestEveryProblemShowsAtOnce(t *testing.T) {
	var got []string
	for _, p := range refuse(t, load(t), `agents:
  - name: desk
    description: 7
    prompts: [{name: p}]
    tools: [{name: t, type: go}, {name: t, function: f}]
    subagents:
      - {name: a, agent: nobody, extra: 1}
      - {name: b, agent: desk}
  - name: desk
`).Problems {
		got = append(got, fmt.Sprintf("%d:%d %s", p.Line, p.Column, p.Code))
	}
	equal(t, got, []string{
		"3:18 wrong-type", "4:16 broken-rule", "5:29 not-allowed", "5:41 duplicate-name", "5:54 broken-rule",
		"7:26 unknown-name", "7:34 unknown-key", "8:26 cycle", "9:11 duplicate-name",
	})
}
