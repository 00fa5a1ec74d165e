package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/agentdecode/agentdecode/schema"
	"github.com/agentdecode/agentdecode/toolcall"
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
		Args: schemaForSubject,
		RunE: printSchema,
	}
	cmd.PersistentFlags().String(dialectFlag, "", "reshape the schema for `PROVIDER`: openai, anthropic, gemini, llamacpp or ollama")
	cmd.AddCommand(
		withToolsFlag(subject("plan", "The schema of a plan", printSchema)),
		withToolsFlag(subject("toolcall", "The schema of OK or a batch of tool calls", printSchema)),
		subject("agents", "The schema of an agent definition file, for editors", printSchema),
	)
	return withSchemaFlag(cmd)
}

func printSchema(cmd *cobra.Command, _ []string) error {
	f, err := loadFormat(cmd, cmd.Name())
	if err != nil {
		return err
	}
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

func newPromptCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "prompt",
		Short: "Print format instructions for a model",
		Long: `Print format instructions for a small model: the fields with their rules, how
to write the YAML or the JSON, and an example that decodes with no repair.`,
		Example: `  agentdecode prompt plan
  agentdecode prompt toolcall --tools tools.json
  agentdecode prompt --schema review.schema.json --json`,
		Args: schemaForSubject,
		RunE: printPrompt,
	}
	cmd.PersistentFlags().Bool("json", false, "ask the model for JSON instead of YAML")
	cmd.AddCommand(
		withToolsFlag(subject("plan", "Instructions for a planner", printPrompt)),
		withToolsFlag(subject("toolcall", "Instructions for a model that calls tools", printPrompt)),
	)
	return withSchemaFlag(cmd)
}

func printPrompt(cmd *cobra.Command, _ []string) error {
	f, err := loadFormat(cmd, cmd.Name())
	if err != nil {
		return err
	}
	write := f.prompt
	if isOn(cmd, "json") {
		write = f.jsonPrompt
	}
	prompt := write()
	if isTerminal(cmd.OutOrStdout()) {
		prompt = printableLines(prompt) // a description may hold anything
	}
	_, err = io.WriteString(cmd.OutOrStdout(), prompt)
	return err
}

// subject returns a subcommand that prints something about the format with its name.
func subject(name, short string, run func(*cobra.Command, []string) error) *cobra.Command {
	return &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs, RunE: run}
}

// schemaForSubject accepts --schema in place of a subject, and nothing else.
func schemaForSubject(cmd *cobra.Command, args []string) error {
	if cmd.Flags().Changed(schemaFlag) && len(args) == 0 {
		return nil
	}
	var names []string
	for _, subject := range cmd.Commands() {
		names = append(names, subject.Name())
	}
	message := "name one of " + strings.Join(names, ", ") + ", or give --schema FILE"
	if len(args) > 0 {
		message = fmt.Sprintf("there is no %s for %q: %s", cmd.Name(), args[0], message)
	}
	return usageError(cmd, errors.New(message))
}

func newToolsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tools --tools FILE --dialect PROVIDER",
		Short: "Print a tool list as a provider takes it",
		Long: `Print the value of "tools" in a request to a provider. Each tool is strict where the
provider can express it; those that are not are listed on standard error.`,
		Example: "  agentdecode tools --tools tools.json --dialect anthropic",
		Args:    cobra.NoArgs,
		RunE:    printTools,
	}
	cmd.Flags().String(toolsFlag, "", "read the tools from `FILE`, an MCP server's or a provider's tool list")
	cmd.Flags().String(dialectFlag, "", fmt.Sprint("write them for `PROVIDER`, one of ", toolcall.Providers()))
	return cmd
}

func printTools(cmd *cobra.Command, _ []string) error {
	path, hasPath := flagValue(cmd, toolsFlag)
	provider, hasProvider := flagValue(cmd, dialectFlag)
	if !hasPath || !hasProvider {
		return usageError(cmd, errors.New("give both --tools and --dialect"))
	}
	catalog, err := loadCatalog(cmd, path)
	if err != nil {
		return err
	}
	list, fallbacks, err := catalog.Definitions(toolcall.Provider(provider))
	if err != nil {
		return err
	}
	var notes []string
	for _, fallback := range fallbacks {
		notes = append(notes, fallback.Tool+" is not strict: "+fallback.Reason)
	}
	consoleOf(cmd).warnings(provider, notes)
	return writeJSON(cmd.OutOrStdout(), list)
}
