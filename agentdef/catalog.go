package agentdef

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/toolcall"
)

// SubagentPrefix starts the name of the function by which a model calls a
// sub-agent. The sub-agent's own name follows it.
const SubagentPrefix = "_subagent_"

// An offer is a sub-agent as an entry of a tool list.
type offer struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	InputSchema json.RawMessage `json:"input_schema"`
}

// Catalog returns the sub-agents that one of an agent's chat model setups lists, in
// that order, as the functions that its model may call.
//
// It fails for a name that is unknown or listed twice, for a faulty input_schema,
// and for an internal sub-agent without one. An external sub-agent without one
// takes any arguments, since its class may supply the schema.
func (e *Environment) Catalog(agent, setup string) (*toolcall.Catalog, error) {
	resolved, ok := e.Resolve(agent)
	if !ok {
		return nil, fmt.Errorf("agentdef: there is no agent %s", diag.Quote(agent))
	}
	i := slices.IndexFunc(resolved.ChatModelSetups, func(d Descriptor) bool { return d.Name == setup })
	if i < 0 {
		return nil, fmt.Errorf("agentdef: the agent %s has no chat model setup %s", diag.Quote(agent), diag.Quote(setup))
	}
	catalog, err := catalogOf(resolved.ChatModelSetups[i].Arguments[subagentsKey], resolved.Subagents)
	if err != nil {
		return nil, fmt.Errorf("agentdef: agent %s, chat model setup %s: %w", diag.Quote(agent), diag.Quote(setup), err)
	}
	return catalog, nil
}

func catalogOf(listed decode.Value, subagents []Subagent) (*toolcall.Catalog, error) {
	notName := func(item decode.Value) bool { return item.Type() != decode.TypeString }
	isList := listed.Type() == decode.TypeList || listed.Type() == decode.TypeNull
	if !isList || slices.ContainsFunc(listed.Items(), notName) {
		return nil, errors.New("subagents must be a list of names")
	}
	byName := make(map[string]Subagent, len(subagents))
	for _, subagent := range subagents {
		byName[subagent.Name] = subagent
	}
	offers, seen := []offer{}, map[string]bool{}
	for _, item := range listed.Items() {
		name := item.Text()
		subagent, known := byName[name]
		description, schema, err := subagent.metadata()
		switch {
		case !known:
			return nil, fmt.Errorf("there is no sub-agent %s", diag.Quote(name))
		case seen[name]:
			return nil, fmt.Errorf("the sub-agent %s is listed twice", diag.Quote(name))
		case err != nil:
			return nil, fmt.Errorf("the sub-agent %s: %w", diag.Quote(name), err)
		}
		seen[name] = true
		description = cmp.Or(description, "Hand a task to "+name+".") + " This is a sub-agent."
		offers = append(offers, offer{SubagentPrefix + name, description, json.RawMessage(schema)})
	}
	list, err := json.Marshal(offers)
	if err != nil {
		return nil, err
	}
	return toolcall.ParseCatalog(list)
}

// metadata returns the sub-agent's description, and the schema of its input as JSON.
func (s Subagent) metadata() (description, schema string, err error) {
	if s.External == nil {
		if s.InputSchema.Type() == decode.TypeNull {
			err = errors.New("it has no input_schema")
		}
		return s.Description, s.InputSchema.String(), err
	}
	if given := s.External.Arguments["description"]; given.Type() == decode.TypeString {
		description = given.Text()
	}
	switch given := s.External.Arguments["input_schema"]; {
	case given.Type() == decode.TypeNull:
		return description, `{"type":"object"}`, nil
	case given.Type() == decode.TypeString && json.Valid([]byte(given.Text())):
		return description, given.Text(), nil
	}
	return "", "", errors.New("it is external, so its input_schema must be text that holds JSON")
}
