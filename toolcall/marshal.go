package toolcall

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/agentdecode/agentdecode/schema"
)

// A storedTool is a tool as MCP lists it.
type storedTool struct {
	Name        string         `json:"name"`
	Description string         `json:"description,omitempty"`
	InputSchema *schema.Schema `json:"inputSchema"`
}

// A group is a namespace as OpenAI's Responses API lists it.
type group[T any] struct {
	Type        string `json:"type"`
	Name        string `json:"name"`
	Description string `json:"description"`
	Tools       []T    `json:"tools"`
}

func newGroup[T any](in namespace, tools ...T) *group[T] {
	return &group[T]{Type: "namespace", Name: in.name, Description: in.description, Tools: tools}
}

// MarshalJSON writes the tool's name, description and schema, for [ParseCatalog]. A Go
// function, and rules that its schema cannot express, are not part of that.
func (t Tool) MarshalJSON() ([]byte, error) {
	if t.schema == nil || t.err != nil {
		return nil, errors.Join(errors.New("toolcall: the tool is not usable"), t.err)
	}
	stored := storedTool{Name: t.name, Description: t.description, InputSchema: t.schema}
	if t.namespace.name != "" {
		return json.Marshal(newGroup(t.namespace, stored))
	}
	return json.Marshal(stored)
}

// UnmarshalJSON is [ParseCatalog] for exactly one tool.
func (t *Tool) UnmarshalJSON(data []byte) error {
	catalog, err := ParseCatalog(data)
	if err != nil {
		return err
	}
	if len(catalog.tools) != 1 {
		return fmt.Errorf("toolcall: expected one tool, found %d", len(catalog.tools))
	}
	*t = catalog.tools[0]
	return nil
}

// MarshalJSON writes the list of the tools, each as [Tool.MarshalJSON] does. Such a list
// has no place for which of them [Catalog.ForGoal] made mandatory.
func (c Catalog) MarshalJSON() ([]byte, error) { return json.Marshal(append([]Tool{}, c.tools...)) }

// UnmarshalJSON is [ParseCatalog], for a list inside a larger document. It must be
// called before c is in use. As usual in encoding/json, null leaves c as it is.
func (c *Catalog) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	parsed, err := ParseCatalog(data)
	if err == nil {
		*c = *parsed
	}
	return err
}
