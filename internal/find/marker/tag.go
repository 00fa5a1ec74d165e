package marker

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/lex"
)

// The names of the tags that any model may write.
var (
	reasoningTags = strings.Fields("think thinking thought thoughts reasoning reflection scratchpad analysis inner_monologue")
	envelopeTags  = strings.Fields(`tool_call tool_calls tool_use tool_code function_call function_calls function
		answer final_answer output response result json yaml`)
)

// A Tag is an opening or closing tag of XML.
type Tag struct {
	Name    string // in lower case, without a namespace prefix
	Rest    string // what follows the name, such as attributes
	Closing bool
	Length  int
}

// ScanTag finds the tag that text starts with.
func ScanTag(text string) (Tag, bool) {
	if !strings.HasPrefix(text, "<") {
		return Tag{}, false
	}
	body, _, closed := strings.Cut(lex.Near(text)[len("<"):], ">")
	if !closed || strings.ContainsAny(body, "<\n{[") {
		return Tag{}, false
	}
	tag := Tag{Length: len(body) + len("<>")}
	if after, closing := strings.CutPrefix(strings.TrimLeft(body, " "), "/"); closing {
		body, tag.Closing = after, true
	}
	local := cutNamespace(body)
	n := lex.NameLength(local)
	tag.Name, tag.Rest = strings.ToLower(local[:n]), local[n:]
	return tag, n > 0
}

// cutNamespace removes a word and a colon, or a word between bars of either width, from the
// start of a tag. A known name before a colon is no namespace: what follows is a suffix.
func cutNamespace(body string) string {
	isBar := func(r rune) bool { return r == '|' || r == '｜' }
	if lex.HasAnyPrefix(body, "|", "｜") {
		word := strings.TrimLeftFunc(body, isBar)
		if end := strings.IndexFunc(word, isBar); end >= 0 {
			return strings.TrimLeftFunc(word[end:], func(r rune) bool { return isBar(r) || r == ' ' })
		}
		return ""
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
