package agentdef

import (
	"cmp"
	"slices"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// The keys that have rules of their own.
const (
	agentsKey    = "agents"
	actionsKey   = "actions"
	subagentsKey = "subagents"
	toolsKey     = "tools"
	classKey     = "clazz"
	triggersKey  = "trigger_conditions"
)

// A part is a node of a file's tree and the path to it. The node is nil if the file
// has no such part. The rules that span entries work on parts rather than Go
// values, so that a fault in one entry does not hide those of the others.
type part struct {
	file *file
	node *tree.Node
	path diag.Path
}

func (p part) get(key string) part { return part{p.file, p.node.Get(key), p.path.Key(key)} }

// items returns the items of the list under key.
func (p part) items(key string) (items []part) {
	list := p.node.Get(key)
	for i := 0; list.Item(i) != nil; i++ {
		path := append(slices.Clip(p.path), diag.Step{Key: key, Index: -1}, diag.Step{Index: i})
		items = append(items, part{p.file, list.Item(i), path})
	}
	return items
}

// entries returns the entries in every section of a file or an agent.
func (p part) entries() (entries []part) {
	for _, section := range p.node.Kids {
		entries = append(entries, p.items(section.Key)...)
	}
	return entries
}

// section returns the key of the list that holds an entry.
func (p part) section() string { return p.path[len(p.path)-2].Key }

func (p part) isText() bool { return p.node != nil && p.node.Kind == tree.String }

// text returns the text of p, or "" if it is anything else.
func (p part) text() string { return tree.TextOf(p.node) }

// name returns the name of an entry. A shared action's name is an entry by itself.
func (p part) name() part {
	if p.isText() {
		return p
	}
	return p.get("name")
}

// quotedName returns the name of an entry for a message.
func (p part) quotedName() string { return diag.Quote(p.name().text()) }

// refused reports whether p, or something in it, already has a problem.
func (p part) refused() bool { return p.node != nil && p.node.Is(tree.Faulty) }

// problemf returns a problem with p, which must exist.
func (p part) problemf(code diag.ProblemCode, format string, args ...any) *diag.Problem {
	problem := diag.Problemf(code, p.node.Head(), format, args...)
	if problem.Path = p.path; p.node.IsScalar() {
		problem.Span, problem.Value = p.node.Span, p.node.Text
	}
	return problem
}

// An id is the name of an entry within its section.
type id struct{ section, name string }

// id returns the id of an entry, and whether it has a name.
func (p part) id() (id, bool) {
	name := cmp.Or(p.node.Get("name"), p.node)
	return id{p.section(), name.Text}, name.Kind == tree.String
}

// A scope holds the named entries of an agent, a file or an environment.
type scope map[id]part

// scopeOf returns the entries of a file or an agent. Of two with one name it keeps the first.
func scopeOf(owner part) scope {
	s := scope{}
	for _, entry := range slices.Backward(owner.entries()) {
		if key, named := entry.id(); named {
			s[key] = entry
		}
	}
	return s
}

// unknownHint offers the names that the scopes have instead of key, and then the remedy. That
// costs a search, so past the number of findings that a refusal keeps it is the remedy alone.
func unknownHint(key id, remedy string, findings int, scopes ...scope) string {
	if findings >= diag.MaxProblems {
		return remedy
	}
	var names []string
	for _, s := range scopes {
		for other := range s {
			if other.section == key.section {
				names = append(names, other.name)
			}
		}
	}
	if names == nil {
		return remedy
	}
	slices.Sort(names)
	return diag.Suggest(key.name, slices.Compact(names)) + "; or " + remedy
}
