package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/agentdecode/agentdecode/agentdef"
	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/plan"
	"github.com/agentdecode/agentdecode/schema"
	"github.com/agentdecode/agentdecode/toolcall"
)

// A format is a kind of reply, narrowed by any tool list or schema that the command
// line gives.
type format struct {
	decode             decoder
	schema             func() (*schema.Schema, error)
	prompt, jsonPrompt func() string
}

// A loader makes a format from the flags of a command.
type loader func(*cobra.Command) (format, error)

// A decoder decodes the replies of a format. Its error is never a refusal, which is an outcome.
type decoder func(reply string, options ...decode.Option) (outcome, error)

// An outcome is a value or a refusal, and the repairs that were made on the way.
type outcome struct {
	value   any
	report  decode.Report
	refusal *decode.Error
}

func decoderOf[T any](typed decode.Func[T], always ...decode.Option) decoder {
	return func(reply string, options ...decode.Option) (o outcome, err error) {
		if o.value, o.report, err = typed(reply, slices.Concat(always, options)...); errors.As(err, &o.refusal) {
			o.value, err = nil, nil
		}
		return o, err
	}
}

// The flags that loaders read.
const (
	toolsFlag  = "tools"
	schemaFlag = "schema"
)

func withToolsFlag(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().String(toolsFlag, "", "allow only the tools in `FILE`, an MCP server's or a provider's tool list")
	return cmd
}

func withSchemaFlag(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().String(schemaFlag, "", "the reply must fit the JSON Schema in `FILE`")
	return cmd
}

// flagValue returns a flag's value, and whether the command line gives it. An empty
// value counts as given, so that an unset shell variable cannot turn a check off.
func flagValue(cmd *cobra.Command, name string) (value string, given bool) {
	flag := cmd.Flags().Lookup(name)
	if flag == nil || !flag.Changed {
		return "", false
	}
	return flag.Value.String(), true
}

func loadPlan(cmd *cobra.Command) (format, error) {
	path, given := flagValue(cmd, toolsFlag)
	if !given {
		return format{decoderOf(plan.Decode), infallible(plan.Schema), plan.Prompt, plan.JSONPrompt}, nil
	}
	catalog, err := loadCatalog(cmd, path)
	if err != nil {
		return format{}, err
	}
	known := plan.Known{Tools: catalog.Names(), Descriptions: map[string]string{}}
	for _, tool := range catalog.Tools() {
		known.Descriptions[tool.Name()] = tool.Description()
	}
	withWarning := func() (*schema.Schema, error) {
		consoleOf(cmd).warnings(displayName(path), []string{"left to the decoder: the names of the tools"})
		return plan.Schema(), nil
	}
	return format{decoderOf(known.Decode), withWarning, known.Prompt, known.JSONPrompt}, nil
}

func loadToolcall(cmd *cobra.Command) (format, error) {
	path, given := flagValue(cmd, toolsFlag)
	if !given {
		return format{decoderOf(toolcall.Decode), infallible(toolcall.Schema), toolcall.Prompt, toolcall.JSONPrompt}, nil
	}
	catalog, err := loadCatalog(cmd, path)
	if err != nil {
		return format{}, err
	}
	return format{decoderOf(catalog.Decode), catalog.Schema, catalog.Prompt, catalog.JSONPrompt}, nil
}

// loadCatalog compiles a tool list, and warns of what it leaves out or cannot enforce.
func loadCatalog(cmd *cobra.Command, path string) (*toolcall.Catalog, error) {
	catalog, err := compileFile(cmd, path, toolcall.ParseCatalog)
	if err != nil {
		return nil, err
	}
	var notes []string
	for _, name := range catalog.Skipped() {
		notes = append(notes, name+" is left out: it is not a function")
	}
	for _, tool := range catalog.Tools() {
		for _, sentence := range tool.Arguments().Unchecked() {
			notes = append(notes, tool.Name()+": "+sentence)
		}
	}
	consoleOf(cmd).warnings(displayName(path), notes)
	return catalog, nil
}

// loadData returns the format of any data, which without a schema has only a decoder.
func loadData(cmd *cobra.Command) (format, error) {
	path, given := flagValue(cmd, schemaFlag)
	if !given {
		return format{decode: decoderOf(decode.Into[decode.Value])}, nil
	}
	s, err := compileFile(cmd, path, schema.Parse)
	if err != nil {
		return format{}, err
	}
	consoleOf(cmd).warnings(displayName(path), s.Unchecked())
	itself := func() (*schema.Schema, error) { return s, nil }
	return format{decoderOf(decode.Into[decode.Value], decode.Schema(s)), itself, s.Prompt, s.JSONPrompt}, nil
}

// loadAgentFiles returns the format of agent definition files, which has only a schema.
func loadAgentFiles(*cobra.Command) (format, error) {
	return format{schema: infallible(agentdef.Schema)}, nil
}

func infallible(s func() *schema.Schema) func() (*schema.Schema, error) {
	return func() (*schema.Schema, error) { return s(), nil }
}
