package agentdef

import (
	"cmp"
	"strings"
)

// complete fills in the defaults, and the shared actions that agents name.
func (d *document) complete() {
	shared := make(map[string]Action, len(d.Actions))
	for _, action := range d.Actions {
		shared[action.Name] = action
	}
	d.fillDefaults()
	for i := range d.Agents {
		agent := &d.Agents[i]
		agent.fillDefaults()
		for j, action := range agent.Actions {
			if action.Triggers == nil { // it has only a name
				action = shared[action.Name]
			}
			action.Language = cmp.Or(action.Language, Python)
			agent.Actions[j] = action
		}
	}
}

func (r *Resources) fillDefaults() {
	for i, prompt := range r.Prompts {
		if len(prompt.Messages) == 0 {
			r.Prompts[i].Messages = nil
		}
		for j, message := range prompt.Messages {
			prompt.Messages[j].Role = cmp.Or(message.Role, RoleUser)
		}
	}
	for i, tool := range r.Tools {
		r.Tools[i].Language = cmp.Or(tool.Language, Python)
		for parameter, arg := range tool.InjectedArgs {
			source := Source(strings.ToLower(string(arg.Source)))
			tool.InjectedArgs[parameter] = InjectedArg{cmp.Or(source, SourceSensoryMemory), cmp.Or(arg.Key, parameter)}
		}
	}
	for _, section := range r.descriptors() {
		for i, descriptor := range *section {
			(*section)[i].Language = cmp.Or(descriptor.Language, Python)
		}
	}
	for _, subagent := range r.Subagents {
		if external := subagent.External; external != nil {
			external.Language = cmp.Or(external.Language, Python)
		}
	}
}
