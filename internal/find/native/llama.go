package native

import (
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/lex"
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

// pythonTag is the token before any other call. After it, a built-in tool is called as ping.call(n=2).
const pythonTag = "<|python_tag|>"

func functionThenJSON(c *cursor) bool {
	name := c.nameBetween("<function=", "")
	if name == nil {
		return false
	}
	c.skip(lex.Spaces + ">")
	arguments := c.bracketed(name)
	if arguments == nil {
		return false
	}
	end := c.pos
	if c.skip(lex.Spaces + ">"); c.failed() || !c.take("</function>", "<function>") {
		if !c.atEndOfCalls() && c.rest() != "" {
			c.expected("</function>")
		}
		c.pos = end
		c.repair(diag.MissingCloser, name.Span)
	}
	c.add(name, arguments)
	return true
}
