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
	waveOf, _ := newGraph(p.Complex.Goals).order()
	for i, wave := range waveOf {
		for len(waves) < wave {
			waves = append(waves, nil)
		}
		if wave != stuck {
			waves[wave-1] = append(waves[wave-1], p.Complex.Goals[i])
		}
	}
	return waves
}

// What a goal has in the place of a wave.
const (
	waiting = -1 // for the waves of its dependencies
	stuck   = -2 // on a cycle, or behind one
)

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

// order returns the wave of each goal, counted from 1, and cycles that share no goal. In
// a cycle every goal depends on the next, and the last on the first.
func (g graph) order() (waves []int, cycles [][]int) {
	waves = make([]int, len(g.goals))
	var path []int // the goals that are waiting, each for the next
	var visit func(i int) int
	visit = func(i int) int {
		if waves[i] == waiting {
			cycles = append(cycles, slices.Clone(path[slices.Index(path, i):]))
			return stuck
		}
		if waves[i] != 0 {
			return waves[i]
		}
		waves[i], path = waiting, append(path, i)
		wave := 1
		for _, id := range g.goals[i].DependsOn {
			if j, ok := g.index[id]; ok && visit(j) == stuck {
				wave = stuck
				break
			} else if ok {
				wave = max(wave, waves[j]+1)
			}
		}
		waves[i], path = wave, path[:len(path)-1]
		return wave
	}
	for i := range g.goals {
		visit(i)
	}
	return waves, cycles
}
