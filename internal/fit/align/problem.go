package align

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// refuse records a problem at the current path.
func (a *Aligner) refuse(problem diag.Problem) {
	if !a.Log.Full() {
		problem.Path = slices.Clone(a.Path)
	}
	a.Log.Refuse(problem)
}

// RefuseAt records a problem with one key of the current mapping.
func (a *Aligner) RefuseAt(key string, problem diag.Problem) {
	a.Path.PushKey(key)
	a.refuse(problem)
	a.Path.Pop()
}

// reject refuses n and empties it, so that later stages pass it by.
func (a *Aligner) reject(n *tree.Node, problem diag.Problem) {
	if n.IsScalar() {
		problem.Value = n.Text
	}
	a.refuse(problem)
	n.Kind, n.Kids, n.Marks = tree.Null, nil, n.Marks|tree.Faulty
}

func (a *Aligner) mismatch(n *tree.Node, s *shape.Shape) {
	if a.Log.Full() {
		a.reject(n, diag.Problem{})
		return
	}
	problem := diag.Problemf(diag.WrongType, n.Span, "expected %s, found %s", describe(s), n.Describe())
	if n.Span.Start == n.Span.End {
		problem.Span = n.EntrySpan()
	}
	switch {
	case s.Kind == shape.Object && len(s.Fields) > 0:
		problem.Hint = "give a mapping with the keys " + diag.Join(s.Keys())
	case s.Kind == shape.String && n.Kind != tree.Null:
		problem.Hint = "put the text in quotes or a | block"
	default:
		problem.Hint = "give " + describe(s)
	}
	a.reject(n, problem)
}

// describe names what s takes, for a message.
func describe(s *shape.Shape) string {
	if s.Kind != shape.Union {
		return s.Kind.String()
	}
	var kinds []string
	for _, option := range s.Options {
		if kind := option.Kind.String(); !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	return strings.Join(kinds, " or ")
}
