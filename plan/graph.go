package plan

import "slices"

// Waves groups the goals so that each depends only on earlier waves: the goals of
// one wave can run side by side. It is nil for a pre-built plan. In a plan that is
// not valid, goals that wait on a cycle are left out.
func (p Plan) Waves() [][]Goal {
	if p.Complex == nil {
		return nil
	}
	var waves [][]Goal
	for i, wave := range newGraph(p.Complex.Goals).waves() {
		if wave == stuck {
			continue
		}
		for len(waves) <= wave {
			waves = append(waves, nil)
		}
		waves[wave] = append(waves[wave], p.Complex.Goals[i])
	}
	return waves
}

// stuck is the wave of a goal that is on a cycle or waits on one.
const stuck = -1

// A graph is the dependencies among goals. Those on unknown goals do not count.
type graph struct {
	goals []Goal
	index map[string]int // of the first goal with each id
}

func newGraph(goals []Goal) graph {
	g := graph{goals, make(map[string]int, len(goals))}
	for i, goal := range slices.Backward(goals) {
		g.index[goal.ID] = i
	}
	return g
}

// waves returns the wave of each goal, counted from 0.
func (g graph) waves() []int {
	waves, waiting := make([]int, len(g.goals)), make([]int, len(g.goals))
	dependents := make([][]int, len(g.goals))
	var ready []int
	for i, goal := range g.goals {
		for _, id := range goal.DependsOn {
			if j, ok := g.index[id]; ok {
				waiting[i]++
				dependents[j] = append(dependents[j], i)
			}
		}
		if waves[i] = stuck; waiting[i] == 0 {
			waves[i], ready = 0, append(ready, i)
		}
	}
	for ; len(ready) > 0; ready = ready[1:] {
		for _, i := range dependents[ready[0]] {
			if waiting[i]--; waiting[i] == 0 {
				waves[i], ready = waves[ready[0]]+1, append(ready, i)
			}
		}
	}
	return waves
}

// cycles returns cycles that share no goal, each as the indexes of goals of which
// every one depends on the next, and the last on the first.
func (g graph) cycles() [][]int {
	waves := g.waves()
	walk := make([]int, len(g.goals)) // which walk reached each goal, from 1
	var cycles [][]int
	for start, wave := range waves {
		if wave != stuck {
			continue
		}
		var path []int
		at := start
		for walk[at] == 0 {
			walk[at], path = start+1, append(path, at)
			at = g.blocker(at, waves)
		}
		if walk[at] == start+1 {
			cycles = append(cycles, path[slices.Index(path, at):])
		}
	}
	return cycles
}

// blocker returns a stuck goal that the stuck goal i depends on.
func (g graph) blocker(i int, waves []int) int {
	for _, id := range g.goals[i].DependsOn {
		if j, ok := g.index[id]; ok && waves[j] == stuck {
			return j
		}
	}
	return i
}
