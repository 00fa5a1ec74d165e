package native

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// kimi is the syntax of Kimi K2. The name stands within the call's id, so the JSON
// after it is only the arguments.
//
//	<|tool_call_begin|>functions.ping:0<|tool_call_argument_begin|>{"n":2}<|tool_call_end|>
var kimi = family{
	Vocabulary: marker.Vocabulary{
		Opens:     []string{"<|tool_calls_section_begin|>", "<|tool_call_begin|>"},
		Inner:     []string{kimiArguments},
		Reasoning: []marker.Pair{{Open: "◁think▷", Close: "◁/think▷"}},
		Batches:   []marker.Pair{{Open: "<|tool_calls_section_begin|>", Close: "<|tool_calls_section_end|>"}},
	},
	starts: "f",
	body:   idThenJSON,
}

const kimiArguments = "<|tool_call_argument_begin|>"

func idThenJSON(c *cursor) bool {
	if !c.take("functions.") && c.spot.Opener != "<|tool_call_begin|>" {
		return false
	}
	name := c.nameBetween("", ":")
	if name == nil || lex.CountDigits(c.rest()) == 0 {
		return false
	}
	c.skip("0123456789")
	id := c.textNode(c.spot.Start, c.pos, tree.Exact)
	if c.skipSpace(); !c.take(kimiArguments) && !c.at("{") && !c.announced() {
		return false
	}
	c.add(name, c.dueArguments(name))
	c.identify(id)
	return true
}

// kimiK3 builds its tags from three tokens. A value is text, unless it has another type.
//
//	<|open|>call tool="ping"<|sep|><|open|>argument key="n" type="number"<|sep|>2<|close|>argument<|sep|><|close|>call<|sep|>
var kimiK3 = family{
	Vocabulary: marker.Vocabulary{
		Opens:     []string{"<|open|>tools<|sep|>"},
		Inner:     []string{"<|open|>argument", "<|close|>argument"},
		Tokens:    []string{"<|close|>tools<|sep|>", "<|open|>response<|sep|>", "<|close|>response<|sep|>", "<|close|>message<|sep|>"},
		Reasoning: []marker.Pair{{Open: "<|open|>think<|sep|>", Close: "<|close|>think<|sep|>"}},
		Batches:   []marker.Pair{{Open: "<|open|>tools<|sep|>", Close: "<|close|>tools<|sep|>"}},
		Heads:     []string{"<|open|>"},
	},
	starts: "<",
	body:   (&elements{call: []string{"call"}, argument: []string{"argument"}, scan: scanKimiTag, literal: true}).read,
}

func scanKimiTag(text string) tag {
	const end = "<|sep|>"
	if !lex.HasAnyPrefix(text, "<|open|>", "<|close|>") {
		return tag{}
	}
	start := strings.IndexByte(text, '>') + 1
	body, _, _ := strings.Cut(text[start:], "<")
	if body == "" || !strings.HasPrefix(text[start+len(body):], end) {
		return tag{}
	}
	name := lex.FirstWord(body)
	t := marker.Tag{Name: name, Rest: body[len(name):], Closing: text[:start] == "<|close|>", Length: start + len(body) + len(end)}
	return tag{Tag: t, written: name, restAt: start + len(name)}
}
