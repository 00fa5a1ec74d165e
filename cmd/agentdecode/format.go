package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/plan"
	"github.com/agentdecode/agentdecode/schema"
	"github.com/agentdecode/agentdecode/toolcall"
)

// A format is a kind of reply, narrowed by any tool list or schema that the command
// line gives.
type format[T any] struct {
	decoder decode.Decoder[T]
	schema  func() (*schema.Schema, error)
	prompts prompter
}

// A prompter writes format instructions that ask for YAML, or for JSON.
type prompter struct{ yaml, json func() string }

// A loader makes a format from the flags of a command.
type loader[T any] func(*cobra.Command) (format[T], error)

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

// checkStdin fails if the input at path and a loader would both read standard input.
func checkStdin(cmd *cobra.Command, path string) error {
	for _, name := range []string{toolsFlag, schemaFlag} {
		if value, _ := flagValue(cmd, name); value == stdinPath && path == stdinPath {
			return usageError(cmd, fmt.Errorf("FILE and --%s cannot both be standard input", name))
		}
	}
	return nil
}

func loadPlan(cmd *cobra.Command) (format[plan.Plan], error) {
	f := format[plan.Plan]{plan.Known{}, always(plan.Schema), prompter{plan.Prompt, plan.JSONPrompt}}
	path, given := flagValue(cmd, toolsFlag)
	if !given {
		return f, nil
	}
	catalog, err := loadCatalog(cmd, path)
	if err != nil {
		return f, err
	}
	known := plan.Known{Tools: catalog.Names(), Descriptions: map[string]string{}}
	for _, tool := range catalog.Tools() {
		known.Descriptions[tool.Name()] = tool.Description()
	}
	f.decoder, f.prompts = known, prompter{known.Prompt, known.JSONPrompt}
	f.schema = func() (*schema.Schema, error) {
		newConsole(cmd.ErrOrStderr()).warnings(displayName(path), []string{"left to the decoder: the names of the tools"})
		return plan.Schema(), nil
	}
	return f, nil
}

func loadToolcall(cmd *cobra.Command) (format[toolcall.Result], error) {
	f := format[toolcall.Result]{
		decode.Func[toolcall.Result](toolcall.Decode), always(toolcall.Schema), prompter{toolcall.Prompt, toolcall.JSONPrompt},
	}
	path, given := flagValue(cmd, toolsFlag)
	if !given {
		return f, nil
	}
	catalog, err := loadCatalog(cmd, path)
	if err != nil {
		return f, err
	}
	return format[toolcall.Result]{catalog, catalog.Schema, prompter{catalog.Prompt, catalog.JSONPrompt}}, nil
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
	newConsole(cmd.ErrOrStderr()).warnings(displayName(path), notes)
	return catalog, nil
}

// loadData returns the format of any data, which without a schema has only a decoder.
func loadData(cmd *cobra.Command) (format[decode.Value], error) {
	f := format[decode.Value]{decoder: decode.Func[decode.Value](decode.Into[decode.Value])}
	path, given := flagValue(cmd, schemaFlag)
	if !given {
		return f, nil
	}
	s, err := compileFile(cmd, path, schema.Parse)
	if err != nil {
		return f, err
	}
	newConsole(cmd.ErrOrStderr()).warnings(displayName(path), s.Unchecked())
	f.schema, f.prompts = func() (*schema.Schema, error) { return s, nil }, prompter{s.Prompt, s.JSONPrompt}
	f.decoder = decode.Func[decode.Value](func(reply string, options ...decode.Option) (decode.Value, decode.Report, error) {
		return decode.Into[decode.Value](reply, append([]decode.Option{decode.Schema(s)}, options...)...)
	})
	return f, nil
}

func always(s func() *schema.Schema) func() (*schema.Schema, error) {
	return func() (*schema.Schema, error) { return s(), nil }
}
