package toolcall

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/agentdecode/agentdecode/internal/describe/dialect"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
	"github.com/agentdecode/agentdecode/schema"
)

// A Provider is an API that takes a list of tools.
type Provider string

// The providers.
const (
	OpenAI          Provider = "openai" // chat completions
	OpenAIResponses Provider = "openai-responses"
	Anthropic       Provider = "anthropic"
	Gemini          Provider = "gemini"
	Ollama          Provider = "ollama"
	LlamaCpp        Provider = "llamacpp"
)

// providers has each provider's dialect, and the way that it lists tools.
var providers = map[Provider]struct {
	dialect schema.Dialect
	list    func([]function) []any
}{
	OpenAI:          {schema.OpenAI, chatList},
	OpenAIResponses: {schema.OpenAI, responsesList},
	Anthropic:       {schema.Anthropic, anthropicList},
	Gemini:          {schema.Gemini, geminiList},
	Ollama:          {schema.Ollama, chatList},
	LlamaCpp:        {schema.LlamaCpp, chatList},
}

// Providers lists the providers, sorted.
func Providers() []Provider { return slices.Sorted(maps.Keys(providers)) }

// A Fallback is a tool that goes without its provider's strict mode. Its calls are
// checked like any others.
type Fallback struct {
	Tool   string // as in [Catalog.Names]
	Reason string
}

// Definitions returns the value of "tools" in a request to the provider. Each tool is
// strict if the provider has such a mode and can express it there; the others are
// fallbacks. A name that some provider would reject is respelt, and decoding knows it.
// It fails only for an unknown provider.
func (c *Catalog) Definitions(p Provider) (json.RawMessage, []Fallback, error) {
	provider, ok := providers[p]
	if !ok {
		return nil, nil, unknownProvider(p)
	}
	target, err := dialect.Named(string(provider.dialect))
	if err != nil {
		return nil, nil, fmt.Errorf("toolcall: %w", err)
	}
	docs := make([]*tree.Node, len(c.tools))
	for i, tool := range c.tools {
		docs[i] = tool.contract().Doc()
	}
	var fallbacks []Fallback
	functions := make([]function, len(c.tools))
	for i, parameters := range target.Tools(docs) {
		tool := c.tools[i]
		functions[i] = function{
			Name: tool.portable, Description: tool.description, tool: tool,
			Parameters: parameters.Schema.AppendJSON(nil), Strict: parameters.Strict,
		}
		if parameters.Err != nil {
			fallbacks = append(fallbacks, Fallback{Tool: tool.label, Reason: parameters.Err.Error()})
		}
	}
	list, err := json.Marshal(append([]any{}, provider.list(functions)...))
	return list, fallbacks, err
}

func unknownProvider(p Provider) error {
	var known []string
	for _, name := range Providers() {
		known = append(known, string(name))
	}
	return fmt.Errorf("toolcall: there is no provider %s: %s", diag.Quote(string(p)), diag.Suggest(string(p), known))
}

// A function is a tool in a request. Providers differ in the key for its schema.
type function struct {
	Name                 string          `json:"name"`
	Description          string          `json:"description,omitempty"`
	Parameters           json.RawMessage `json:"parameters,omitempty"`
	InputSchema          json.RawMessage `json:"input_schema,omitempty"`
	ParametersJSONSchema json.RawMessage `json:"parametersJsonSchema,omitempty"`
	Strict               bool            `json:"strict,omitempty"`

	tool Tool
}

func chatList(functions []function) (list []any) {
	type entry struct {
		Type     string   `json:"type"`
		Function function `json:"function"`
	}
	for _, f := range functions {
		list = append(list, entry{"function", f})
	}
	return list
}

func responsesList(functions []function) (list []any) {
	type entry struct {
		Type string `json:"type"`
		function
		Strict bool `json:"strict"` // this API wants it even when false
	}
	groups := map[string]*group[entry]{}
	for _, f := range functions {
		in := f.tool.namespace
		if in.name == "" {
			list = append(list, entry{"function", f, f.Strict})
			continue
		}
		if groups[in.name] == nil {
			groups[in.name] = newGroup[entry](in)
			list = append(list, groups[in.name])
		}
		if isPortable(f.tool.name) {
			f.Name = f.tool.name // the namespace tells it from its namesakes
		}
		groups[in.name].Tools = append(groups[in.name].Tools, entry{"function", f, f.Strict})
	}
	return list
}

func anthropicList(functions []function) (list []any) {
	for _, f := range functions {
		f.InputSchema, f.Parameters = f.Parameters, nil
		list = append(list, f)
	}
	return list
}

func geminiList(functions []function) []any {
	if len(functions) == 0 {
		return nil
	}
	for i := range functions {
		f := &functions[i]
		f.ParametersJSONSchema, f.Parameters = f.Parameters, nil
	}
	return []any{map[string][]function{"functionDeclarations": functions}}
}
