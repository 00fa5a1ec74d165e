package main

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/agentdecode/agentdecode/agentdef"
	"github.com/agentdecode/agentdecode/decode"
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
				return writeAgents(cmd, env)
			}
			return writeAgentTree(cmd.OutOrStdout(), env)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print every agent in full, shared entries included, as JSON")
	return cmd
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
		c.problem(sources[w.File], w.Problem, yellow, "warning")
	}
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
