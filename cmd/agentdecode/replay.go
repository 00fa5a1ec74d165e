package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/agentdecode/agentdecode/decode"
)

// A replay decodes every reply in a log and sums up the outcomes.
type replay struct {
	format     string
	fields     fields
	policy     policy
	asJSON     bool
	minClean   percent
	maxRefused percent
}

func newReplayCommand() *cobra.Command {
	r := &replay{maxRefused: 100}
	cmd := &cobra.Command{
		Use:   "replay [FILE]",
		Short: "Sum up how a log of replies decodes",
		Long: `Decode every reply in a log, which is JSON Lines or one JSON array. Show the shares
that were clean, repaired and refused, and the commonest repairs and problems with
an example of each.

A FIELD is a dotted path, such as response.choices.0.message, or . for the whole
line. A reply is a string or a provider's message. A line that holds no reply is
counted as bad, and the thresholds take it as refused.

Exit status: 0, or 1 if a threshold is missed; 2 also if the log holds no reply.`,
		Example: `  agentdecode replay log.jsonl --format plan --by model
  agentdecode replay log.jsonl --format toolcall --tools tools.json --max-refused 2
  agentdecode replay log.jsonl --field choices.0.message --json`,
		Args: optionalFile,
		RunE: r.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&r.format, "format", "parse", "decode as the command `NAME` does: plan, toolcall or parse")
	flags.StringVar(&r.fields.reply, "field", "reply", "the `FIELD` that holds the reply")
	flags.StringVar(&r.fields.finish, "finish-reason-field", "", "the `FIELD` that holds the provider's finish reason")
	flags.StringVar(&r.fields.group, "by", "", "also sum up for each value of `FIELD`, such as model")
	flags.BoolVar(&r.asJSON, "json", false, "print JSON instead of a table")
	flags.Var(&r.minClean, "min-clean", "exit with 1 if less than `PERCENT` of the log is clean")
	flags.Var(&r.maxRefused, "max-refused", "exit with 1 if more than `PERCENT` of the log is refused or bad")
	r.policy.addFlags(cmd)
	return withSchemaFlag(withToolsFlag(cmd))
}

func (r *replay) run(cmd *cobra.Command, args []string) error {
	path := inputPath(args)
	decodeReply, err := r.policy.decoder(cmd, path, r.load)
	if err != nil {
		return err
	}
	r.fields.calls = r.format == "toolcall"
	sum, err := r.sumUp(cmd, path, decodeReply)
	if err != nil {
		return err
	}
	if sum.Replies == 0 {
		return noReplies(displayName(path), sum)
	}
	if r.asJSON {
		err = writeJSON(cmd.OutOrStdout(), sum)
	} else {
		err = writeTable(cmd.OutOrStdout(), sum)
	}
	if err != nil {
		return err
	}
	return r.checkThresholds(consoleOf(cmd), displayName(path), sum)
}

// load loads the format that --format names. It fails for a flag which that would ignore.
func (r *replay) load(cmd *cobra.Command) (format, error) {
	load := map[string]loader{"plan": loadPlan, "toolcall": loadToolcall, "parse": loadData}[r.format]
	if load == nil {
		return format{}, usageError(cmd, fmt.Errorf("there is no format %q: name one of plan, toolcall, parse", r.format))
	}
	ignored := schemaFlag
	if r.format == "parse" {
		ignored = toolsFlag
	}
	if cmd.Flags().Changed(ignored) {
		return format{}, usageError(cmd, fmt.Errorf("--%s needs another --format", ignored))
	}
	return load(cmd)
}

func (r *replay) sumUp(cmd *cobra.Command, path string, decodeReply decoder) (*summary, error) {
	file, err := open(cmd, path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	meter := newProgress(cmd.ErrOrStderr(), file)
	defer meter.clear()

	log := newLogReader(asUTF8(meter), r.fields.indexed())
	sum := newSummary(r.fields.group, log.unit)
	for number, record := range log.records {
		meter.show(log.unit, number)
		e, fault := r.fields.extract(record)
		if fault != nil {
			sum.BadLines.add(number, fault)
			continue
		}
		o, err := decodeReply(e.reply, e.options...)
		if err != nil {
			return nil, err
		}
		sum.add(number, e.group, o)
	}
	if log.err != nil {
		return nil, fmt.Errorf("%s: %w", displayName(path), log.err)
	}
	sum.finish()
	return sum, nil
}

func noReplies(name string, sum *summary) error {
	if sum.BadLines.Count == 0 {
		return fmt.Errorf("%s: the log is empty", name)
	}
	first := sum.BadLines.Examples[0]
	return fmt.Errorf("%s: no %s holds a reply (%[2]s %d: %s); %s", name, sum.unit, first.Line, first.Reason,
		"the log must be JSON Lines or one JSON array, and --field names the reply")
}

func (r *replay) checkThresholds(c console, name string, sum *summary) (err error) {
	miss := func(s share, what, limit string) {
		message := fmt.Sprintf("%d of %d %ss are %s, %s", s.Count, sum.records(), sum.unit, what, limit)
		c.heading(name, decode.Span{}, red, "failed", message)
		err = errRefused
	}
	if sum.Clean.Percent < float64(r.minClean) {
		miss(sum.Clean, "clean", "less than "+r.minClean.String()+"%")
	}
	failed := share{Count: sum.Refused.Count + sum.BadLines.Count}
	if failed.of(sum.records()); failed.Percent > float64(r.maxRefused) {
		miss(failed, "refused or bad", "more than "+r.maxRefused.String()+"%")
	}
	return err
}

// A percent is the value of a flag, from 0 to 100.
type percent float64

func (p *percent) Set(text string) error {
	if n, err := strconv.ParseFloat(strings.TrimSuffix(text, "%"), 64); err == nil && n >= 0 && n <= 100 {
		*p = percent(n)
		return nil
	}
	return errors.New("want a number from 0 to 100")
}

func (p *percent) String() string { return strconv.FormatFloat(float64(*p), 'f', -1, 64) }

func (*percent) Type() string { return "percent" }
