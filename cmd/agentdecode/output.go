package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
)

// writeJSON writes v as indented JSON that is safe to show on a terminal.
func writeJSON(w io.Writer, v any) error {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(v); err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	for _, r := range text.String() {
		if actsOnTerminal(r) {
			fmt.Fprintf(out, `\u%04x`, r) // only a string can hold r, so the value is the same
		} else {
			_, _ = out.WriteRune(r) // Flush returns any error
		}
	}
	return out.Flush()
}

// actsOnTerminal reports whether r is a control character other than a line feed, or
// reorders the text around it.
func actsOnTerminal(r rune) bool {
	return r != '\n' && unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r)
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
	count := 0
	for i := range text {
		if count++; count > n {
			return text[:i] + "…"
		}
	}
	return strings.Clone(text)
}
