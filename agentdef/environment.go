package agentdef

import (
	"fmt"
	"os"
	"reflect"
	"slices"

	"github.com/agentdecode/agentdecode/internal/diag"
)

// An Environment is a set of files loaded together. The zero value is empty and
// ready to use. What its methods return is the caller's own copy. They are safe for
// concurrent use, except while a file is being loaded.
type Environment struct {
	agents   []Agent
	index    map[string]int // of agents, by name
	shared   Resources
	declared scope // the agents and the shared resources
	files    []*file
}

// Load adds the agents and shared resources of one file, whose name serves only in
// messages. If the file is refused, the error is an [*Error] and e is unchanged.
func (e *Environment) Load(name, text string) error {
	f := &file{name: name, source: diag.Source{Text: text}}
	doc, err := f.read(e.declared)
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
	for key, entry := range scopeOf(f.root) {
		if key.section != actionsKey { // shared actions belong to their file
			e.declared[key] = entry
		}
	}
	e.shared.add(doc.Resources)
	e.files = append(e.files, f)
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

// descriptors returns the sections that hold descriptors.
func (r *Resources) descriptors() []*[]Descriptor {
	return []*[]Descriptor{
		&r.ChatModelConnections, &r.ChatModelSetups, &r.EmbeddingModelConnections, &r.EmbeddingModelSetups,
		&r.VectorStores, &r.MCPServers,
	}
}

// add appends each section of more to that of r.
func (r *Resources) add(more Resources) {
	r.Prompts = append(r.Prompts, more.Prompts...)
	r.Tools = append(r.Tools, more.Tools...)
	r.Skills = append(r.Skills, more.Skills...)
	r.Subagents = append(r.Subagents, more.Subagents...)
	others := more.descriptors()
	for i, section := range r.descriptors() {
		*section = append(*section, *others[i]...)
	}
}

// dropHidden removes each entry whose name an earlier one of its section has.
func (r *Resources) dropHidden() {
	keepFirst(&r.Prompts, func(p Prompt) string { return p.Name })
	keepFirst(&r.Tools, func(t Tool) string { return t.Name })
	keepFirst(&r.Skills, func(s Skills) string { return s.Name })
	keepFirst(&r.Subagents, func(s Subagent) string { return s.Name })
	for _, section := range r.descriptors() {
		keepFirst(section, func(d Descriptor) string { return d.Name })
	}
}

func keepFirst[T any](entries *[]T, name func(T) string) {
	seen := map[string]bool{}
	*entries = slices.DeleteFunc(*entries, func(entry T) bool {
		hidden := seen[name(entry)]
		seen[name(entry)] = true
		return hidden
	})
}

// clone returns a copy that shares nothing which a caller could change.
func clone[T any](value T) T {
	detach(reflect.ValueOf(&value).Elem())
	return value
}

// detach replaces each slice, map and pointer in v by a copy. It leaves unexported
// fields alone; only decode.Value has them, and it never changes.
func detach(v reflect.Value) {
	if !v.CanSet() || v.IsZero() {
		return
	}
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			detach(v.Field(i))
		}
	case reflect.Pointer:
		v.Set(detached(v.Elem()).Addr())
	case reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		for i := range v.Len() {
			detach(v.Index(i))
		}
	case reflect.Map:
		m := reflect.MakeMapWithSize(v.Type(), v.Len())
		for key, value := range v.Seq2() {
			m.SetMapIndex(key, detached(value))
		}
		v.Set(m)
	}
}

func detached(v reflect.Value) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	detach(copied)
	return copied
}
