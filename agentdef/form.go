package agentdef

import (
	"errors"
	"reflect"
	"slices"
	"sync"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/fit/align"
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

// Sub-agents and an agent's actions are written in one of two forms, which no Go
// type can say. So a file is fitted to fileSpec, which leaves those entries open,
// then each of them to its own form, and is then recast as a document.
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

// forms holds the shapes of what a file may say.
type forms struct{ file, action, internal, external *shape.Shape }

var compileForms = sync.OnceValues(func() (forms, error) {
	var errs []error
	of := func(value any) *shape.Shape {
		s, err := gotype.Of(reflect.TypeOf(value))
		errs = append(errs, err)
		return s
	}
	f := forms{file: of(fileSpec{}), action: of(Action{}), internal: of(internalSpec{}), external: of(Descriptor{})}
	return f, errors.Join(errs...)
})

// fitOpen fits the entries that fileSpec leaves open.
func (f forms) fitOpen(a *align.Aligner, root part) {
	for entry := range root.items(subagentsKey) {
		if entry.node.Kind != tree.Map || isExternal(entry) {
			fit(a, entry, f.external)
			continue
		}
		a.Log.Refuse(entry.problemf(diag.MissingKey,
			"the shared sub-agent %s has no clazz, and only external ones can be shared", entry.quotedName()).
			WithHint("add clazz, or move the entry into the agent that uses it"))
		entry.node.Become(&tree.Node{Span: entry.node.Span, Marks: tree.Faulty})
	}
	for agent := range root.items(agentsKey) {
		for entry := range agent.items(actionsKey) {
			if !entry.isText() {
				fit(a, entry, f.action)
			}
		}
		for entry := range agent.items(subagentsKey) {
			f.fitSubagent(a, entry)
		}
	}
}

func (f forms) fitSubagent(a *align.Aligner, entry part) {
	if isExternal(entry) {
		fit(a, entry, f.external)
		return
	}
	before := len(a.Log.Problems)
	fit(a, entry, f.internal)
	for i := before; i < len(a.Log.Problems); i++ {
		if p := &a.Log.Problems[i]; p.Code == diag.UnknownKey || p.Code == diag.MissingKey {
			p.Hint += "; for an external sub-agent, give clazz"
		}
	}
}

func isExternal(subagent part) bool { return subagent.node.Get("clazz") != nil }

func fit(a *align.Aligner, entry part, form *shape.Shape) {
	a.Path = slices.Clone(entry.path)
	a.Fit(entry.node, form)
}

// recast gives the open entries of a file or an agent the layout of their Go types.
// An external sub-agent goes under Subagent.External, and the name of a shared
// action becomes an Action that has only a name.
func recast(owner part) {
	for section, entry := range owner.entries() {
		switch n := entry.node; {
		case section == agentsKey:
			recast(entry)
		case section == actionsKey && entry.isText():
			n.Become(&tree.Node{Kind: tree.Map, Span: n.Span, Kids: []*tree.Node{under("name", n)}})
		case section == subagentsKey && isExternal(entry):
			kids := []*tree.Node{under("external", n)}
			if name := n.Get("name"); name != nil {
				kids = append(kids, name)
			}
			n.Become(&tree.Node{Kind: tree.Map, Span: n.Span, Kids: kids})
		}
	}
}

// under returns the value of n as the entry of a mapping.
func under(key string, n *tree.Node) *tree.Node {
	entry := &tree.Node{Key: key}
	entry.Become(n)
	return entry
}
