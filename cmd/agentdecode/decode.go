package main

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/plan"
	"github.com/agentdecode/agentdecode/toolcall"
)

const streamsHelp = `

With no FILE, or with -, the reply is read from standard input. The value goes to
standard output as JSON; repairs and problems go to standard error.`

func newPlanCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "plan [FILE]",
		Short: "Decode a planner's reply",
		Long:  "Decode a plan: the id of a pre-built workflow, or goals that depend on each other." + streamsHelp,
		Example: `  agentdecode plan reply.md
  agentdecode plan reply.md --tools tools.json --finish-reason stop
  agentdecode plan reply.md --graph > plan.mmd`,
	}
	graph := cmd.Flags().Bool("graph", false, "print the goals and their dependencies as Mermaid instead of JSON")
	decodeWith(cmd, loadPlan, func(w io.Writer, p plan.Plan) error {
		if *graph {
			return writeGraph(w, p)
		}
		return writeJSON(w, p)
	})
	cmd.MarkFlagsMutuallyExclusive("graph", "report")
	return withToolsFlag(cmd)
}

func newToolcallCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "toolcall [FILE]",
		Short: "Decode OK or a batch of tool calls",
		Long:  "Decode OK or a batch of tool calls, in YAML, JSON or the model's own call syntax.\nNo tool is run." + streamsHelp,
		Example: `  agentdecode toolcall reply.md --tools tools.json
  echo '[WeatherInfo(city="Milan")]' | agentdecode toolcall`,
	}
	decodeWith(cmd, loadToolcall, func(w io.Writer, r toolcall.Result) error { return writeJSON(w, r) })
	return withToolsFlag(cmd)
}

func newParseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "parse [FILE]",
		Short: "Decode any YAML or JSON reply",
		Long:  "Decode a mapping or a list or, with --schema, whatever the schema asks for." + streamsHelp,
		Example: `  echo 'title: Fix issue #42' | agentdecode parse
  agentdecode parse reply.md --schema review.schema.json --report`,
	}
	decodeWith(cmd, loadData, func(w io.Writer, v decode.Value) error { return writeJSON(w, v) })
	return withSchemaFlag(cmd)
}

// decodeWith makes cmd decode one reply in a format, and write its value.
func decodeWith[T any](cmd *cobra.Command, load loader[T], write func(io.Writer, T) error) {
	d := &decoding[T]{load: load, write: write}
	cmd.Args, cmd.RunE = optionalFile, d.run
	d.policy.addFlags(cmd)
	cmd.Flags().String(finishFlag, "", "the provider's `REASON` for ending the reply, such as stop or length")
	cmd.Flags().BoolVar(&d.report, "report", false, "print the value, repairs and problems as one JSON object")
}

const finishFlag = "finish-reason"

// A decoding is the work of plan, toolcall and parse.
type decoding[T any] struct {
	load   loader[T]
	write  func(io.Writer, T) error
	policy policy
	report bool
}

func (d *decoding[T]) run(cmd *cobra.Command, args []string) error {
	path := inputPath(args)
	if err := checkStdin(cmd, path); err != nil {
		return err
	}
	options, err := d.policy.options()
	if err != nil {
		return err
	}
	if reason, given := flagValue(cmd, finishFlag); given {
		options = append(options, decode.FinishReason(reason))
	}
	f, err := d.load(cmd)
	if err != nil {
		return err
	}
	src, err := readSource(cmd, path)
	if err != nil {
		return err
	}

	value, report, err := f.decoder.Decode(src.text, options...)
	var refusal *decode.Error
	if err != nil && !errors.As(err, &refusal) {
		return err
	}
	if err := d.print(cmd, src, value, report, refusal); err != nil {
		return err
	}
	if refusal != nil {
		return errRefused
	}
	return nil
}

func (d *decoding[T]) print(cmd *cobra.Command, src source, value T, report decode.Report, refusal *decode.Error) error {
	if d.report {
		return writeJSON(cmd.OutOrStdout(), newFullReport(src.text, value, report, refusal))
	}
	newConsole(cmd.ErrOrStderr()).outcome(src, report, refusal)
	if refusal == nil {
		return d.write(cmd.OutOrStdout(), value)
	}
	return nil
}
