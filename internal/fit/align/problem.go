package align

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// refuse records a problem whose path, if it has one, starts at the node being fitted, or after the steps from there.
func (a *Aligner) refuse(problem *diag.Problem, steps ...diag.Step) {
	if !a.Log.Full() {
		path := slices.Grow(diag.Path(nil), len(a.frames)+len(steps))
		for _, f := range a.frames {
			if f.node.Kind == tree.Map {
				path.PushKey(f.node.Kids[f.at].Key)
			} else {
				path.PushIndex(f.at)
			}
		}
		problem.Path = append(append(path, steps...), problem.Path...)
	}
	a.Log.Refuse(problem)
}

// refuseAt records a problem with one key of the current mapping.
func (a *Aligner) refuseAt(key string, problem *diag.Problem) {
	a.refuse(problem, diag.Step{Key: key, Index: -1})
}

// reject refuses n and discards it.
func (a *Aligner) reject(n *tree.Node, problem *diag.Problem) {
	if n.IsScalar() {
		problem.Value = n.Text
	}
	a.refuse(problem)
	n.Discard()
}

// strayItem returns the problem of an item whose indentation is that of no list.
func strayItem(span diag.Span) *diag.Problem {
	return diag.Problemf(diag.AmbiguousPlace, span, "this item lines up with no list")
}

// notAllowed returns the problem that n is no value of the enum s.
func (a *Aligner) notAllowed(n *tree.Node, s *shape.Shape) *diag.Problem {
	if a.Log.Full() {
		return new(diag.Problem)
	}
	named := slices.DeleteFunc(slices.Clone(s.Enum), func(v string) bool { return v == "" })
	problem := diag.ValueNotAllowed(n.Span, n.Describe()).WithHint(diag.Suggest(n.Text, named))
	problem.Value = n.Text
	return problem
}

func (a *Aligner) mismatch(n *tree.Node, s *shape.Shape) {
	if a.Log.Full() {
		a.reject(n, new(diag.Problem))
		return
	}
	problem := diag.Problemf(diag.WrongType, n.Span, "expected %s, found %s", describe(s), n.Describe())
	if n.Span.Start == n.Span.End {
		problem.Span = n.EntrySpan()
	}
	switch {
	case s.Kind == shape.Object && len(s.Fields) > 0:
		problem.Hint = "give a mapping with the keys " + diag.Join(s.Keys())
	case s.Tag != nil && s.Tag.Required:
		problem.Hint = "give a mapping with the key " + diag.Printable(s.Tag.Key)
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
		if kind := describe(option); !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	return strings.Join(kinds, " or ")
}
