package agentdef

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
)

// maxCycleSteps is how many steps of one cycle are printed.
const maxCycleSteps = 20

// A step leads from an agent through one of its internal sub-agents.
type step struct{ agent, subagent string }

// A walk is a depth-first search of the agents of one file. Earlier files cannot
// refer to them, so every cycle lies within it.
type walk struct {
	log    *diag.Log
	agents scope
	seen   map[string]bool
	depth  map[string]int // of the agents on the route
	route  []step
}

// checkCycles refuses each sub-agent that closes a cycle.
func checkCycles(log *diag.Log, root part, agents scope) {
	w := walk{log: log, agents: agents, seen: map[string]bool{}, depth: map[string]int{}}
	for agent := range root.items(agentsKey) {
		w.visit(agent.name().text())
	}
}

func (w *walk) visit(name string) {
	agent, declared := w.agents[id{agentsKey, name}]
	if !declared || w.seen[name] {
		return
	}
	w.seen[name], w.depth[name] = true, len(w.route)
	for entry := range agent.items(subagentsKey) {
		child, internal := childOf(entry)
		if !internal {
			continue
		}
		w.route = append(w.route, step{name, entry.name().text()})
		if start, onRoute := w.depth[child.text()]; onRoute {
			w.log.Refuse(cycleProblem(child, w.route[start:]))
		} else {
			w.visit(child.text())
		}
		w.route = w.route[:len(w.route)-1]
	}
	delete(w.depth, name)
}

func cycleProblem(at part, cycle []step) *diag.Problem {
	var agents, subagents []string
	for _, s := range cycle[:min(len(cycle), maxCycleSteps)] {
		agents, subagents = append(agents, diag.Clip(s.agent)), append(subagents, diag.Clip(s.subagent))
	}
	if len(cycle) > maxCycleSteps {
		agents, subagents = append(agents, "…"), append(subagents, "…")
	}
	path := strings.Join(append(agents, agents[0]), " -> ")
	return at.problemf(diag.Cycle, "the agents form a cycle: %s (through %s)", path, strings.Join(subagents, ", ")).
		WithHint("remove one of these sub-agents")
}
