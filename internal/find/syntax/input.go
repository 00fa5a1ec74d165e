package syntax

import (
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
)

// CheckText refuses input that is too long or is not text.
func CheckText(text string, limits Limits) *diag.Problem {
	switch {
	case len(text) > limits.Bytes:
		return diag.Problemf(diag.TooLong, diag.Span{}, "the text is longer than the limit of %d bytes", limits.Bytes)
	case strings.IndexByte(text, 0) >= 0 || !utf8.ValidString(text):
		at := firstNonText(text)
		span := diag.Span{Start: at, End: at + 1}
		return diag.Problemf(diag.NotText, span, "this is not UTF-8 text: it has the byte %#02x", text[at])
	}
	return nil
}

func firstNonText(text string) int {
	for i, r := range text {
		if r == 0 || r == utf8.RuneError && !strings.HasPrefix(text[i:], string(utf8.RuneError)) {
			return i
		}
	}
	return 0
}

// Unix turns each carriage return that ends a line by itself into a line feed.
// Every offset stays as it was.
func Unix(text string) string {
	if strings.IndexByte(text, '\r') < 0 || strings.Count(text, "\r") == strings.Count(text, "\r\n") {
		return text
	}
	return strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(text)
}
