// Package schema makes JSON Schemas from Go types and reads those given at run
// time. A Schema gives the document itself, format instructions for a prompt,
// and the subset that a provider's structured output accepts.
package schema

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"github.com/agentdecode/agentdecode/internal/describe/contract"
	"github.com/agentdecode/agentdecode/internal/describe/dialect"
	"github.com/agentdecode/agentdecode/internal/describe/export"
	"github.com/agentdecode/agentdecode/internal/describe/prompt"
	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/fit/gotype"
	"github.com/agentdecode/agentdecode/internal/opaque"
)

// A Schema is a compiled JSON Schema. It is immutable and safe for concurrent
// use. Make one with [For] or [Parse]; the zero Schema gives an error wherever one can be given.
type Schema struct{ held }

type held = opaque.Box[*contract.Contract]

var errZero = fmt.Errorf("schema: %w", contract.ErrZero)

// For returns the schema of the replies that decode into a T. It has all that the
// type declares, as decoding enforces it. It fails as decoding would: for a type
// that no reply can fill, and for a bad struct tag.
func For[T any]() (*Schema, error) {
	t := reflect.TypeFor[T]()
	s, err := gotype.Of(t)
	if err != nil {
		return nil, fmt.Errorf("schema: %w", err)
	}
	return schemaOf(export.Contract(t, s))
}

// Parse compiles a JSON Schema written in JSON or YAML. It takes drafts 4 to
// 2020-12 and the loose schemas of real tools; see [Schema.Unchecked]. A $ref
// that points outside the document is an error and is never loaded.
func Parse(data []byte) (*Schema, error) {
	doc, _, problem := schemadoc.Read(string(data))
	if problem != nil {
		return nil, fmt.Errorf("schema: %w", problem.In(string(data)))
	}
	return schemaOf(contract.Compile(doc, contract.Options{}))
}

func schemaOf(c *contract.Contract, err error) (*Schema, error) {
	if err != nil {
		return nil, fmt.Errorf("schema: %w", err)
	}
	return opaque.New[Schema](c), nil
}

// contract returns nil for a nil or zero Schema.
func (s *Schema) contract() *contract.Contract { return opaque.Open(cmp.Or(s, &Schema{}).held) }

// MarshalJSON writes the schema in draft 2020-12, with just the keywords that
// decoding enforces.
func (s Schema) MarshalJSON() ([]byte, error) {
	if s.contract() == nil {
		return nil, errZero
	}
	return s.contract().Doc().AppendJSON(nil), nil
}

// MarshalYAML has yaml.v3 write the same document as [Schema.MarshalJSON], for [Parse].
// It fails for other YAML libraries.
func (s Schema) MarshalYAML() (any, error) {
	if s.contract() == nil {
		return nil, errZero
	}
	return syntax.MarshalYAML(s.contract().Doc())
}

// UnmarshalJSON is [Parse], for a schema inside a larger document. It must be
// called before s is in use.
func (s *Schema) UnmarshalJSON(data []byte) error {
	parsed, err := Parse(data)
	if err == nil {
		*s = *parsed
	}
	return err
}

// UnmarshalYAML is [Schema.UnmarshalJSON] for gopkg.in/yaml.v3. It fails for other
// libraries, and for an alias whose anchor lies outside the schema.
func (s *Schema) UnmarshalYAML(unmarshal func(any) error) error {
	node, err := syntax.YAMLNode(unmarshal)
	if err != nil {
		return err
	}
	doc, err := gotype.Tree(node)
	if err != nil {
		return fmt.Errorf("schema: %w", err)
	}
	return s.UnmarshalJSON(doc.AppendJSON(nil))
}

// Unchecked returns a sentence for each rule of its source that the schema
// lacks: a parsed keyword that cannot be enforced, or a validate rule that JSON
// Schema cannot express, which only decoding into the Go type enforces.
func (s *Schema) Unchecked() []string {
	if s.contract() == nil {
		return nil
	}
	sentences := s.contract().Omitted()
	for _, keyword := range s.contract().Unchecked() {
		sentences = append(sentences, keyword.String())
	}
	return sentences
}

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

// A Dialect is the subset of JSON Schema that a provider's structured output accepts.
type Dialect string

// The dialects.
const (
	OpenAI    Dialect = "openai"    // strict structured outputs and functions
	Anthropic Dialect = "anthropic" // structured outputs and strict tools
	Gemini    Dialect = "gemini"    // responseJsonSchema
	LlamaCpp  Dialect = "llamacpp"  // json_schema
	Ollama    Dialect = "ollama"    // format, which it hands to llama.cpp
)

// In returns the schema in a dialect, to send to that provider, and a sentence
// for each constraint that is left to the decoder. Decode the reply as usual:
// in the OpenAI dialect an absent key comes as null, which is a repair.
//
// It fails for what the dialect cannot express, naming the place, and for a
// schema that passes one of the provider's limits.
func (s *Schema) In(d Dialect) (doc json.RawMessage, left []string, err error) {
	if s.contract() == nil {
		return nil, nil, errZero
	}
	target, err := dialect.Named(string(d))
	if err != nil {
		return nil, nil, fmt.Errorf("schema: %w", err)
	}
	reshaped, left, err := target.Reshape(s.contract().Doc())
	if err != nil {
		return nil, nil, fmt.Errorf("schema: %s: %w", d, err)
	}
	return reshaped.AppendJSON(nil), append(left, s.contract().Omitted()...), nil
}
