package calls

import (
	"slices"

	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// dropRepeats removes what only says the answer again: lines of prose such as "Tool: ping" and
// "Input: n" beside a proper answer, the pieces of a batch, and mentions. Formulas go with those.
func (r *reading) dropRepeats() {
	if len(r.answers) == 0 || len(r.answers) == 1 && len(r.mentions) == 0 {
		return
	}
	if i := slices.IndexFunc(r.answers, func(c locate.Candidate) bool { return !c.IsProse }); i >= 0 {
		made := callsMade(r.answers[i].Root)
		r.answers = slices.DeleteFunc(r.answers, func(c locate.Candidate) bool { return c.IsProse && made.restatedBy(c) })
	}
	r.answers = dropPieces(r.answers)
	r.mentions = slices.DeleteFunc(r.mentions, r.isFormula)
	if len(r.mentions) <= mostCompared {
		r.mentions = slices.DeleteFunc(r.mentions, callsMade(r.answers[0].Root).restatedBy)
	}
}

// dropPieces removes the answers that give a batch again call by call, before or
// after the whole of it.
func dropPieces(answers []locate.Candidate) []locate.Candidate {
	if len(answers) <= 2 {
		return answers
	}
	last := len(answers) - 1
	switch {
	case makeUp(answers[1:], &answers[0]):
		return answers[:1]
	case makeUp(answers[:last], &answers[last]):
		return answers[last:]
	}
	return answers
}

// makeUp reports whether the pieces are sound, and have just the calls of whole, in its order.
func makeUp(pieces []locate.Candidate, whole *locate.Candidate) bool {
	var calls []*tree.Node
	for i := range pieces {
		calls = append(calls, callsOf(pieces[i].Root)...)
	}
	return !slices.ContainsFunc(pieces, isBroken) && slices.EqualFunc(calls, callsOf(whole.Root), tree.Equal)
}

// mostCompared bounds the mentions, and the calls of one tool, that are compared with each other.
const mostCompared = 64

// madeCalls has the arguments of an answer's calls, by tool.
type madeCalls map[string][]*tree.Node

func callsMade(answer *tree.Node) madeCalls {
	made := madeCalls{}
	for _, call := range callsOf(answer) {
		if name, arguments := partsOf(call); name != nil && len(made[name.Text]) < mostCompared {
			made[name.Text] = append(made[name.Text], arguments)
		}
	}
	return made
}

// restatedBy reports whether every call of c is among those made. One with no arguments stands
// for any call of its tool, and so does prose that only describes them.
func (made madeCalls) restatedBy(c locate.Candidate) bool {
	return (c.Problem == nil || c.IsProse) && all(callsOf(c.Root), func(call *tree.Node) bool {
		name, arguments := partsOf(call)
		if name == nil {
			return c.IsProse && !announcesCall(c.Opener)
		}
		anyCall := arguments == nil || c.IsProse && arguments.Kind != tree.Map
		return slices.ContainsFunc(made[name.Text], func(given *tree.Node) bool {
			return anyCall || given != nil && tree.Equal(arguments, given)
		})
	})
}
