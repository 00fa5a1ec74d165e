package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/agentdecode/agentdecode/decode"
)

const (
	maxShown        = 20   // repairs, problems or warnings of one input
	maxMessageRunes = 2000 // of one message
)

// A console writes diagnostics for a person. It escapes and bounds all that it is given.
type console struct {
	w io.Writer
	palette
}

func newConsole(w io.Writer) console { return console{w, paletteFor(w)} }

func consoleOf(cmd *cobra.Command) console { return newConsole(cmd.ErrOrStderr()) }

// failure reports the error that ends the command.
func (c console) failure(err error) {
	message := printableLines(clip(strings.TrimSpace(err.Error()), maxMessageRunes))
	// Cobra indents its suggestions with a tab.
	message = strings.ReplaceAll(message, "\n\\t", "\n  ")
	fmt.Fprintln(c.w, c.paint(red, "agentdecode:"), message)
}

// warnings prints sentences about the file or subject with this name.
func (c console) warnings(name string, sentences []string) {
	shown := sentences[:min(len(sentences), maxShown)]
	for _, sentence := range shown {
		c.heading(name, decode.Span{}, yellow, "warning", sentence)
	}
	c.more(name, len(sentences)-len(shown), "warnings")
}

// outcome prints the repairs of a reply and then, if refusal is not nil, its problems.
func (c console) outcome(src source, report decode.Report, refusal *decode.Error) {
	if refusal == nil {
		c.repairs(src, report)
		return
	}
	// A repair that was refused is among the problems.
	report.Repairs = slices.DeleteFunc(slices.Clone(report.Repairs), func(r decode.Repair) bool {
		return slices.ContainsFunc(refusal.Problems, func(p decode.Problem) bool { return p.Span == r.Span })
	})
	c.repairs(src, report)
	c.problems(src, refusal)
}

func (c console) repairs(src source, report decode.Report) {
	shown := report.Repairs[:min(len(report.Repairs), maxShown)]
	for _, r := range shown {
		c.heading(src.name, r.Span, cyan, "repaired", r.Message+" ["+r.Code+"]")
		c.excerpt(src, r.Span, cyan)
	}
	c.more(src.name, len(report.Repairs)-len(shown)+report.Omitted, "repairs")
}

func (c console) problems(src source, refusal *decode.Error) {
	shown := refusal.Problems[:min(len(refusal.Problems), maxShown)]
	for _, p := range shown {
		c.problem(src, p, red, string(p.Kind))
	}
	c.more(src.name, len(refusal.Problems)-len(shown)+refusal.Omitted, "problems")
}

func (c console) problem(src source, p decode.Problem, s style, label string) {
	message := p.Message + " [" + p.Code + "]"
	if p.Path != "" {
		message = p.Path + ": " + message
	}
	c.heading(src.name, p.Span, s, label, message)
	c.excerpt(src, p.Span, s)
	if p.Hint != "" {
		fmt.Fprintf(c.w, "     %s %s\n", c.paint(green, "hint:"), printable(clip(p.Hint, maxMessageRunes)))
	}
}

// heading prints "name:line:column: label: message". The zero span has no numbers.
func (c console) heading(name string, span decode.Span, s style, label, message string) {
	place := printable(name) + ":"
	if span.Line > 0 {
		place += fmt.Sprintf("%d:%d:", span.Line, span.Column)
	}
	fmt.Fprintln(c.w, c.paint(bold, place), c.paint(s, label+":"), printable(clip(message, maxMessageRunes)))
}

func (c console) excerpt(src source, span decode.Span, s style) {
	line, underline, ok := strings.Cut(span.Excerpt(src.text), "\n")
	if !ok {
		return
	}
	margin := strings.TrimRight(underline, "^")
	fmt.Fprintf(c.w, "%s\n%s%s\n", line, margin, c.paint(s, underline[len(margin):]))
}

func (c console) more(name string, n int, what string) {
	if n > 0 {
		fmt.Fprintf(c.w, "%s %s not shown: %d\n", c.paint(bold, printable(name)+":"), what, n)
	}
}
