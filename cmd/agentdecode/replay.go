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
		Long: `Decode every reply in a JSON Lines log. Show the shares that were clean, repaired
and refused, and the commonest repairs and problems with an example of each.

A FIELD is a dotted path, such as response.choices.0.message.content. A line that
holds no reply is counted as bad, and is in none of the shares.

Exit status: 0, or 1 if a threshold is missed; 2 also if the log holds no reply.`,
		Example: `  agentdecode replay log.jsonl --format plan --by model
  agentdecode replay log.jsonl --format toolcall --tools tools.json --max-refused 2
  agentdecode replay log.jsonl --field choices.0.message.content --json`,
		Args: optionalFile,
		RunE: r.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&r.format, "format", "parse", "decode as the command `NAME` does: plan, toolcall or parse")
	flags.StringVar(&r.fields.reply, "field", "reply", "the `FIELD` that holds the reply")
	flags.StringVar(&r.fields.finish, "finish-reason-field", "", "the `FIELD` that holds the provider's finish reason")
	flags.StringVar(&r.fields.group, "by", "", "also sum up for each value of `FIELD`, such as model")
	flags.BoolVar(&r.asJSON, "json", false, "print JSON instead of a table")
	flags.Var(&r.minClean, "min-clean", "exit with 1 if less than `PERCENT` of the replies are clean")
	flags.Var(&r.maxRefused, "max-refused", "exit with 1 if more than `PERCENT` of the replies are refused")
	r.policy.addFlags(cmd)
	return withSchemaFlag(withToolsFlag(cmd))
}

func (r *replay) run(cmd *cobra.Command, args []string) error {
	path := inputPath(args)
	if err := checkStdin(cmd, path); err != nil {
		return err
	}
	options, err := r.policy.options()
	if err != nil {
		return err
	}
	check, err := r.loadChecker(cmd)
	if err != nil {
		return err
	}
	sum, err := r.sumUp(cmd, path, check, options)
	if err != nil {
		return err
	}
	if sum.Replies == 0 {
		return noReplies(displayName(path), sum.BadLines)
	}
	if r.asJSON {
		err = writeJSON(cmd.OutOrStdout(), sum)
	} else {
		err = writeTable(cmd.OutOrStdout(), sum)
	}
	if err != nil {
		return err
	}
	return r.checkThresholds(newConsole(cmd.ErrOrStderr()), displayName(path), sum.tally)
}

// A checker decodes a reply and drops its value.
type checker func(reply string, options ...decode.Option) (decode.Report, error)

func (r *replay) loadChecker(cmd *cobra.Command) (checker, error) {
	switch r.format {
	case "plan":
		return checkerOf(cmd, loadPlan, schemaFlag)
	case "toolcall":
		return checkerOf(cmd, loadToolcall, schemaFlag)
	case "parse":
		return checkerOf(cmd, loadData, toolsFlag)
	}
	return nil, usageError(cmd, fmt.Errorf("there is no format %q: name one of plan, toolcall, parse", r.format))
}

// checkerOf loads a format. It fails if the flag that the format would ignore is given.
func checkerOf[T any](cmd *cobra.Command, load loader[T], ignored string) (checker, error) {
	if _, given := flagValue(cmd, ignored); given {
		return nil, usageError(cmd, fmt.Errorf("--%s needs another --format", ignored))
	}
	f, err := load(cmd)
	if err != nil {
		return nil, err
	}
	return func(reply string, options ...decode.Option) (decode.Report, error) {
		_, report, err := f.decoder.Decode(reply, options...)
		return report, err
	}, nil
}

func (r *replay) sumUp(cmd *cobra.Command, path string, check checker, options []decode.Option) (*summary, error) {
	file, err := open(cmd, path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	meter := newProgress(cmd.ErrOrStderr(), file)
	defer meter.clear()

	sum := newSummary(r.fields.group)
	log := newLogReader(asUTF8(meter), r.fields)
	for e := range log.entries {
		meter.show(e.line)
		if e.fault != nil {
			sum.BadLines.add(e)
			continue
		}
		report, err := check(e.reply, append(e.options(), options...)...)
		var refusal *decode.Error
		if err != nil && !errors.As(err, &refusal) {
			return nil, err
		}
		sum.add(e, report, refusal)
	}
	sum.finish()
	return sum, log.err
}

func noReplies(name string, bad badLines) error {
	if bad.Count == 0 {
		return fmt.Errorf("%s: the log is empty", name)
	}
	first := bad.Examples[0]
	return fmt.Errorf("%s: no line holds a reply (line %d: %s); the log must be JSON Lines, and --field names the reply",
		name, first.Line, first.Reason)
}

func (r *replay) checkThresholds(c console, name string, all *tally) (err error) {
	miss := func(s share, what, limit string) {
		c.heading(name, decode.Span{}, red, "failed", fmt.Sprintf("%d of %d replies are %s, %s", s.Count, all.Replies, what, limit))
		err = errRefused
	}
	if all.Clean.Percent < float64(r.minClean) {
		miss(all.Clean, "clean", "less than "+r.minClean.String()+"%")
	}
	if all.Refused.Percent > float64(r.maxRefused) {
		miss(all.Refused, "refused", "more than "+r.maxRefused.String()+"%")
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
