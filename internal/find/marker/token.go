package marker

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/lex"
)

// maxTokenBytes bounds a chat token.
const maxTokenBytes = 48

// TokenLength returns the length of the chat token that text starts with, or 0.
func (s *Set) TokenLength(text string) int {
	if m := s.find(text, token); m.text != "" || !lex.HasAnyPrefix(text, "<|", "<｜") {
		return len(m.text)
	}
	text = text[:min(len(text), maxTokenBytes)]
	end := strings.IndexAny(text, "> \n\"")
	if _, isTag := ScanTag(text); isTag || end <= len("<|") || text[end] != '>' {
		return 0
	}
	return end + 1
}

// RoleLength returns the length of the role word that text starts with, or 0 if there
// is none or it is a key.
func (s *Set) RoleLength(text string) int {
	n := lex.NameLength(text)
	if !slices.Contains(s.roles, text[:n]) || strings.HasPrefix(text[n:], ":") {
		return 0
	}
	return n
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
