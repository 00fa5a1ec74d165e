package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/agentdecode/agentdecode/agentdef"
	"github.com/agentdecode/agentdecode/decode"
)

func newAgentsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "agents FILE...",
		Short: "Check Flink Agents definition files and print the agents",
		Long: `Load Apache Flink Agents definition files in order, and print each agent with its
sub-agents. The first file that is refused ends the run, with all its problems.
Warnings go to standard error and leave the exit status at 0.

No FILE, or -, is standard input.`,
		Example: `  agentdecode agents shared.yaml desk.yaml
  agentdecode agents desk.yaml --json`,
		RunE: printAgents,
	}
	cmd.Flags().Bool("json", false, "print every agent in full, shared entries included, as JSON")
	return cmd
}

func printAgents(cmd *cobra.Command, paths []string) error {
	if len(paths) == 0 {
		paths = []string{stdinPath}
	}
	env, err := loadAgents(cmd, paths)
	if err != nil {
		return err
	}
	if isOn(cmd, "json") {
		return writeAgents(cmd, env)
	}
	return writeAgentTree(cmd.OutOrStdout(), env)
}

// loadAgents loads the files, and prints the problems of a refused one or else the warnings.
func loadAgents(cmd *cobra.Command, paths []string) (*agentdef.Environment, error) {
	var env agentdef.Environment
	c := consoleOf(cmd)
	sources := map[string]source{}
	for _, path := range paths {
		src, err := readSource(cmd, path)
		if err != nil {
			return nil, err
		}
		var refusal *decode.Error
		if err := env.Load(src.name, src.text); errors.As(err, &refusal) {
			c.outcome(src, decode.Report{}, refusal)
			return nil, errRefused
		} else if err != nil {
			return nil, err
		}
		sources[src.name] = src
	}
	if warnings := env.Warnings(); len(warnings) > 0 {
		firstUnshown := warnings[min(maxShown, len(warnings)-1)]
		showFirst(c, firstUnshown.File, "warnings", warnings, 0, func(w agentdef.Warning) {
			c.note(sources[w.File], yellow, "warning", w.Problem)
		})
	}
	return &env, nil
}

// maxAgentsBytes bounds the compact JSON of the agents. Each repeats the shared
// entries, so that it can be far longer than the files.
const maxAgentsBytes = 2 * maxBytes

// writeAgents writes the agents as JSON, each as a job would run it.
func writeAgents(cmd *cobra.Command, env *agentdef.Environment) error {
	agents, size := []json.RawMessage{}, 0
	for _, declared := range env.Agents() {
		agent, _ := env.Resolve(declared.Name)
		value, err := decode.ValueOf(agent)
		if err != nil {
			return err
		}
		text := json.RawMessage(value.String())
		if size += len(text); size > maxAgentsBytes {
			const message = "with the shared entries in each, the agents take more than %d MiB; load fewer, or leave out --json"
			consoleOf(cmd).heading("--json", decode.Span{}, red, string(decode.ErrTooLarge), fmt.Sprintf(message, maxAgentsBytes>>20))
			return errRefused
		}
		agents = append(agents, text)
	}
	return writeJSON(cmd.OutOrStdout(), map[string][]json.RawMessage{"agents": agents})
}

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
