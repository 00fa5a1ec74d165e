package main

import (
	"github.com/spf13/cobra"

	"github.com/agentdecode/agentdecode/schema"
)

const dialectFlag = "dialect"

func newSchemaCommand() *cobra.Command {
	p := printer(printSchema)
	cmd := &cobra.Command{
		Use:   "schema",
		Short: "Print a JSON Schema",
		Long: `Print a JSON Schema in draft 2020-12 or, with --dialect, in the subset that a
provider's structured output accepts. Constraints that a dialect leaves to the
decoder are listed on standard error.`,
		Example: `  agentdecode schema plan
  agentdecode schema toolcall --tools tools.json --dialect openai
  agentdecode schema --schema review.schema.json --dialect gemini`,
		RunE: p.withoutSubject,
	}
	cmd.PersistentFlags().String(dialectFlag, "", "reshape the schema for `PROVIDER`: openai, anthropic, gemini, llamacpp or ollama")
	cmd.AddCommand(
		withToolsFlag(p.subject("plan", "The schema of a plan", loadPlan)),
		withToolsFlag(p.subject("toolcall", "The schema of OK or a batch of tool calls", loadToolcall)),
		p.subject("agents", "The schema of an agent definition file, for editors", loadAgentFiles),
	)
	return withSchemaFlag(cmd)
}

func printSchema(cmd *cobra.Command, f format) error {
	s, err := f.schema()
	if err != nil {
		return err
	}
	dialect, given := flagValue(cmd, dialectFlag)
	if !given {
		return writeJSON(cmd.OutOrStdout(), s)
	}
	doc, left, err := s.In(schema.Dialect(dialect))
	if err != nil {
		return err
	}
	for i := range left {
		left[i] = "left to the decoder: " + left[i]
	}
	consoleOf(cmd).warnings(dialect, left)
	return writeJSON(cmd.OutOrStdout(), doc)
}
