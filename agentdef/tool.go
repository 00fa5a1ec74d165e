package agentdef

import (
	"fmt"
	"strings"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/internal/diag"
)

// A Tool is a function that a model may call.
type Tool struct {
	Name           string                 `yaml:"name" jsonschema_description:"The name by which a model calls the tool."`
	Function       string                 `yaml:"function,omitempty" jsonschema_description:"The function to call, as owner:member."`
	Language       Language               `yaml:"type,omitempty" validate:"oneof=python java" jsonschema_description:"The language of the function; python by default."`
	ParameterTypes []string               `yaml:"parameter_types,omitempty" jsonschema_description:"For Java only, and needed there: the type name of each parameter, or [] for none."`
	InjectedArgs   map[string]InjectedArg `yaml:"injected_args,omitempty" jsonschema_description:"The parameters that the runtime fills and the model does not see, by name."`
}

// An InjectedArg says where the runtime finds the value of a tool's parameter.
type InjectedArg struct {
	Source Source `yaml:"source,omitempty" validate:"oneof=config sensory_memory short_term_memory CONFIG SENSORY_MEMORY SHORT_TERM_MEMORY" jsonschema_description:"Where the value is kept; sensory_memory by default."`
	Key    string `yaml:"key,omitempty" jsonschema_description:"Its key there; the name of the parameter by default."`
}

// A Source is a store of injected values. Loading puts it in lower case.
type Source string

// The sources. SourceSensoryMemory is the default.
const (
	SourceConfig          Source = "config"
	SourceSensoryMemory   Source = "sensory_memory"
	SourceShortTermMemory Source = "short_term_memory"
)

// Check implements [decode.Checker]: ParameterTypes is given for Java and only for
// Java, and the name does not start with [SubagentPrefix].
func (t Tool) Check() (problems []decode.Problem) {
	add := func(path, fault, hint string) {
		message := fmt.Sprintf("the tool %s %s", diag.Quote(t.Name), fault)
		problems = append(problems, decode.Problem{Path: path, Message: message, Hint: hint})
	}
	if strings.HasPrefix(t.Name, SubagentPrefix) {
		add("name", "starts with "+SubagentPrefix+", which is kept for sub-agents", "give it another name")
	}
	switch java, typed := t.Language == Java, t.ParameterTypes != nil; {
	case java && !typed:
		add("parameter_types", "is in Java and has no parameter_types",
			"list the type of each parameter, or write parameter_types: []")
	case !java && typed:
		add("parameter_types", "is in Python, which takes no parameter_types", "remove them, or add type: java")
	}
	return problems
}
