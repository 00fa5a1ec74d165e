package main

import (
	"io"

	"github.com/spf13/cobra"
)

func newPromptCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "prompt",
		Short: "Print format instructions for a model",
		Long: `Print format instructions for a small model: the fields with their rules, the
subset of YAML to write, and an example that decodes with no repair.`,
		Example: `  agentdecode prompt plan
  agentdecode prompt toolcall --tools tools.json`,
		RunE: needSubject,
	}
	cmd.AddCommand(
		newPromptSubject("plan", "Instructions for a planner", loadPlan),
		newPromptSubject("toolcall", "Instructions for a model that calls tools", loadToolcall),
	)
	return cmd
}

func newPromptSubject[T any](name, short string, load loader[T]) *cobra.Command {
	return withToolsFlag(&cobra.Command{
		Use:   name,
		Short: short,
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			f, err := load(cmd)
			if err != nil {
				return err
			}
			prompt := f.prompt()
			if isTerminal(cmd.OutOrStdout()) {
				prompt = printableLines(prompt) // a tool's description may hold anything
			}
			_, err = io.WriteString(cmd.OutOrStdout(), prompt)
			return err
		},
	})
}
