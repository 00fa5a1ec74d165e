package marker

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/lex"
)

// apostropheFences count as fences when they are whole lines.
var apostropheFences = []string{"'''", "'''yaml", "'''json"}

// A Fence is the line that opens or closes a Markdown code block.
type Fence struct {
	Marker string // three or more backticks or tildes
	Label  string // such as yaml; it may be empty
	Length int    // of marker and label together
}

// ScanFence finds the fence that text starts with.
func ScanFence(text string) (Fence, bool) {
	if !startsFence(text) {
		return Fence{}, false
	}
	rest := strings.TrimLeft(text, text[:1])
	fence := Fence{Marker: text[:len(text)-len(rest)], Length: len(text) - len(rest)}
	word := lex.TrimLeadingBlanks(rest)
	if n := lex.NameLength(word); n > 0 && !followsDataName(word[n:]) {
		fence.Label, fence.Length = strings.ToLower(word[:n]), len(text)-len(word)+n
	}
	return fence, true
}

func startsFence(text string) bool {
	if strings.HasPrefix(text, "'''") {
		return slices.Contains(apostropheFences, text)
	}
	return strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~")
}

// followsDataName reports whether rest shows the word before it to be a key or a
// function, and so no label.
func followsDataName(rest string) bool {
	return rest == ":" || lex.HasAnyPrefix(rest, ": ", ":\t", ":\u00a0", ":\n", "(")
}

// IsDocumentMarker reports whether a line starts with the --- or ... of YAML.
func IsDocumentMarker(text string) bool {
	const n = len("---")
	marker := strings.HasPrefix(text, "---") || strings.HasPrefix(text, "...")
	return marker && (len(text) == n || lex.IsBlank(text[n]))
}

// Unfence returns what stands within the fence if text is one closed code block, and
// otherwise text.
func Unfence(text string) string {
	block := strings.TrimSpace(text)
	fence, ok := ScanFence(block)
	if !ok {
		return text
	}
	if content, closed := strings.CutSuffix(block[fence.Length:], fence.Marker); closed {
		return content
	}
	return text
}
