package schema

import (
	"fmt"
	"strings"

	"github.com/agentdecode/agentdecode/internal/describe/prompt"
	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/opaque"
)

// Prompt returns format instructions for a small model: the fields with their
// descriptions and rules, the subset of YAML to write, and an example that
// decodes in strict mode. If no such example can be made up, there is none.
func (s *Schema) Prompt() string {
	if s.contract() == nil {
		return ""
	}
	doc := s.contract().Doc()
	root, fields := prompt.Outline(doc, "")
	description := prompt.Line(schemadoc.TextOf(doc.Get("description")))
	var b strings.Builder
	b.WriteString(strings.TrimSpace("Reply in YAML. The reply is "+root+". "+description) + "\n")
	if fields != "" {
		b.WriteString("\nFields:\n" + fields)
	}
	b.WriteString("\n" + prompt.Style)
	for example := range prompt.Examples(doc) {
		if text := prompt.YAML(example); prompt.Verify(text, s.contract()) == nil {
			b.WriteString("\nExample:\n" + text)
			break
		}
	}
	return b.String()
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
	if problem := prompt.Verify(prompt.YAML(example), s.contract()); problem != nil {
		return nil, fmt.Errorf("schema: example: %s", strings.TrimPrefix(problem.Path.String()+": "+problem.Message, ": "))
	}
	return opaque.New[Schema](s.contract().WithExample(example)), nil
}
