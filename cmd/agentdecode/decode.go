package main

import (
	"cmp"
	"slices"
	"strings"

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
	asDecoding(cmd).Flags().Bool("graph", false, "print the goals and their dependencies as Mermaid instead of JSON")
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
	return withToolsFlag(asDecoding(cmd))
}

func newParseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "parse [FILE]",
		Short: "Decode any YAML or JSON reply",
		Long:  "Decode a mapping or a list or, with --schema, whatever the schema asks for." + streamsHelp,
		Example: `  echo 'title: Fix issue #42' | agentdecode parse
  agentdecode parse reply.md --schema review.schema.json --report`,
	}
	return withSchemaFlag(asDecoding(cmd))
}

// asDecoding makes cmd decode one reply, in the format that has its name.
func asDecoding(cmd *cobra.Command) *cobra.Command {
	var p policy
	p.addFlags(cmd)
	cmd.Flags().String("finish-reason", "", "the provider's `REASON` for ending the reply, such as stop or length")
	cmd.Flags().Bool("report", false, "print the value, repairs and problems as one JSON object")
	cmd.Args, cmd.RunE = optionalFile, p.decodeOne
	return cmd
}

func (p *policy) decodeOne(cmd *cobra.Command, args []string) error {
	decodeReply, err := p.decoder(cmd, cmd.Name(), inputPath(args))
	if err != nil {
		return err
	}
	src, err := readSource(cmd, inputPath(args))
	if err != nil {
		return err
	}
	var options []decode.Option
	if reason, given := flagValue(cmd, "finish-reason"); given {
		options = append(options, decode.FinishReason(reason))
	}
	o, err := decodeReply(src.text, options...)
	if err != nil {
		return err
	}
	if isOn(cmd, "report") {
		err = writeJSON(cmd.OutOrStdout(), newFullReport(src.text, o))
	} else {
		consoleOf(cmd).outcome(src, o.report, o.refusal)
	}
	switch {
	case o.refusal != nil:
		return cmp.Or(err, errRefused)
	case isOn(cmd, "report"):
		return err
	case isOn(cmd, "graph"):
		return writeGraph(cmd.OutOrStdout(), o.value.(plan.Plan))
	}
	return writeJSON(cmd.OutOrStdout(), o.value)
}

// A fullReport is what --report prints. Its repairs and problems are never null.
type fullReport struct {
	Value           any              `json:"value"`
	Calls           []callLabel      `json:"calls,omitempty"`
	Text            string           `json:"text,omitempty"`
	Repairs         []decode.Repair  `json:"repairs"`
	Problems        []decode.Problem `json:"problems"`
	OmittedRepairs  int              `json:"omitted_repairs,omitempty"`
	OmittedProblems int              `json:"omitted_problems,omitempty"`
}

// A callLabel is what the printed value has no place for in a call.
type callLabel struct {
	ID        string `json:"id,omitempty"`
	Namespace string `json:"namespace,omitempty"`
}

func newFullReport(reply string, o outcome) fullReport {
	full := fullReport{
		Value:          o.value,
		Repairs:        append([]decode.Repair{}, o.report.Repairs...),
		Problems:       []decode.Problem{},
		OmittedRepairs: o.report.Omitted,
	}
	if o.refusal != nil {
		full.Problems, full.OmittedProblems = o.refusal.Problems, o.refusal.Omitted
	} else if result, ok := o.value.(toolcall.Result); ok {
		full.Calls, full.Text = labelsOf(result.Calls), proseOf(reply, o.report)
	}
	return full
}

// labelsOf returns a label for each call, or nil if all would be empty.
func labelsOf(calls []toolcall.Call) []callLabel {
	labels := make([]callLabel, len(calls))
	for i, call := range calls {
		labels[i] = callLabel{call.ID, call.Namespace}
	}
	if !slices.ContainsFunc(labels, func(label callLabel) bool { return label != callLabel{} }) {
		return nil
	}
	return labels
}

// proseOf returns the prose that was set aside, in full, with a blank line between its pieces.
func proseOf(reply string, report decode.Report) string {
	var pieces []string
	for _, r := range report.Repairs {
		if r.Code == decode.RepairProse {
			pieces = append(pieces, reply[r.Offset:r.Offset+r.Length])
		}
	}
	return strings.Join(pieces, "\n\n")
}
