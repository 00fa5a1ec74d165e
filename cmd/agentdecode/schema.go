package main

import (
	"github.com/spf13/cobra"

	"github.com/agentdecode/agentdecode/schema"
)

const dialectFlag = "dialect"

func newSchemaCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "schema",
		Short: "Print a JSON Schema",
		Long: `Print a JSON Schema in draft 2020-12 or, with --dialect, in the subset that a
provider's structured output accepts. Constraints that a dialect leaves to the
decoder are listed on standard error.`,
		Example: `  agentdecode schema plan
  agentdecode schema toolcall --tools tools.json --dialect openai
  agentdecode schema --schema review.schema.json --dialect gemini`,
		RunE: subjectOrSchema(printSchemaOf(loadData)),
	}
	cmd.PersistentFlags().String(dialectFlag, "", "reshape the schema for `PROVIDER`: openai, anthropic, gemini, llamacpp or ollama")
	cmd.AddCommand(
		withToolsFlag(newSubject("plan", "The schema of a plan", printSchemaOf(loadPlan))),
		withToolsFlag(newSubject("toolcall", "The schema of OK or a batch of tool calls", printSchemaOf(loadToolcall))),
		newSubject("agents", "The schema of an agent definition file, for editors", printAgentsSchema),
	)
	return withSchemaFlag(cmd)
}

func printSchemaOf[T any](load loader[T]) runner {
	return func(cmd *cobra.Command, _ []string) error {
		f, err := load(cmd)
		if err != nil {
			return err
		}
		s, err := f.schema()
		if err != nil {
			return err
		}
		return printSchema(cmd, s)
	}
}

func printSchema(cmd *cobra.Command, s *schema.Schema) error {
	dialect, given := flagValue(cmd, dialectFlag)
	if !given {
		return writeJSON(cmd.OutOrStdout(), s)
	}
	doc, left, err := s.In(schema.Dialect(dialect))
	if err != nil {
		return err
	}
	notes := make([]string, len(left))
	for i, sentence := range left {
		notes[i] = "left to the decoder: " + sentence
	}
	newConsole(cmd.ErrOrStderr()).warnings(dialect, notes)
	return writeJSON(cmd.OutOrStdout(), doc)
}
