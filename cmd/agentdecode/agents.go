package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/agentdecode/agentdecode/agentdef"
	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/schema"
)

func newAgentsCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "agents FILE...",
		Short: "Check Flink Agents definition files and print the agents",
		Long: `Load Apache Flink Agents definition files in order, and print each agent with its
sub-agents. The first file that is refused ends the run, with all its problems.
Warnings go to standard error and leave the exit status at 0.

No FILE, or -, is standard input.`,
		Example: `  agentdecode agents shared.yaml desk.yaml
  agentdecode agents desk.yaml --json`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				paths = []string{stdinPath}
			}
			env, err := loadAgents(cmd, paths)
			if err != nil {
				return err
			}
			if asJSON {
				return writeAgents(cmd.OutOrStdout(), env)
			}
			return writeAgentTree(cmd.OutOrStdout(), env)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print every agent in full, shared entries included, as JSON")
	return cmd
}

func agentsSchema(*cobra.Command) (*schema.Schema, error) { return agentdef.Schema(), nil }

// loadAgents loads the files, and prints the problems of a refused one or else the warnings.
func loadAgents(cmd *cobra.Command, paths []string) (*agentdef.Environment, error) {
	var env agentdef.Environment
	c := newConsole(cmd.ErrOrStderr())
	sources := map[string]source{}
	for _, path := range paths {
		src, err := readSource(cmd, path)
		if err != nil {
			return nil, err
		}
		var refusal *decode.Error
		if err := env.Load(src.name, src.text); errors.As(err, &refusal) {
			c.problems(src, refusal)
			return nil, errRefused
		} else if err != nil {
			return nil, err
		}
		sources[src.name] = src
	}
	c.agentWarnings(sources, env.Warnings())
	return &env, nil
}

func (c console) agentWarnings(sources map[string]source, warnings []agentdef.Warning) {
	for i, w := range warnings {
		if i == maxShown {
			c.more(w.File, len(warnings)-i, "warnings")
			return
		}
		c.heading(w.File, w.Span, yellow, "warning", w.Path+": "+w.Message+" ["+w.Code+"]")
		c.excerpt(sources[w.File], w.Span, yellow)
		fmt.Fprintf(c.w, "     %s %s\n", c.paint(green, "hint:"), printable(clip(w.Hint, maxMessageRunes)))
	}
}

// writeAgents writes the agents as JSON, each as a job would run it.
func writeAgents(w io.Writer, env *agentdef.Environment) error {
	agents := env.Agents()
	for i, agent := range agents {
		agents[i], _ = env.Resolve(agent.Name)
	}
	value, err := decode.ValueOf(map[string][]agentdef.Agent{"agents": agents})
	if err != nil {
		return err
	}
	return writeJSON(w, value)
}
