package agentdef

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A linker applies the rules that span the entries of a file, and earlier files.
type linker struct {
	log     *diag.Log
	root    part
	own     scope // the top level of the file
	earlier scope
	checked map[*tree.Node]bool // the entries whose function was checked
	copied  int                 // bytes of shared actions that agents have named
}

// link logs the problems of the file at root with its names and references.
func link(log *diag.Log, root part, earlier scope) {
	l := linker{log: log, root: root, own: scopeOf("", root), earlier: earlier, checked: map[*tree.Node]bool{}}
	l.checkNames(root, l.own, earlier)
	l.checkTools(root)
	for agent := range root.items(agentsKey) {
		l.checkNames(agent, scopeOf("", agent), nil)
		l.checkTools(agent)
		for entry := range agent.items(actionsKey) {
			l.checkAction(entry)
		}
		for entry := range agent.items(subagentsKey) {
			l.checkChild(entry)
		}
	}
	checkCycles(log, root, l.own)
}

// checkNames refuses each entry of owner whose name is taken, in own or in earlier.
func (l *linker) checkNames(owner part, own, earlier scope) {
	for section, entry := range owner.entries() {
		name := entry.name()
		if !name.isText() {
			continue
		}
		key := id{section, name.text()}
		if twin, taken := earlier[key]; taken {
			l.log.Refuse(name.problemf(diag.DuplicateName, "the name %s is already used in %s of %s",
				entry.quotedName(), section, twin.file).
				WithHint("give it another name; a later file can neither replace nor extend an entry"))
		} else if twin := own[key]; twin.node != entry.node {
			l.log.Refuse(name.problemf(diag.DuplicateName, "the name %s is used twice in %s, here and", entry.quotedName(), section).
				Beside(twin.name().node.Span))
		}
	}
}

func (l *linker) checkTools(owner part) {
	for tool := range owner.items(toolsKey) {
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
		l.checkFunction("action", shared.part)
		l.countCopy(entry, shared.node)
	} else if section := l.root.get(actionsKey); !section.refused() || section.node.Kind == tree.List {
		l.refuseUnknown(entry.problemf(diag.UnknownName, "there is no shared action %s in this file", entry.quotedName()),
			key, "declare it under actions at the top of this file")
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

func (l *linker) checkChild(entry part) {
	child, internal := childOf(entry)
	key := id{agentsKey, child.text()}
	if _, known := lookup(key, l.own, l.earlier); internal && !known {
		l.refuseUnknown(child.problemf(diag.UnknownName,
			"the sub-agent %s refers to the agent %s, which is not in this file or an earlier one",
			entry.quotedName(), diag.Quote(key.name)), key, "declare it here, or load its file first")
	}
}

// childOf returns the name of the agent that a sound internal sub-agent refers to.
func childOf(subagent part) (child part, ok bool) {
	child = subagent.get("agent")
	return child, !isExternal(subagent) && !isBlank(child.text())
}

// refuseUnknown logs a problem with a hint that has the remedy and the known names.
func (l *linker) refuseUnknown(problem *diag.Problem, key id, remedy string) {
	if !l.log.Full() {
		problem.Hint = joinHints(suggest(key, l.own, l.earlier), remedy)
	}
	l.log.Refuse(problem)
}

func joinHints(suggestion, remedy string) string {
	if suggestion == "" {
		return remedy
	}
	return suggestion + "; or " + remedy
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }
