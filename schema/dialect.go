package schema

import (
	"encoding/json"
	"fmt"

	"github.com/agentdecode/agentdecode/internal/describe/dialect"
)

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
