// Package agentdef loads Apache Flink Agents definition files into typed, checked
// values. It reads declarations and runs no Java or Python.
//
// People write these files, so they are read as strict YAML, with no repair. Load
// them in order into an [Environment]; a refusal is an [*Error] with every problem
// of the file. In loaded values the format's defaults are filled in.
package agentdef

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/decode"
)

// An Agent is one declared agent.
type Agent struct {
	Name        string `yaml:"name" jsonschema_description:"A name that no other agent of the environment has."`
	Description string `yaml:"description,omitempty" jsonschema_description:"A note for people. No model sees it."`
	// Actions holds the agent's own actions and the shared ones that it names.
	Actions   []Action `yaml:"actions,omitempty"`
	Resources `yaml:",inline"`
}

// Resources are the entries that an agent declares for itself, or that files share
// with every agent. Names are unique within each section.
type Resources struct {
	Prompts                   []Prompt     `yaml:"prompts,omitempty" jsonschema_description:"Prompt templates, each with text or messages."`
	Tools                     []Tool       `yaml:"tools,omitempty" jsonschema_description:"Functions that a model may call."`
	Skills                    []Skills     `yaml:"skills,omitempty" jsonschema_description:"Sets of skills, each with at least one source."`
	ChatModelConnections      []Descriptor `yaml:"chat_model_connections,omitempty" jsonschema_description:"Connections to chat model providers."`
	ChatModelSetups           []Descriptor `yaml:"chat_model_setups,omitempty" jsonschema_description:"Chat models, which name their connection, prompt, tools and subagents."`
	EmbeddingModelConnections []Descriptor `yaml:"embedding_model_connections,omitempty" jsonschema_description:"Connections to embedding model providers."`
	EmbeddingModelSetups      []Descriptor `yaml:"embedding_model_setups,omitempty" jsonschema_description:"Embedding models, which name their connection."`
	VectorStores              []Descriptor `yaml:"vector_stores,omitempty" jsonschema_description:"Vector stores."`
	MCPServers                []Descriptor `yaml:"mcp_servers,omitempty" jsonschema_description:"MCP servers, which supply tools and prompts."`
	Subagents                 []Subagent   `yaml:"subagents,omitempty"`
}

// A Language is that in which a class or function is written.
type Language string

// The languages. Python is the default.
const (
	Python Language = "python"
	Java   Language = "java"
)

// A Descriptor names a class and the arguments to make it with.
type Descriptor struct {
	Name     string   `yaml:"name" jsonschema_description:"The name by which other entries refer to this one."`
	Class    string   `yaml:"clazz" jsonschema_description:"A class name, or an alias such as ollama. Every other key goes to the class unchanged."`
	Language Language `yaml:"type,omitempty" validate:"oneof=python java" jsonschema_description:"The language of the class; python by default."`
	// Arguments holds every other key, unchanged.
	Arguments map[string]decode.Value `yaml:",inline"`
}

// A Subagent is something that an agent can hand work to. An internal one has
// Agent, and may have Description and InputSchema. An external one has External.
type Subagent struct {
	Name        string       `yaml:"name"`                                // what the parent calls it
	Agent       string       `yaml:"agent,omitempty" validate:"notblank"` // the name of the child
	Description string       `yaml:"description,omitempty"`               // for the parent's model
	InputSchema decode.Value `yaml:"input_schema,omitempty"`              // a mapping, or null
	External    *Descriptor  `yaml:"external,omitempty"`
}

// An Action is a function that runs when an event matches one of its triggers.
type Action struct {
	Name     string                  `yaml:"name" jsonschema_description:"A name that no other action of the agent has."`
	Function string                  `yaml:"function,omitempty" jsonschema_description:"The function to run, as owner:member."`
	Language Language                `yaml:"type,omitempty" validate:"oneof=python java" jsonschema_description:"The language of the function; python by default."`
	Triggers []string                `yaml:"trigger_conditions" validate:"min=1,dive,notblank" jsonschema_description:"Event types, aliases such as input, or expressions. Any one match fires the action."`
	Config   map[string]decode.Value `yaml:"config,omitempty" jsonschema_description:"Free settings for the function."`
}

// Conditions returns the Triggers with each alias, such as input, replaced by its
// event type, such as _input_event.
func (a Action) Conditions() []string {
	conditions := make([]string, len(a.Triggers))
	for i, trigger := range a.Triggers {
		conditions[i] = expandTrigger(trigger)
	}
	return conditions
}

var eventAliases = strings.Fields(`input output chat_request chat_response tool_request tool_response
	context_retrieval_request context_retrieval_response`)

// expandTrigger returns the event type that an alias stands for, or else the text.
func expandTrigger(text string) string {
	if slices.Contains(eventAliases, text) {
		return "_" + text + "_event"
	}
	return text
}
