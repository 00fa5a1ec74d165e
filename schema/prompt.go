package schema

import (
	"fmt"
	"strings"

	"github.com/agentdecode/agentdecode/internal/describe/prompt"
	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/opaque"
)

// Prompt returns format instructions for a small model: the keys with their
// descriptions and rules, the subset of YAML to write, and an example that
// decodes in strict mode. If no such example can be made up, there is none.
func (s *Schema) Prompt() string { return s.prompt(prompt.YAML) }

// JSONPrompt is [Schema.Prompt] for a reply in JSON.
func (s *Schema) JSONPrompt() string { return s.prompt(prompt.JSON) }

func (s *Schema) prompt(n prompt.Notation) string {
	if s.contract() == nil {
		return ""
	}
	return n.Instructions(s.contract())
}

// WithExample returns the schema with an example, in YAML or JSON, for
// [Schema.Prompt] to show. It fails unless the example decodes in strict mode.
func (s *Schema) WithExample(reply string) (*Schema, error) {
	if s.contract() == nil {
		return nil, errZero
	}
	example, _, problem := schemadoc.Read(reply)
	if problem != nil {
		return nil, fmt.Errorf("schema: example: %w", problem.In(reply))
	}
	if problem := prompt.Verify(prompt.YAML.Write(example), s.contract()); problem != nil {
		return nil, fmt.Errorf("schema: example: %s", strings.TrimPrefix(problem.Path.String()+": "+problem.Message, ": "))
	}
	return opaque.New[Schema](s.contract().WithExample(example)), nil
}
