package agentdef

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/opaque"
	"github.com/agentdecode/agentdecode/internal/tree"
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
	catalog, err := catalogOf(nodeOf(resolved.ChatModelSetups[i].Arguments[subagentsKey]), resolved.Subagents)
	if err != nil {
		return nil, fmt.Errorf("agentdef: agent %s, chat model setup %s: %w", diag.Quote(agent), diag.Quote(setup), err)
	}
	return catalog, nil
}

func catalogOf(listed *tree.Node, subagents []Subagent) (*toolcall.Catalog, error) {
	notName := func(n *tree.Node) bool { return n.Kind != tree.String }
	if listed.Kind != tree.Null && listed.Kind != tree.List || slices.ContainsFunc(listed.Kids, notName) {
		return nil, errors.New("subagents must be a list of names")
	}
	byName := make(map[string]Subagent, len(subagents))
	for _, subagent := range subagents {
		byName[subagent.Name] = subagent
	}
	offers, seen := []offer{}, map[string]bool{}
	for _, name := range listed.Kids {
		subagent, known := byName[name.Text]
		o, err := subagent.offer()
		switch {
		case !known:
			return nil, fmt.Errorf("there is no sub-agent %s", name.Describe())
		case seen[name.Text]:
			return nil, fmt.Errorf("the sub-agent %s is listed twice", name.Describe())
		case err != nil:
			return nil, fmt.Errorf("the sub-agent %s: %w", name.Describe(), err)
		}
		offers, seen[name.Text] = append(offers, o), true
	}
	list, err := json.Marshal(offers)
	if err != nil {
		return nil, err
	}
	return toolcall.ParseCatalog(list)
}

func (s Subagent) offer() (offer, error) {
	description := s.Description
	if s.External != nil {
		description = schemadoc.TextOf(nodeOf(s.External.Arguments["description"]))
	}
	schema, err := s.inputSchema()
	return offer{
		Name:        SubagentPrefix + s.Name,
		Description: cmp.Or(description, "Hand a task to "+s.Name+".") + " This is a sub-agent.",
		InputSchema: json.RawMessage(schema),
	}, err
}

// inputSchema returns the schema of the sub-agent's input, as JSON.
func (s Subagent) inputSchema() (string, error) {
	if s.External == nil {
		if nodeOf(s.InputSchema).Kind == tree.Null {
			return "", errors.New("it has no input_schema")
		}
		return s.InputSchema.String(), nil
	}
	switch given := nodeOf(s.External.Arguments["input_schema"]); {
	case given.Kind == tree.Null:
		return `{"type":"object"}`, nil
	case given.Kind == tree.String && json.Valid([]byte(given.Text)):
		return given.Text, nil
	}
	return "", errors.New("it is external, so its input_schema must be text that holds JSON")
}

func nodeOf(v decode.Value) *tree.Node { return opaque.Open(v).Root() }
