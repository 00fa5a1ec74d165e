package main

import (
	"io"
	"strings"

	"github.com/agentdecode/agentdecode/agentdef"
)

const (
	maxTreeDepth = 10 // of sub-agents under one heading
	maxTreeRunes = 80 // of a name or a description
)

// An agentTree draws agents and their sub-agents. It opens each agent once and
// starts anew where a chain gets deep, so it grows in step with the files.
type agentTree struct {
	strings.Builder
	palette
	agents  map[string]agentdef.Agent
	opened  map[string]bool
	pending []string // agents that were too deep to open in place
}

func writeAgentTree(w io.Writer, env *agentdef.Environment) error {
	t := agentTree{palette: paletteFor(w), agents: map[string]agentdef.Agent{}, opened: map[string]bool{}}
	agents, isChild := env.Agents(), map[string]bool{}
	for _, agent := range agents {
		t.agents[agent.Name] = agent
		for _, subagent := range agent.Subagents {
			if subagent.External == nil {
				isChild[subagent.Agent] = true
			}
		}
	}
	for _, agent := range agents {
		if !isChild[agent.Name] {
			t.drawRoot(agent.Name)
		}
	}
	if len(agents) == 0 {
		t.WriteString("(no agents)\n")
	}
	if shared := env.Shared().Subagents; len(shared) > 0 {
		t.WriteString("(shared with every agent)\n")
		t.drawSubagents(shared, "", 1)
	}
	_, err := io.WriteString(w, t.String())
	return err
}

// drawRoot draws an agent at the margin, and then those that lie too deep under it.
func (t *agentTree) drawRoot(name string) {
	for t.pending = []string{name}; len(t.pending) > 0; t.pending = t.pending[1:] {
		if name := t.pending[0]; !t.opened[name] {
			t.open(t.agents[name], "", 0)
		}
	}
}

func (t *agentTree) open(agent agentdef.Agent, indent string, depth int) {
	t.opened[agent.Name] = true
	t.WriteString(t.paint(bold, treeLabel(agent.Name)))
	if description := strings.Join(strings.Fields(agent.Description), " "); description != "" {
		t.WriteString(": " + treeLabel(description))
	}
	t.WriteString("\n")
	t.drawSubagents(agent.Subagents, indent, depth+1)
}

func (t *agentTree) drawSubagents(subagents []agentdef.Subagent, indent string, depth int) {
	for i, subagent := range subagents {
		branch, below := "├── ", "│   "
		if i == len(subagents)-1 {
			branch, below = "└── ", "    "
		}
		t.WriteString(indent + branch + treeLabel(subagent.Name))
		if external := subagent.External; external != nil {
			t.WriteString(" (external " + string(external.Language) + " class " + treeLabel(external.Class) + ")\n")
		} else {
			t.WriteString(" → ")
			t.drawChild(t.agents[subagent.Agent], indent+below, depth)
		}
	}
}

func (t *agentTree) drawChild(child agentdef.Agent, indent string, depth int) {
	switch name := t.paint(bold, treeLabel(child.Name)); {
	case t.opened[child.Name]:
		t.WriteString(name + " (see above)\n")
	case depth == maxTreeDepth && len(child.Subagents) > 0:
		t.WriteString(name + " (see below)\n")
		t.pending = append(t.pending, child.Name)
	default:
		t.open(child, indent, depth)
	}
}

func treeLabel(text string) string {
	if strings.TrimSpace(text) == "" {
		text = `"` + text + `"`
	}
	return printable(clip(text, maxTreeRunes))
}
