package agentdef_test

import "testing"

func TestWarnings(t *testing.T) {
	env := load(t, `agents:
  - name: a
    prompts: [{name: local, text: t}]
    subagents: [{name: bare, agent: b}, {name: coded, clazz: C, agent: b}]
    chat_model_setups:
      - {name: m, clazz: openai, connection: later, prompt: nope, tools: [find], subagents: [bare, coded, coded, b]}
    actions:
      - {name: tool_call_action, function: "a:b", trigger_conditions: [input, output]}
  - name: b
    chat_model_setups: [{name: m, clazz: openai, type: java, prompt: local}]
`, `chat_model_connections: [{name: later, clazz: ollama}]
chat_model_setups: [{name: shared, clazz: bedrock, type: java, prompt: local}]
embedding_model_setups: [{name: e, clazz: openai, type: java, connection: later}]
vector_stores: [{name: v, clazz: milvus}]
`)
	var got []string
	for _, w := range env.Warnings() {
		got = append(got, w.String())
	}
	equal(t, got, []string{
		`0.yaml:6:61: agents[0].chat_model_setups[0].prompt: "nope" is not declared in prompts`,
		`0.yaml:6:75: agents[0].chat_model_setups[0].tools[0]: "find" is not declared in tools`,
		`0.yaml:6:94: agents[0].chat_model_setups[0].subagents[0]: the sub-agent "bare" has no input_schema, so no model can call it`,
		`0.yaml:6:107: agents[0].chat_model_setups[0].subagents[2]: the sub-agent "coded" is listed twice`,
		`0.yaml:6:114: agents[0].chat_model_setups[0].subagents[3]: "b" is not declared in subagents`,
		`0.yaml:8:16: agents[0].actions[0].name: "tool_call_action" is the name of a built-in action`,
		`0.yaml:8:79: agents[0].actions[0].trigger_conditions[1]: output events never fire an action`,
		`0.yaml:10:42: agents[1].chat_model_setups[0].clazz: "openai" is an alias only in python, so in java it counts as a class name`,
		`0.yaml:10:70: agents[1].chat_model_setups[0].prompt: "local" is not declared in prompts`,
		`1.yaml:3:75: embedding_model_setups[0].connection: "later" is not declared in embedding_model_connections`,
		`1.yaml:4:34: vector_stores[0].clazz: "milvus" is an alias only in java, so in python it counts as a class name`,
	})
}
