package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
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
	showFirst(c, name, "warnings", sentences, 0, func(sentence string) {
		c.heading(name, decode.Span{}, yellow, "warning", sentence)
	})
}

// outcome prints the repairs of a text and then, if refusal is not nil, its problems.
func (c console) outcome(src source, report decode.Report, refusal *decode.Error) {
	refusal = cmp.Or(refusal, &decode.Error{})
	// A repair that was refused is among the problems.
	repairs := slices.DeleteFunc(slices.Clone(report.Repairs), func(r decode.Repair) bool {
		return slices.ContainsFunc(refusal.Problems, func(p decode.Problem) bool { return p.Span == r.Span })
	})
	showFirst(c, src.name, "repairs", repairs, report.Omitted, func(r decode.Repair) {
		c.note(src, cyan, "repaired", decode.Problem{Code: r.Code, Span: r.Span, Message: r.Message})
	})
	showFirst(c, src.name, "problems", refusal.Problems, refusal.Omitted, func(p decode.Problem) {
		c.note(src, red, string(p.Kind), p)
	})
}

// showFirst shows the first items of a list. It counts the rest, with those already omitted.
func showFirst[T any](c console, name, what string, items []T, omitted int, show func(T)) {
	shown := items[:min(len(items), maxShown)]
	for _, item := range shown {
		show(item)
	}
	if more := len(items) - len(shown) + omitted; more > 0 {
		fmt.Fprintf(c.w, "%s %s not shown: %d\n", c.paint(bold, printable(name)+":"), what, more)
	}
}

// note prints a message about a place in src, with an excerpt and any hint.
func (c console) note(src source, s style, label string, p decode.Problem) {
	message := p.Message + " [" + p.Code + "]"
	if p.Path != "" {
		message = p.Path + ": " + message
	}
	c.heading(src.name, p.Span, s, label, message)
	if excerpt := p.Excerpt(src.text); excerpt != "" {
		unmarked := strings.TrimRight(excerpt, "^")
		fmt.Fprintln(c.w, unmarked+c.paint(s, excerpt[len(unmarked):]))
	}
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

// A style is the parameter of the ANSI escape that selects it.
type style string

const (
	bold   style = "1"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
	cyan   style = "36"
)

// A palette adds styles to text if it is true.
type palette bool

// paletteFor has colour only for a terminal, and follows https://no-color.org.
func paletteFor(w io.Writer) palette {
	return palette(isTerminal(w) && os.Getenv("NO_COLOR") == "")
}

func (p palette) paint(s style, text string) string {
	if !p || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// isTerminal reports whether w is a terminal that understands escapes.
func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok || os.Getenv("TERM") == "dumb" {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

// printable escapes whatever a terminal would not show as it is, line breaks too.
func printable(text string) string {
	var b strings.Builder
	for _, r := range text {
		if strconv.IsGraphic(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return b.String()
}

// printableLines is printable for a text whose line breaks are meant.
func printableLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = printable(line)
	}
	return strings.Join(lines, "\n")
}

// clip shortens text to at most n characters. The result does not keep a longer
// text in memory.
func clip(text string, n int) string {
	short := fmt.Sprintf("%.*s", n, text)
	if len(short) < len(text) {
		return short + "…"
	}
	return short
}
