package native

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// llama has JSON within the tag that Qwen uses, and often misplaces the tag's brackets.
//
//	<function=ping>{"n":2}</function>
//	<function=ping({"n":2})></function>
var llama = family{
	Vocabulary: marker.Vocabulary{
		Opens:   []string{pythonTag},
		Bounds:  []string{"<|end_of_text|>", "<|eot_id|>"},
		Turns:   []string{"<|start_header_id|>user", "<|start_header_id|>ipython"},
		Replies: []string{"<|start_header_id|>assistant"},
	},
	starts: "<",
	body:   functionThenJSON,
}

// pythonTag is the token before any other call.
const pythonTag = "<|python_tag|>"

// withoutMethod returns a name without the method by which Llama calls its built-in tools.
func withoutMethod(opener, name string) string {
	if opener != pythonTag {
		return name
	}
	return strings.TrimSuffix(name, ".call")
}

func functionThenJSON(c *cursor) bool {
	if !c.take("<function=") {
		return false
	}
	name := c.name()
	var arguments *tree.Node
	switch c.skip(lex.Spaces + ">"); {
	case name != nil && c.at("("):
		arguments = c.parenthesized(name)
	case name != nil && c.atJSON():
		arguments = c.json()
	default:
		return false
	}
	end := c.pos
	if c.skip(lex.Spaces + ">"); c.failed() || !c.takeAny("</function>", "<function>") {
		if !c.atEndOfCalls() && c.rest() != "" {
			c.expected("</function>")
		}
		c.pos = end
		c.repair(diag.MissingCloser, name.Span)
	}
	c.add(name, arguments)
	return true
}
