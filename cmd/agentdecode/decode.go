package main

import (
	"cmp"
	"io"

	"github.com/spf13/cobra"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/plan"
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
	decodeWith(cmd, loadPlan, func(w io.Writer, value any) error {
		if p, ok := value.(plan.Plan); ok && *graph {
			return writeGraph(w, p)
		}
		return writeJSON(w, value)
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
	decodeWith(cmd, loadToolcall, writeJSON)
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
	decodeWith(cmd, loadData, writeJSON)
	return withSchemaFlag(cmd)
}

// decodeWith makes cmd decode one reply in a format, and write its value.
func decodeWith(cmd *cobra.Command, load loader, write func(io.Writer, any) error) {
	d := &decoding{load: load, write: write}
	cmd.Args, cmd.RunE = optionalFile, d.run
	d.policy.addFlags(cmd)
	cmd.Flags().String(finishFlag, "", "the provider's `REASON` for ending the reply, such as stop or length")
	cmd.Flags().BoolVar(&d.report, "report", false, "print the value, repairs and problems as one JSON object")
}

const finishFlag = "finish-reason"

// A decoding is the work of plan, toolcall and parse.
type decoding struct {
	load   loader
	write  func(io.Writer, any) error
	policy policy
	report bool
}

func (d *decoding) run(cmd *cobra.Command, args []string) error {
	decodeReply, err := d.policy.decoder(cmd, inputPath(args), d.load)
	if err != nil {
		return err
	}
	src, err := readSource(cmd, inputPath(args))
	if err != nil {
		return err
	}
	var options []decode.Option
	if reason, given := flagValue(cmd, finishFlag); given {
		options = append(options, decode.FinishReason(reason))
	}
	o, err := decodeReply(src.text, options...)
	if err != nil {
		return err
	}
	if d.report {
		err = writeJSON(cmd.OutOrStdout(), newFullReport(src.text, o))
	} else {
		consoleOf(cmd).outcome(src, o.report, o.refusal)
	}
	switch {
	case o.refusal != nil:
		return cmp.Or(err, errRefused)
	case d.report:
		return err
	}
	return d.write(cmd.OutOrStdout(), o.value)
}
