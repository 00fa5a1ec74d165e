package agentdef

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A linker applies the rules that span the entries of a file, and earlier files.
type linker struct {
	log     *diag.Log
	own     scope // the top level of the file
	earlier scope
	checked map[*tree.Node]bool // the agents and the shared actions, which many may name
	depth   map[*tree.Node]int  // of the agents on the route that is being followed
	copied  int                 // bytes of shared actions that agents have named
}

// link logs the problems of the file at root with its names and references.
func link(log *diag.Log, root part, earlier scope) {
	l := linker{log: log, own: scopeOf(root), earlier: earlier, checked: map[*tree.Node]bool{}, depth: map[*tree.Node]int{}}
	l.checkEntries(root, l.own, earlier)
	for _, agent := range root.items(agentsKey) {
		l.checkEntries(agent, scopeOf(agent), nil)
		for _, entry := range agent.items(actionsKey) {
			l.checkAction(entry)
		}
		l.follow(agent, nil)
	}
}

// checkEntries refuses each entry of owner whose name is taken, in own or in earlier, and checks its tools.
func (l *linker) checkEntries(owner part, own, earlier scope) {
	for _, entry := range owner.entries() {
		key, named := entry.id()
		if !named {
			continue
		}
		if twin, taken := earlier[key]; taken {
			l.log.Refuse(entry.name().problemf(diag.DuplicateName, "the name %s is already used in %s of %s",
				entry.quotedName(), key.section, twin.file.name).
				WithHint("give it another name; a later file can neither replace nor extend an entry"))
		} else if twin := own[key]; twin.node != entry.node {
			l.log.Refuse(entry.name().problemf(diag.DuplicateName, "the name %s is used twice in %s, here and", entry.quotedName(), key.section).
				Beside(twin.name().node.Span))
		}
	}
	for _, tool := range owner.items(toolsKey) {
		l.checkFunction("tool", tool)
	}
}

// checkAction checks an action of an agent. A shared action is checked only here,
// once an agent names it.
func (l *linker) checkAction(entry part) {
	if !entry.isText() {
		l.checkFunction("action", entry)
		return
	}
	key := id{actionsKey, entry.text()}
	if shared, ok := l.own[key]; ok {
		l.checkFunction("action", shared)
		l.countCopy(entry, shared.node)
	} else if section := entry.file.root.get(actionsKey); !section.refused() || section.node.Kind == tree.List {
		l.log.Refuse(entry.problemf(diag.UnknownName, "there is no shared action %s in this file", entry.quotedName()).
			WithHint(unknownHint(key, "declare it under actions at the top of this file", len(l.log.Problems), l.own)))
	}
}

// countCopy bounds what the names of shared actions expand to, as the reader bounds aliases.
func (l *linker) countCopy(name part, action *tree.Node) {
	const most = 16 << 20
	if l.copied > most {
		return
	}
	if l.copied += len(action.AppendJSON(nil)); l.copied > most {
		l.log.Refuse(name.problemf(diag.TooLong, "the shared actions that agents name expand to more than %d MiB", most>>20))
	}
}

func (l *linker) checkFunction(noun string, entry part) {
	const hint = "write function as owner:member, such as shop.desk:reply"
	if l.checked[entry.node] {
		return
	}
	l.checked[entry.node] = true
	function := entry.get("function")
	owner, member, _ := strings.Cut(function.text(), ":")
	switch {
	case function.node == nil && !entry.refused(): // or else its key may be misspelt, which is reported
		l.log.Refuse(entry.problemf(diag.MissingKey, "the %s %s has no function", noun, entry.quotedName()).WithHint(hint))
	case function.isText() && (isBlank(owner) || isBlank(member) || strings.Contains(member, ":")):
		l.log.Refuse(function.problemf(diag.BrokenRule, "the function %s of the %s %s must have one colon, with text on both sides",
			diag.Quote(function.text()), noun, entry.quotedName()).WithHint(hint))
	}
}

// A step leads from an agent through one of its internal sub-agents.
type step struct{ agent, subagent string }

// follow checks, depth first, that the children of an agent exist and close no cycle.
// Earlier files cannot refer to this one, so every cycle lies within it.
func (l *linker) follow(agent part, route []step) {
	if l.checked[agent.node] {
		return
	}
	l.checked[agent.node], l.depth[agent.node] = true, len(route)
	for _, entry := range agent.items(subagentsKey) {
		name := entry.get("agent")
		if isExternal(entry) || isBlank(name.text()) {
			continue
		}
		key := id{agentsKey, name.text()}
		child, isOwn := l.own[key]
		route = append(route[:l.depth[agent.node]], step{agent.name().text(), entry.name().text()})
		if start, onRoute := l.depth[child.node]; onRoute {
			l.log.Refuse(cycleProblem(name, route[start:]))
		} else if isOwn {
			l.follow(child, route)
		} else if _, ok := l.earlier[key]; !ok {
			l.refuseChild(entry, key)
		}
	}
	delete(l.depth, agent.node)
}

func (l *linker) refuseChild(subagent part, child id) {
	const message = "the sub-agent %s refers to the agent %s, which is not in this file or an earlier one"
	l.log.Refuse(subagent.get("agent").problemf(diag.UnknownName, message, subagent.quotedName(), diag.Quote(child.name)).
		WithHint(unknownHint(child, "declare it here, or load its file first", len(l.log.Problems), l.own, l.earlier)))
}

func cycleProblem(at part, cycle []step) *diag.Problem {
	const most = 20 // steps that are printed
	var agents, subagents []string
	for _, s := range cycle[:min(len(cycle), most)] {
		agents, subagents = append(agents, diag.Clip(s.agent)), append(subagents, diag.Clip(s.subagent))
	}
	if len(cycle) > most {
		agents, subagents = append(agents, "…"), append(subagents, "…")
	}
	path := strings.Join(append(agents, agents[0]), " -> ")
	return at.problemf(diag.Cycle, "the agents form a cycle: %s (through %s)", path, strings.Join(subagents, ", ")).
		WithHint("remove one of these sub-agents")
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }
