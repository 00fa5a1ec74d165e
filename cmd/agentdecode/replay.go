package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"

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
	if err := r.checkFormat(cmd); err != nil {
		return usageError(cmd, err)
	}
	path := inputPath(args)
	decodeReply, err := r.policy.decoder(cmd, r.format, path)
	if err != nil {
		return err
	}
	r.fields.calls = r.format == "toolcall"
	sum, err := r.sumUp(cmd, path, decodeReply)
	if err != nil {
		return err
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

// checkFormat fails for an unknown --format, and for a flag which that format would ignore.
func (r *replay) checkFormat(cmd *cobra.Command) error {
	ignored, known := map[string]string{"plan": schemaFlag, "toolcall": schemaFlag, "parse": toolsFlag}[r.format]
	switch {
	case !known:
		return fmt.Errorf("there is no format %q: name one of plan, toolcall, parse", r.format)
	case cmd.Flags().Changed(ignored):
		return fmt.Errorf("--%s needs another --format", ignored)
	}
	return nil
}

// sumUp decodes each reply of the log at path.
func (r *replay) sumUp(cmd *cobra.Command, path string, decodeReply decoder) (*summary, error) {
	file, err := open(cmd, path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	meter := newProgress(cmd.ErrOrStderr(), file)
	defer meter.clear()

	log := bufio.NewReader(asUTF8(file))
	unit, each := "line", eachLine
	if startsArray(log) && !r.fields.indexed() {
		unit, each = "item", eachItem
	}
	sum := newSummary(r.fields.group, unit)
	err = each(log, func(number int, record []byte) {
		meter.show(unit, number)
		if group, o, err := r.fields.decode(record, decodeReply); err != nil {
			sum.BadLines.add(number, err)
		} else {
			sum.add(number, group, o)
		}
	})
	if err = cmp.Or(err, sum.finish()); err != nil {
		return nil, fmt.Errorf("%s: %w", displayName(path), err)
	}
	return sum, nil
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

const (
	progressInterval = 200 * time.Millisecond
	eraseLine        = "\r\x1b[K"
)

// A progress shows on a terminal how much of a log has been read.
type progress struct {
	log      io.Reader
	terminal io.Writer // nil if there is none
	due      time.Time
}

func newProgress(w io.Writer, log io.Reader) *progress {
	if !isTerminal(w) {
		w = nil
	}
	return &progress{log: log, terminal: w}
}

// show redraws the progress, unless it has just been drawn.
func (p *progress) show(unit string, number int) {
	if p.terminal == nil || time.Now().Before(p.due) {
		return
	}
	p.due = time.Now().Add(progressInterval)
	text := fmt.Sprintf("replaying %s %d", unit, number)
	if file, ok := p.log.(*os.File); ok {
		read, _ := file.Seek(0, io.SeekCurrent)
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
			text += fmt.Sprintf(" (%d%%)", 100*read/info.Size())
		}
	}
	fmt.Fprint(p.terminal, eraseLine+text)
}

func (p *progress) clear() {
	if p.terminal != nil {
		fmt.Fprint(p.terminal, eraseLine)
	}
}
