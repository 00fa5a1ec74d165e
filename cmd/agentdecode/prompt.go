package main

import (
	"io"

	"github.com/spf13/cobra"
)

const jsonFlag = "json"

func newPromptCommand() *cobra.Command {
	p := printer(printPrompt)
	cmd := &cobra.Command{
		Use:   "prompt",
		Short: "Print format instructions for a model",
		Long: `Print format instructions for a small model: the fields with their rules, how
to write the YAML or the JSON, and an example that decodes with no repair.`,
		Example: `  agentdecode prompt plan
  agentdecode prompt toolcall --tools tools.json
  agentdecode prompt --schema review.schema.json --json`,
		RunE: p.withoutSubject,
	}
	cmd.PersistentFlags().Bool(jsonFlag, false, "ask the model for JSON instead of YAML")
	cmd.AddCommand(
		withToolsFlag(p.subject("plan", "Instructions for a planner", loadPlan)),
		withToolsFlag(p.subject("toolcall", "Instructions for a model that calls tools", loadToolcall)),
	)
	return withSchemaFlag(cmd)
}

func printPrompt(cmd *cobra.Command, f format) error {
	write := f.prompt
	if asJSON, _ := cmd.Flags().GetBool(jsonFlag); asJSON {
		write = f.jsonPrompt
	}
	prompt := write()
	if isTerminal(cmd.OutOrStdout()) {
		prompt = printableLines(prompt) // a description may hold anything
	}
	_, err := io.WriteString(cmd.OutOrStdout(), prompt)
	return err
}
