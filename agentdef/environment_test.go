package agentdef_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/agentdecode/agentdecode/agentdef"
	"github.com/agentdecode/agentdecode/decode"
)

const samples = "../testdata/agents/"

// load returns the environment of files named 0.yaml, 1.yaml and so on.
func load(t *testing.T, files ...string) *agentdef.Environment {
	t.Helper()
	var env agentdef.Environment
	for i, text := range files {
		if err := env.Load(fmt.Sprintf("%d.yaml", i), text); err != nil {
			t.Fatal(err)
		}
	}
	return &env
}

func refuse(t *testing.T, env *agentdef.Environment, text string) *decode.Error {
	t.Helper()
	var refusal *agentdef.Error
	if err := env.Load("bad.yaml", text); !errors.As(err, &refusal) || refusal.File != "bad.yaml" {
		t.Fatalf("got %v, want the refusal of bad.yaml", err)
	}
	return refusal.Err
}

func resolve(t *testing.T, env *agentdef.Environment, name string) agentdef.Agent {
	t.Helper()
	agent, ok := env.Resolve(name)
	if !ok {
		t.Fatalf("there is no agent %q", name)
	}
	return agent
}

func value(t *testing.T, text string) (v decode.Value) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &v); err != nil {
		t.Fatal(err)
	}
	return v
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

// state returns all that an environment holds, as text.
func state(t *testing.T, env *agentdef.Environment) string {
	t.Helper()
	v, err := decode.ValueOf([]any{env.Agents(), env.Shared(), fmt.Sprint(env.Warnings())})
	if err != nil {
		t.Fatal(err)
	}
	return v.String()
}

func TestChildrenBindInEitherOrderAndAcrossFiles(t *testing.T) {
	env := load(t, `agents: [{name: archive}]`, `
agents:
  - {name: checker, subagents: [{name: look_up, agent: archive}]}
  - {name: editor, subagents: [{name: facts, agent: checker}, {name: tone, agent: stylist}, {name: more, agent: stylist}]}
  - {name: stylist, subagents: [{name: quotes, agent: archive}, {name: self, clazz: C, agent: stylist}]}`)
	var got []string
	for _, agent := range env.Agents() {
		for _, subagent := range agent.Subagents {
			got = append(got, agent.Name+"."+subagent.Name+"="+subagent.Agent)
		}
	}
	equal(t, got, []string{
		"checker.look_up=archive", "editor.facts=checker", "editor.tone=stylist", "editor.more=stylist", "stylist.quotes=archive", "stylist.self=",
	})
}

func TestARefusedFileChangesNothing(t *testing.T) {
	const first = "agents: [{name: refunds}]\nsubagents: [{name: courier, clazz: C}]"
	const sound = "prompts: [{name: bye, text: Bye}]\nchat_model_setups: [{name: m, clazz: C, connection: c}]\nagents:\n- name: bystander\n"
	for name, fault := range map[string]string{
		"unknown child":   "- {name: desk, subagents: [{name: s, agent: refnds}]}",
		"replaced agent":  "- {name: refunds, description: Again}",
		"repeated agent":  "- name: bystander",
		"cycle":           "- {name: desk, subagents: [{name: s, agent: desk}]}",
		"shared clash":    "subagents: [{name: courier, clazz: D}]",
		"shared internal": "subagents: [{name: s, agent: refunds}]",
		"unknown action":  "- {name: desk, actions: [log]}",
		"bad YAML":        "- [",
	} {
		t.Run(name, func(t *testing.T) {
			env := load(t, first)
			before := state(t, env)
			equal(t, len(refuse(t, env, sound+fault).Problems), 1)
			equal(t, state(t, env), before)
			if err := env.Load("1.yaml", sound); err != nil {
				t.Fatalf("the mended file: %v", err)
			}
			equal(t, state(t, env), state(t, load(t, first, sound)))
		})
	}
}

func TestEnvironmentsAreIndependent(t *testing.T) {
	const child, parent = `agents: [{name: refunds}]`, `agents: [{name: desk, subagents: [{name: s, agent: refunds}]}]`
	load(t, child, parent)
	other := load(t)
	equal(t, refuse(t, other, parent).Problems[0].Code, "unknown-name")
	equal(t, state(t, other), `[[],{},"[]"]`)
	equal(t, len(load(t, child).Agents()), 1)
}

func TestLoadFilesStopsAtTheFirstFailure(t *testing.T) {
	var env agentdef.Environment
	err := env.LoadFiles(samples+"shared.yaml", samples+"broken.yaml", samples+"missing.yaml")
	if !errors.Is(err, decode.ErrInvalid) || !strings.HasPrefix(err.Error(), samples+"broken.yaml: 4:") {
		t.Errorf("got %v", err)
	}
	if err := env.LoadFiles(samples+"missing.yaml", samples+"desk.yaml"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
	equal(t, len(env.Agents()), 1)
}

func TestLocalEntriesHideSharedOnes(t *testing.T) {
	for section, rest := range map[string]string{
		"prompts": "text: $", "tools": `function: "a:$"`, "skills": "paths: [$]", "subagents": "clazz: $",
		"chat_model_connections": "clazz: $", "chat_model_setups": "clazz: $", "vector_stores": "clazz: $",
		"embedding_model_connections": "clazz: $", "embedding_model_setups": "clazz: $", "mcp_servers": "clazz: $",
	} {
		t.Run(section, func(t *testing.T) {
			entry := func(name, mark string) string {
				return "{name: " + name + ", " + strings.ReplaceAll(rest, "$", mark) + "}"
			}
			agent := func(entries ...string) string {
				return "agents: [{name: a, " + section + ": [" + strings.Join(entries, ",") + "]}]"
			}
			env := load(t, agent(entry("x", "local")), section+": ["+entry("y", "shared")+","+entry("x", "shared")+"]")
			equal(t, resolve(t, env, "a"), load(t, agent(entry("x", "local"), entry("y", "shared"))).Agents()[0])
			equal(t, env.Agents(), load(t, agent(entry("x", "local"))).Agents())
			equal(t, refuse(t, env, section+": ["+entry("y", "again")+"]").Problems[0].Code, "duplicate-name")
			equal(t, refuse(t, load(t), agent(entry("x", "one"), entry("x", "two"))).Problems[0].Code, "duplicate-name")
		})
	}
}

func TestCallersCannotChangeTheEnvironment(t *testing.T) {
	env := load(t, everyField)
	before := state(t, env)
	for _, agent := range []agentdef.Agent{env.Agents()[1], resolve(t, env, "parent")} {
		agent.Actions[0].Triggers[0] = "changed"
		agent.Prompts[1].Messages[0].Content = "changed"
		agent.Skills[0].URLSources[0].URL = "changed"
		agent.Subagents[1].External.Class = "changed"
		clear(agent.Actions[0].Config)
		clear(agent.Tools[0].InjectedArgs)
		clear(agent.Subagents[1].External.Arguments)
	}
	for _, shared := range []agentdef.Resources{env.Shared(), resolve(t, env, "child").Resources} {
		shared.Subagents[0].External.Class = "changed"
		clear(shared.VectorStores[0].Arguments)
		clear(shared.VectorStores)
	}
	equal(t, state(t, env), before)
	if _, ok := env.Resolve("Parent"); ok {
		t.Error("names must compare exactly")
	}
}

func TestLongCycleIsPrintedInPart(t *testing.T) {
	const agents = 5000
	var text strings.Builder
	text.WriteString("agents:\n")
	for i := range agents {
		fmt.Fprintf(&text, "- {name: a%d, subagents: [{name: s, agent: a%d}]}\n", i, (i+1)%agents)
	}
	problems := refuse(t, load(t), text.String()).Problems
	if m := problems[0].Message; len(problems) != 1 || len(m) > 400 || !strings.Contains(m, "a19 -> … -> a0") {
		t.Errorf("got %v", problems)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(everyField)
	for _, c := range refusals {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var env agentdef.Environment
		var refusal *decode.Error
		switch err := env.Load("f", text); {
		case errors.As(err, &refusal):
			if len(env.Agents()) > 0 || slices.ContainsFunc(refusal.Problems, func(p decode.Problem) bool { return p.Hint == "" }) {
				t.Errorf("%+v left %v", refusal.Problems, env.Agents())
			}
		case err != nil:
			t.Fatal(err)
		}
		for _, w := range env.Warnings() {
			if w.Excerpt(text) == "" {
				t.Errorf("%v has no place", w)
			}
		}
	})
}
