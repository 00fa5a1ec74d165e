// Package schema makes JSON Schemas from Go types and reads those given at run
// time. A Schema gives the document itself, format instructions for a prompt,
// and the subset that a provider's structured output accepts.
package schema

import (
	"cmp"
	"fmt"
	"reflect"

	"github.com/agentdecode/agentdecode/internal/describe/contract"
	"github.com/agentdecode/agentdecode/internal/describe/export"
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

// Unchecked returns a sentence for each rule of its source that the schema
// lacks: a parsed keyword that cannot be enforced, or a validate rule that JSON
// Schema cannot express, which only decoding into the Go type enforces.
func (s *Schema) Unchecked() []string {
	if s.contract() == nil {
		return nil
	}
	return s.contract().Unchecked()
}
