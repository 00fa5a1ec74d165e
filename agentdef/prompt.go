package agentdef

import (
	"fmt"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/internal/diag"
)

// A Prompt has exactly one of Text and Messages.
type Prompt struct {
	Name     string    `yaml:"name" jsonschema_description:"The name by which a chat model setup refers to the prompt."`
	Text     string    `yaml:"text,omitempty" jsonschema_description:"A template with placeholders such as {name}. Give this or messages."`
	Messages []Message `yaml:"messages,omitempty" jsonschema_description:"A template of several messages. Give this or text."`
}

// A Message is one part of a message prompt.
type Message struct {
	Role    Role   `yaml:"role,omitempty" validate:"oneof=system user assistant tool" jsonschema_description:"Who speaks; user by default."`
	Content string `yaml:"content" jsonschema_description:"A template with placeholders such as {name}."`
}

// A Role says who speaks a message.
type Role string

// The roles. RoleUser is the default.
const (
	RoleSystem    Role = "system"
	RoleUser      Role = "user"
	RoleAssistant Role = "assistant"
	RoleTool      Role = "tool"
)

// Check implements [decode.Checker]: exactly one of Text and Messages is not empty.
func (p Prompt) Check() []decode.Problem {
	switch hasText, hasMessages := p.Text != "", len(p.Messages) > 0; {
	case hasText && hasMessages:
		return []decode.Problem{{
			Path:    "messages",
			Message: fmt.Sprintf("the prompt %s has both text and messages", diag.Quote(p.Name)),
			Hint:    "keep one of them",
		}}
	case !hasText && !hasMessages:
		return []decode.Problem{{
			Message: fmt.Sprintf("the prompt %s has neither text nor messages", diag.Quote(p.Name)),
			Hint:    "give one of them; an empty one does not count",
		}}
	}
	return nil
}
