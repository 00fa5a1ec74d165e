package native

import (
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
)

// inkling has a message for each call, and names the tool both in its head and in the JSON.
//
//	<|message_model|>ping<|content_invoke_tool_json|>{"name":"ping","args":{"n":2}}<|end_message|>
var inkling = family{
	Vocabulary: marker.Vocabulary{
		Opens:  []string{inklingJSON},
		Turns:  []string{"<|message_user|>"},
		Asides: []marker.Pair{{Open: "<|content_thinking|>", Close: "<|end_message|>"}},
		Heads:  []string{inklingMessage},
	},
	starts: "<",
	body:   headThenCall,
}

const (
	inklingMessage = "<|message_model|>"
	inklingJSON    = "<|content_invoke_tool_json|>"
)

func headThenCall(c *cursor) bool {
	name := c.nameBetween(inklingMessage, inklingJSON)
	if name == nil {
		return false
	}
	call := c.dueArguments(name)
	arguments := argumentsIn(call, name)
	if call != nil && arguments == call {
		c.refuse(diag.Problemf(diag.TwoAnswers, call.Span, "this is not a call of the tool").Beside(name.Span).
			WithHint("give the name of the tool, and its arguments under args"))
	}
	c.add(name, arguments)
	return true
}
