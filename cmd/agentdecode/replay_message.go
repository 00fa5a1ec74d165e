package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// A message is the text and the calls of a model's turn, as a provider's API gave it.
type message struct {
	text  strings.Builder
	calls []nativeCall
	known bool // whether anything in it had a provider's form
}

// A nativeCall is a call in the form that toolcall documents.
type nativeCall struct {
	Name      string          `json:"fname"`
	Arguments json.RawMessage `json:"arguments,omitempty"`
}

// A part is a message or a piece of one, in the words of any provider.
type part struct {
	Role    string  `json:"role"`
	Type    string  `json:"type"`
	Text    *string `json:"text"`
	Thought bool    `json:"thought"` // Gemini's mark of reasoning

	Content   json.RawMessage `json:"content"` // a string, null or parts
	Parts     []part          `json:"parts"`
	ToolCalls []toolUse       `json:"tool_calls"`

	toolUse              // a block of Anthropic, or an item of OpenAI Responses
	OpenAICall  *toolUse `json:"function_call"`
	GeminiCall  *toolUse `json:"functionCall"`
	BedrockCall *toolUse `json:"toolUse"`
}

// A toolUse is a call, with its arguments under one of three keys.
type toolUse struct {
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments"`
	Args      json.RawMessage `json:"args"`
	Input     json.RawMessage `json:"input"`
	Function  *toolUse        `json:"function"`
}

var errNoMessage = errors.New("is neither a string nor a message")

// addContent adds a string, a part or a list of parts, which lies within depth contents.
// An error continues the sentence "the field ...".
func (m *message) addContent(raw json.RawMessage, depth int) error {
	const deepest = 2 // a list of items, a message in it, and its blocks
	parts := make([]part, 1)
	var target any = &parts[0]
	switch raw[0] {
	case '"':
		target = &parts[0].Text
	case '[':
		target = &parts
	}
	if depth > deepest || json.Unmarshal(raw, target) != nil {
		return errNoMessage
	}
	return m.addParts(parts, depth)
}

func (m *message) addParts(parts []part, depth int) error {
	for _, p := range parts {
		switch {
		case p.Role != "" && p.Role != "assistant" && p.Role != "model":
			return fmt.Errorf("is a message with the role %q", clip(p.Role, maxKeptRunes))
		case p.Thought, p.Type == "reasoning", strings.HasSuffix(p.Type, "_result"): // not the model's answer
			continue
		case p.Text != nil:
			m.text.WriteString(*p.Text)
		case p.Content != nil:
			if err := m.addContent(p.Content, depth+1); err != nil {
				return err
			}
		}
		m.addCalls(p)
		m.known = m.known || p.Role != "" || p.Text != nil || len(m.calls) > 0
		if err := m.addParts(p.Parts, depth); err != nil {
			return err
		}
	}
	return nil
}

func (m *message) addCalls(p part) {
	if p.Type == "tool_use" || p.Type == "function_call" {
		m.addCall(p.toolUse)
	}
	for _, use := range []*toolUse{p.OpenAICall, p.GeminiCall, p.BedrockCall} {
		if use != nil {
			m.addCall(*use)
		}
	}
	for _, use := range p.ToolCalls {
		m.addCall(use)
	}
}

// addCall takes sound arguments out of the string that an API may wrap them in, so
// that only the model's own faults need a repair.
func (m *message) addCall(use toolUse) {
	if use.Function != nil {
		use = *use.Function
	}
	call := nativeCall{Name: use.Name}
	for _, arguments := range []json.RawMessage{use.Input, use.Args, use.Arguments} {
		var text string
		if json.Unmarshal(arguments, &text) == nil && json.Valid([]byte(text)) {
			arguments = json.RawMessage(text)
		}
		if arguments != nil {
			call.Arguments = arguments
		}
	}
	m.calls = append(m.calls, call)
}

// batch returns the calls as one reply.
func (m *message) batch() (string, error) {
	text, err := json.Marshal(map[string][]nativeCall{"tool_call": m.calls})
	return string(text), err
}
