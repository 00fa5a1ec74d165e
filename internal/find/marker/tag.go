package marker

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/lex"
)

// maxTagBytes bounds a tag with its attributes.
const maxTagBytes = 256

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
	body, ok := strings.CutPrefix(text[:min(len(text), maxTagBytes)], "<")
	end := -1
	if ok {
		end = strings.IndexByte(body, '>')
	}
	if end < 0 || strings.ContainsAny(body[:end], "<\n{[") {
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

// cutNamespace removes a word and a colon, or a word between bars of either width, from the
// start of a tag. A known name before a colon is no namespace: what follows is a suffix.
func cutNamespace(body string) string {
	const bars = "｜|"
	if word := strings.TrimLeft(body, bars); word != body {
		end := strings.IndexAny(word, bars)
		if end < 0 {
			return ""
		}
		return strings.TrimLeft(word[end:], bars+" ")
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
