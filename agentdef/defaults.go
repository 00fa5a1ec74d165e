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
	for i := range r.Prompts {
		r.Prompts[i].fillDefaults()
	}
	for i := range r.Tools {
		r.Tools[i].fillDefaults()
	}
	for _, section := range r.descriptors() {
		for i := range *section {
			(*section)[i].fillDefaults()
		}
	}
	for _, subagent := range r.Subagents {
		if subagent.External != nil {
			subagent.External.fillDefaults()
		}
	}
}

func (p *Prompt) fillDefaults() {
	if len(p.Messages) == 0 {
		p.Messages = nil
	}
	for i, message := range p.Messages {
		p.Messages[i].Role = cmp.Or(message.Role, RoleUser)
	}
}

func (t *Tool) fillDefaults() {
	t.Language = cmp.Or(t.Language, Python)
	for parameter, arg := range t.InjectedArgs {
		t.InjectedArgs[parameter] = InjectedArg{
			Source: cmp.Or(Source(strings.ToLower(string(arg.Source))), SourceSensoryMemory),
			Key:    cmp.Or(arg.Key, parameter),
		}
	}
}

func (d *Descriptor) fillDefaults() { d.Language = cmp.Or(d.Language, Python) }
