package agentdef

import (
	"fmt"
	"os"
)

// An Environment is a set of files loaded together. The zero value is empty and
// ready to use. What its methods return is the caller's own copy. They are safe for
// concurrent use, except while a file is being loaded.
type Environment struct {
	agents   []Agent
	index    map[string]int // of agents, by name
	shared   Resources
	declared scope // the agents and the shared resources
	sources  []source
}

// Load adds the agents and shared resources of one file, whose name serves only in
// messages. If the file is refused, the error is an [*Error] and e is unchanged.
func (e *Environment) Load(name, text string) error {
	doc, src, err := read(name, text, e.declared)
	if err != nil {
		return err
	}
	if e.index == nil {
		e.index, e.declared = map[string]int{}, scope{}
	}
	for _, agent := range doc.Agents {
		e.index[agent.Name] = len(e.agents)
		e.agents = append(e.agents, agent)
	}
	for key, entry := range scopeOf(name, src.root) {
		if key.section != actionsKey { // shared actions belong to their file
			e.declared[key] = entry
		}
	}
	e.shared.add(doc.Resources)
	e.sources = append(e.sources, src)
	return nil
}

// LoadFiles loads the UTF-8 files at these paths in order, and stops at the first
// that fails. Those before it stay loaded.
func (e *Environment) LoadFiles(paths ...string) error {
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return fmt.Errorf("agentdef: %w", err)
		}
		if err := e.Load(path, string(data)); err != nil {
			return err
		}
	}
	return nil
}

// Agents returns the agents in the order loaded, each with its own resources only.
func (e *Environment) Agents() []Agent { return clone(e.agents) }

// Shared returns the resources that the files share with every agent.
func (e *Environment) Shared() Resources { return clone(e.shared) }

// Resolve returns an agent as a job would run it: in each section its own entries,
// then the shared ones that those do not hide.
func (e *Environment) Resolve(name string) (agent Agent, ok bool) {
	i, ok := e.index[name]
	if !ok {
		return Agent{}, false
	}
	agent = clone(e.agents[i])
	agent.add(clone(e.shared))
	agent.dropHidden()
	return agent, true
}
