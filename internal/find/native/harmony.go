package native

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// harmony is the syntax of gpt-oss, with or without its tokens:
//
//	commentary to=functions.ping <|constrain|>json<|message|>{"n":2}
//	to=functions.ping json{"n":2}
var harmony = family{
	Vocabulary: marker.Vocabulary{
		Inner:   []string{"to=functions."},
		Turns:   []string{"<|start|>user", "<|start|>system", "<|start|>developer"},
		Roles:   []string{"final", "commentary", "json"},
		Spelled: []marker.Pair{{Open: "analysis", Close: "assistantcommentary"}, {Open: "analysis", Close: "assistantfinal"}},
		Asides:  []marker.Pair{{Open: "<|channel|>analysis", Close: "<|end|>"}},
		Heads:   []string{"<|start|>", "<|channel|>"},
	},
	starts: "ct",
	body:   recipientThenJSON,
}

func recipientThenJSON(c *cursor) bool {
	c.take("commentary ")
	if !c.take("to=") {
		return false
	}
	function := c.take("functions.")
	name := c.name()
	switch {
	case !function && (!isTool(name) || !strings.HasPrefix(lex.TrimLeadingBlanks(c.rest()), "<|")):
		return false
	case name == nil:
		c.expected("the name of a tool")
		return true
	}
	if c.at("{") && !c.listed(name.Text) {
		name.Text = withoutFormat(name.Text)
	}
	c.skipTokens("commentary", "json", "code")
	c.add(name, c.dueArguments(name))
	return true
}

// withoutFormat removes the word json, which sticks to a name where the tokens have vanished.
// In parse_json it is a part of the name.
func withoutFormat(name string) string {
	if short := strings.TrimSuffix(name, "json"); short != "" && !lex.EndsWithAny(short, "_-.") {
		return short
	}
	return name
}

// isTool reports whether a message has a recipient, and that is no speaker.
func isTool(recipient *tree.Node) bool {
	return recipient != nil && !slices.Contains([]string{"user", "self", "assistant"}, recipient.Text)
}

// DefaultNamespace is where GPT models, and providers after them, put every tool that has no other.
const DefaultNamespace = "functions"

// BareName returns the name of a tool without that namespace, or a token that stuck to it.
func BareName(written string) string {
	name, _, _ := strings.Cut(written, "<|")
	return strings.TrimPrefix(strings.TrimSpace(name), DefaultNamespace+".")
}
