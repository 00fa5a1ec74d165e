package agentdef

import (
	"reflect"
	"slices"
	"sync"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/fit/gotype"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A document is the value of one file.
type document struct {
	Agents    []Agent  `yaml:"agents,omitempty"`
	Actions   []Action `yaml:"actions,omitempty"`
	Resources `yaml:",inline"`
}

// Sub-agents and an agent's actions are written in one of two forms, unlike their Go
// types. So a file is fitted to fileSpec, with unions in place of the entries that
// it leaves open, and is then recast as a document.
type (
	fileSpec struct {
		Agents []agentSpec `yaml:"agents,omitempty" jsonschema_description:"The agents. The other sections are shared by all of them."`
		Resources
		Actions   []Action `yaml:"actions,omitempty" jsonschema_description:"Actions that the agents of this file can use by name."`
		Subagents []any    `yaml:"subagents,omitempty" jsonschema_description:"External sub-agents."`
	}

	agentSpec struct {
		Agent
		Actions   []any `yaml:"actions,omitempty" jsonschema_description:"Actions, or the names of shared actions of this file."`
		Subagents []any `yaml:"subagents,omitempty" jsonschema_description:"Sub-agents: external with clazz, internal without."`
	}

	internalSpec struct {
		Name        string         `yaml:"name" jsonschema_description:"What the parent calls the sub-agent."`
		Agent       string         `yaml:"agent" validate:"notblank" jsonschema_description:"The name of an agent in this file or an earlier one."`
		Description string         `yaml:"description,omitempty" jsonschema_description:"What the parent's model is told about it."`
		InputSchema map[string]any `yaml:"input_schema,omitempty" jsonschema_description:"The JSON Schema of its input."`
	}
)

// fileShape returns the shape of what a file may say.
var fileShape = sync.OnceValue(func() *shape.Shape {
	of := func(value any) *shape.Shape { return must(gotype.Of(reflect.TypeOf(value))) }
	file, agent, action := of(fileSpec{}), of(agentSpec{}), of(Action{})
	internal, external := of(internalSpec{}), of(Descriptor{})
	action = &shape.Shape{Kind: shape.Object, Fields: action.Fields, Tidy: renameTriggers}
	agent = withItems(agent, map[string]*shape.Shape{
		actionsKey:   {Kind: shape.Union, Options: []*shape.Shape{action, of("")}},
		subagentsKey: shape.ByKey(classKey, external, internal),
	})
	unshared := &shape.Shape{Kind: shape.Object, Tidy: refuseShared}
	return withItems(file, map[string]*shape.Shape{
		agentsKey: agent, actionsKey: action, subagentsKey: shape.ByKey(classKey, external, unshared),
	})
})

// must is for steps in which no input is involved, and which the tests take.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// withItems returns a copy of an object with other items in the lists under some keys.
func withItems(object *shape.Shape, items map[string]*shape.Shape) *shape.Shape {
	fields := slices.Clone(object.Fields)
	for key, item := range items {
		fields[object.Exact(key)].Shape = &shape.Shape{Kind: shape.List, Items: item}
	}
	return &shape.Shape{Kind: shape.Object, Fields: fields}
}

func refuseShared(internal *tree.Node, _ *diag.Log) *diag.Problem {
	entry := part{node: internal}
	const message = "the shared sub-agent %s has no clazz, and only external ones can be shared"
	return entry.problemf(diag.MissingKey, message, entry.quotedName()).
		WithHint("add clazz, or move the entry into the agent that uses it")
}

// suggestClass adds to each problem with a key of an internal sub-agent that it may
// be meant as an external one.
func suggestClass(problems []diag.Problem, root *tree.Node) {
	const depth = 4 // of agents[i].subagents[j]
	for i, p := range problems {
		aboutKey := p.Code == diag.UnknownKey || p.Code == diag.MissingKey
		if !aboutKey || len(p.Path) != depth+1 || p.Path[2].Key != subagentsKey {
			continue
		}
		if entry, _ := root.Find(p.Path[:depth]); !isExternal(part{node: entry}) {
			problems[i].Hint += "; for an external sub-agent, give clazz"
		}
	}
}

func isExternal(subagent part) bool { return subagent.node.Get(classKey) != nil }

// recast gives the open entries of a file or an agent the layout of their Go types.
// An external sub-agent goes under Subagent.External, and the name of a shared
// action becomes an Action that has only a name.
func recast(owner part) {
	for _, entry := range owner.entries() {
		switch n, section := entry.node, entry.section(); {
		case section == agentsKey:
			recast(entry)
		case section == actionsKey && entry.isText():
			n.Wrap(tree.Map, "name")
		case section == subagentsKey && isExternal(entry):
			kids := []*tree.Node{n.Under("external")}
			if name := n.Get("name"); name != nil {
				kids = append(kids, name)
			}
			n.Become(&tree.Node{Kind: tree.Map, Span: n.Span, Kids: kids})
		}
	}
}
