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

// The flags that narrow a format.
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

// formats holds each format as it is with neither flag.
var formats = map[string]format{
	"plan":     {decoderOf(plan.Decode), infallible(plan.Schema), plan.Prompt, plan.JSONPrompt},
	"toolcall": {decoderOf(toolcall.Decode), infallible(toolcall.Schema), toolcall.Prompt, toolcall.JSONPrompt},
	"parse":    {decode: decoderOf(decode.Into[decode.Value])},
	"agents":   {schema: infallible(agentdef.Schema)},
}

func infallible(s func() *schema.Schema) func() (*schema.Schema, error) {
	return func() (*schema.Schema, error) { return s(), nil }
}

// loadFormat returns the format of --schema, or else the named one, narrowed by any --tools.
func loadFormat(cmd *cobra.Command, name string) (format, error) {
	if path, given := flagValue(cmd, schemaFlag); given {
		return loadSchema(cmd, path)
	}
	path, given := flagValue(cmd, toolsFlag)
	if !given {
		return formats[name], nil
	}
	catalog, err := loadCatalog(cmd, path)
	if err != nil {
		return format{}, err
	}
	if name == "toolcall" {
		return format{decoderOf(catalog.Decode), catalog.Schema, catalog.Prompt, catalog.JSONPrompt}, nil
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

// loadSchema compiles a schema, and warns of what it cannot enforce.
func loadSchema(cmd *cobra.Command, path string) (format, error) {
	s, err := compileFile(cmd, path, schema.Parse)
	if err != nil {
		return format{}, err
	}
	consoleOf(cmd).warnings(displayName(path), s.Unchecked())
	itself := func() (*schema.Schema, error) { return s, nil }
	return format{decoderOf(decode.Into[decode.Value], decode.Schema(s)), itself, s.Prompt, s.JSONPrompt}, nil
}
