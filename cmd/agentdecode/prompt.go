package main

import (
	"io"

	"github.com/spf13/cobra"
)

const jsonFlag = "json"

func newPromptCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "prompt",
		Short: "Print format instructions for a model",
		Long: `Print format instructions for a small model: the fields with their rules, how
to write the YAML or the JSON, and an example that decodes with no repair.`,
		Example: `  agentdecode prompt plan
  agentdecode prompt toolcall --tools tools.json
  agentdecode prompt --schema review.schema.json --json`,
		RunE: subjectOrSchema(printPromptOf(loadData)),
	}
	cmd.PersistentFlags().Bool(jsonFlag, false, "ask the model for JSON instead of YAML")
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
		write := f.prompts.yaml
		if asJSON, _ := cmd.Flags().GetBool(jsonFlag); asJSON {
			write = f.prompts.json
		}
		prompt := write()
		if isTerminal(cmd.OutOrStdout()) {
			prompt = printableLines(prompt) // a description may hold anything
		}
		_, err = io.WriteString(cmd.OutOrStdout(), prompt)
		return err
	}
}
