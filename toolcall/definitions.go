package toolcall

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/agentdecode/agentdecode/internal/describe/dialect"
	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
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

// providers has each provider's dialect, and its key for the schema of a tool.
var providers = map[Provider]struct {
	dialect   schema.Dialect
	schemaKey string
}{
	OpenAI:          {schema.OpenAI, "parameters"},
	OpenAIResponses: {schema.OpenAI, "parameters"},
	Anthropic:       {schema.Anthropic, "input_schema"},
	Gemini:          {schema.Gemini, "parametersJsonSchema"},
	Ollama:          {schema.Ollama, "parameters"},
	LlamaCpp:        {schema.LlamaCpp, "parameters"},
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
	functions := make([]*tree.Node, len(c.tools))
	for i, parameters := range target.Tools(docs) {
		tool := c.tools[i]
		functions[i] = tool.described("name", tool.portable, schemadoc.Entry(provider.schemaKey, parameters.Schema))
		if parameters.Strict || p == OpenAIResponses { // which wants it even when false
			schemadoc.Set(functions[i], "strict", schemadoc.Bool(parameters.Strict))
		}
		if parameters.Err != nil {
			fallbacks = append(fallbacks, Fallback{Tool: tool.label, Reason: parameters.Err.Error()})
		}
	}
	return c.listFor(p, functions).AppendJSON(nil), fallbacks, nil
}

func unknownProvider(p Provider) error {
	var known []string
	for _, name := range Providers() {
		known = append(known, string(name))
	}
	return fmt.Errorf("toolcall: there is no provider %s: %s", diag.Quote(string(p)), diag.Suggest(string(p), known))
}

// listFor returns the provider's list of the functions, one for each tool.
func (c *Catalog) listFor(p Provider, functions []*tree.Node) *tree.Node {
	switch {
	case p == Anthropic, len(functions) == 0:
		return schemadoc.List(functions...)
	case p == Gemini:
		return schemadoc.List(schemadoc.With("functionDeclarations", schemadoc.List(functions...)))
	case p == OpenAIResponses:
		return c.byNamespace(functions)
	}
	list := schemadoc.List()
	for _, function := range functions {
		list.Kids = append(list.Kids, schemadoc.OfType("function", schemadoc.Entry("function", function)))
	}
	return list
}

// byNamespace returns the list of OpenAI's Responses API, in which each namespace has its own.
func (c *Catalog) byNamespace(functions []*tree.Node) *tree.Node {
	lists := map[string]*tree.Node{"": schemadoc.List()}
	for i, tool := range c.tools {
		in := tool.namespace.name
		if lists[in] == nil {
			group := tool.namespace.listed()
			lists[""].Kids, lists[in] = append(lists[""].Kids, group), group.Get("tools")
		}
		if in != "" && isPortable(tool.name) {
			schemadoc.Set(functions[i], "name", schemadoc.Text(tool.name)) // the namespace tells it from its namesakes
		}
		lists[in].Kids = append(lists[in].Kids, schemadoc.OfType("function", functions[i].Kids...))
	}
	return lists[""]
}

// described returns a mapping of a name, the tool's description if it has one, and more entries.
func (t Tool) described(nameKey, name string, more ...*tree.Node) *tree.Node {
	head := schemadoc.With(nameKey, schemadoc.Text(name))
	if t.description != "" {
		schemadoc.Set(head, "description", schemadoc.Text(t.description))
	}
	return schemadoc.Map(append(head.Kids, more...)...)
}

// listed returns the namespace as OpenAI's Responses API lists it.
func (n namespace) listed(tools ...*tree.Node) *tree.Node {
	return schemadoc.OfType("namespace",
		textEntry("name", n.name), textEntry("description", n.description), schemadoc.Entry("tools", schemadoc.List(tools...)))
}
