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
  agentdecode prompt toolcall --tools tools.json
  agentdecode prompt --schema review.schema.json`,
		RunE: subjectOrSchema(printPromptOf(loadData)),
	}
	cmd.AddCommand(
		withToolsFlag(newSubject("plan", "Instructions for a planner", printPromptOf(loadPlan))),
		withToolsFlag(newSubject("toolcall", "Instructions for a model that calls tools", printPromptOf(loadToolcall))),
	)
	return withSchemaFlag(cmd)
}

func printPromptOf[T any](load loader[T]) runner {
	return func(cmd *cobra.Command, _ []string) error {
		f, err := load(cmd)
		if err != nil {
			return err
		}
		prompt := f.prompt()
		if isTerminal(cmd.OutOrStdout()) {
			prompt = printableLines(prompt) // a description may hold anything
		}
		_, err = io.WriteString(cmd.OutOrStdout(), prompt)
		return err
	}
}
