// Package marker recognises what models write around their data: fences, tags and tokens.
package marker

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/lex"
)

const (
	maxTokenBytes = 48  // of a chat token
	maxTagBytes   = 256 // of a tag with its attributes
)

var (
	invisible        = []string{diag.BOM, "\u200b"}          // count as tokens
	apostropheFences = []string{"'''", "'''yaml", "'''json"} // as whole lines
	reasoningTags    = strings.Fields("think thinking thought thoughts reasoning reflection scratchpad analysis inner_monologue")
	envelopeTags     = strings.Fields(`tool_call tool_calls tool_use tool_code function_call function_calls function
		answer final_answer output response result json yaml`)
)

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

// TrimTokens removes the chat tokens at the end of a line. It
// leaves one that is a word of the text: it is a whole value, or stands apart
// within a finished line, or ends the HTML element <s>.
func (s *Set) TrimTokens(line string) string {
	struck := strings.Contains(line, "<s>")
	for {
		trimmed := strings.TrimRight(line, " \t\r\n")
		tail := max(0, len(trimmed)-maxTokenBytes)
		i := strings.LastIndexAny(trimmed[tail:], "<[")
		if i < 0 || s.TokenLength(trimmed[tail+i:]) != len(trimmed)-tail-i {
			return line
		}
		before := trimmed[:tail+i]
		wholeValue := strings.HasSuffix(before, ": ") || strings.HasSuffix(before, "- ")
		apart := lex.TrimBlanks(before) != before && strings.Contains(line[len(trimmed):], "\n")
		if wholeValue || apart || struck && strings.HasSuffix(trimmed, "</s>") {
			return line
		}
		line = before
	}
}

// A Tag is an opening or closing tag of XML.
type Tag struct {
	Name    string // in lower case, without a namespace prefix
	Rest    string // what follows the name, such as attributes
	Closing bool
	Length  int
}

// ScanTag finds the tag that text starts with.
func ScanTag(text string) (Tag, bool) {
	body, ok := strings.CutPrefix(text[:min(len(text), maxTagBytes)], "<")
	end := strings.IndexAny(body, "<>\n{[")
	if !ok || end < 0 || body[end] != '>' {
		return Tag{}, false
	}
	tag := Tag{Length: end + len("<>")}
	body = body[:end]
	if after, closing := strings.CutPrefix(strings.TrimLeft(body, " "), "/"); closing {
		body, tag.Closing = after, true
	}
	local := cutNamespace(body)
	n := lex.NameLength(local)
	tag.Name, tag.Rest = strings.ToLower(local[:n]), local[n:]
	return tag, n > 0
}

// cutNamespace removes a word and a colon, or a word between full-width bars, from the
// start of a tag. A known name before a colon is no namespace: what follows is a suffix.
func cutNamespace(body string) string {
	const bar = "｜"
	if strings.HasPrefix(body, bar) {
		_, rest, _ := strings.Cut(strings.TrimLeft(body, bar), bar)
		return strings.TrimLeft(rest, bar+" ")
	}
	first := Tag{Name: body[:lex.NameLength(body)]}
	rest, colon := strings.CutPrefix(body[len(first.Name):], ":")
	if !colon || first.Name == "" || lex.NameLength(rest) == 0 || first.IsEnvelope() || first.IsReasoning() {
		return body
	}
	return rest
}

// IsReasoning reports whether the tag holds a model's thinking.
func (t Tag) IsReasoning() bool { return slices.Contains(reasoningTags, t.Name) }

// IsEnvelope reports whether the tag is one that models put around an answer.
func (t Tag) IsEnvelope() bool { return slices.Contains(envelopeTags, t.Name) }
