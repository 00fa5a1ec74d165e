package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxIndented is how many levels of JSON are laid out. Deeper ones stay on one line,
// so that output grows in step with the value, however deep that is.
const maxIndented = 16

// writeJSON writes v as indented JSON that is safe to show on a terminal.
func writeJSON(w io.Writer, v any) error {
	encoder := json.NewEncoder(indenter{w})
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}

// An indenter lays out compact JSON on its way to a writer, without holding the result.
type indenter struct{ w io.Writer }

// Write takes one whole value, which is how a json.Encoder writes.
func (in indenter) Write(compact []byte) (int, error) {
	out := bufio.NewWriter(in.w) // its Flush returns the first error
	margin := "\n" + strings.Repeat("  ", maxIndented)
	breakLine := func(depth int) { _, _ = out.WriteString(margin[:1+2*depth]) }
	depth, opened := 0, false // opened: the last byte opened a list or a mapping
	for i := 0; i < len(compact); i++ {
		c := compact[i]
		closes := c == ']' || c == '}'
		switch {
		case depth > maxIndented, opened == closes: // no break within [] either
		case closes:
			breakLine(depth - 1)
		default:
			breakLine(depth)
		}
		if c == '"' {
			i += writeString(out, compact[i:]) - 1
		} else {
			_ = out.WriteByte(c)
		}
		switch opened = c == '[' || c == '{'; {
		case opened:
			depth++
		case closes:
			depth--
		case c == ',' && depth <= maxIndented:
			breakLine(depth)
		case c == ':' && depth <= maxIndented:
			_ = out.WriteByte(' ')
		}
	}
	return len(compact), out.Flush()
}

// writeString writes the JSON string that text starts with, and returns its length.
// It escapes what a terminal would act on, which leaves the value the same.
func writeString(out *bufio.Writer, text []byte) int {
	written, i := 0, 1
	for text[i] != '"' {
		r, size := utf8.DecodeRune(text[i:])
		switch {
		case r == '\\':
			size++
		case actsOnTerminal(r):
			_, _ = out.Write(text[written:i])
			fmt.Fprintf(out, `\u%04x`, r)
			written = i + size
		}
		i += size
	}
	_, _ = out.Write(text[written : i+1])
	return i + 1
}

// actsOnTerminal reports whether r is a control character, or reorders the text around it.
func actsOnTerminal(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r)
}
