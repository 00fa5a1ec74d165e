package calls

import (
	"slices"

	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/tree"
)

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

// dropExplanations removes the lines of prose, such as "Tool: ping" and "Input: n",
// that describe the call which a proper answer makes first.
func dropExplanations(answers []locate.Candidate) []locate.Candidate {
	proper := slices.IndexFunc(answers, func(c locate.Candidate) bool { return !c.IsProse })
	if proper < 0 || len(answers) == 1 {
		return answers
	}
	tool, given := firstCall(answers[proper].Root)
	return slices.DeleteFunc(answers, func(c locate.Candidate) bool {
		name, arguments := firstCall(c.Root)
		return c.IsProse && name == tool && !contradicts(arguments, given)
	})
}

// contradicts reports whether both are arguments written out as mappings, and differ.
func contradicts(a, b *tree.Node) bool {
	return a != nil && b != nil && a.Kind == tree.Map && b.Kind == tree.Map && !tree.Equal(a, b)
}

// firstCall returns the name and the arguments of an answer's first call, if it has them.
func firstCall(root *tree.Node) (tool string, arguments *tree.Node) {
	if calls := callsOf(root); len(calls) > 0 {
		if name, arguments := partsOf(calls[0]); name != nil {
			return name.Text, arguments
		}
	}
	return "", nil
}

// dropRestated removes the mentions that only repeat calls of the answer.
func dropRestated(mentions []locate.Candidate, answer *locate.Candidate) []locate.Candidate {
	const most = 64 // of either, to bound the comparisons
	if len(mentions) == 0 || len(mentions) > most || len(callsOf(answer.Root)) > most {
		return mentions
	}
	made := map[string][]*tree.Node{} // the arguments of each tool's calls
	for _, call := range callsOf(answer.Root) {
		if name, arguments := partsOf(call); name != nil {
			made[name.Text] = append(made[name.Text], arguments)
		}
	}
	return slices.DeleteFunc(mentions, func(c locate.Candidate) bool { return restates(&c, made) })
}

// restates reports whether every call of a mention is among those made. One without
// arguments stands for any call of its tool.
func restates(mention *locate.Candidate, made map[string][]*tree.Node) bool {
	return mention.Problem == nil && all(callsOf(mention.Root), func(call *tree.Node) bool {
		name, arguments := partsOf(call)
		if name == nil {
			return mention.IsProse
		}
		return slices.ContainsFunc(made[name.Text], func(given *tree.Node) bool {
			return arguments == nil || given != nil && tree.Equal(arguments, given)
		})
	})
}
