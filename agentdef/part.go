package agentdef

import (
	"iter"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// The keys of the sections that have rules of their own.
const (
	agentsKey    = "agents"
	actionsKey   = "actions"
	subagentsKey = "subagents"
	toolsKey     = "tools"
)

// A part is a node of a file's tree and the path to it. The node is nil if the file
// has no such part. The rules that span entries work on parts rather than Go
// values, so that a fault in one entry does not hide those of the others.
type part struct {
	node *tree.Node
	path diag.Path
}

func (p part) get(key string) part { return part{p.node.Get(key), p.path.Key(key)} }

// items yields the items of the list under key.
func (p part) items(key string) iter.Seq[part] {
	return func(yield func(part) bool) {
		list := p.get(key)
		for i := 0; list.node.Item(i) != nil; i++ {
			if !yield(part{list.node.Item(i), list.path.Index(i)}) {
				return
			}
		}
	}
}

// entries yields each entry of a file or an agent, with the key of its section.
func (p part) entries() iter.Seq2[string, part] {
	return func(yield func(string, part) bool) {
		for _, section := range p.node.Kids {
			for entry := range p.items(section.Key) {
				if !yield(section.Key, entry) {
					return
				}
			}
		}
	}
}

func (p part) isText() bool { return p.node != nil && p.node.Kind == tree.String }

// text returns the text of p, or "" if it is anything else.
func (p part) text() string { return schemadoc.TextOf(p.node) }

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
