package locate

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// MarkExplanations marks as prose the lines that go through the keys of the answer
// again, to say what they mean or why they have their values. They give no key another value.
func (s *Survey) MarkExplanations(answer *tree.Node) {
	if len(s.Candidates) == 1 {
		return
	}
	e := explained{want: s.want, values: map[string][]*tree.Node{}}
	e.add(answer)
	for i := range s.Candidates {
		c := &s.Candidates[i]
		if c.Root.Style != tree.Block || c.enclosed || c.IsProse {
			continue
		}
		bullets := c.Root.Kind == tree.List
		c.IsProse = (bullets || startsAsProse(c.Root)) && HasKey(c.Root, e.has) && e.isExplanation(c.Root, bullets)
	}
}

// explained is an answer that prose may explain.
type explained struct {
	want   *shape.Shape
	values map[string][]*tree.Node // under each folded key, at any depth
}

// mostValues bounds the values that are kept of one key, and so the comparisons.
const mostValues = 16

func (e *explained) add(n *tree.Node) {
	for _, kid := range n.Kids {
		if key := shape.Fold(kid.Key); n.Kind == tree.Map && len(e.values[key]) < mostValues {
			e.values[key] = append(e.values[key], kid)
		}
		e.add(kid)
	}
}

func (e *explained) has(key string) bool { return e.values[shape.Fold(key)] != nil }

// isExplanation reports whether no entry in n gives a wanted key a value that the answer lacks.
func (e *explained) isExplanation(n *tree.Node, bullets bool) bool {
	for _, kid := range n.Kids {
		agrees := func(value *tree.Node) bool { return restates(kid, value) || describes(kid, value, bullets) }
		switch values := e.values[shape.Fold(kid.Key)]; {
		case !kid.IsScalar() && kid.Style != tree.Flow && (values == nil || !listsValues(kid)):
			if !e.isExplanation(kid, bullets || kid.Kind == tree.List) {
				return false
			}
		case n.Kind != tree.Map, kid.IsUnwritten(), values == nil && !e.want.Knows(kid.Key):
		case !slices.ContainsFunc(values, agrees):
			return false
		}
	}
	return true
}

// listsValues reports whether n is a list whose items are too short to be prose.
func listsValues(n *tree.Node) bool {
	isProse := func(item *tree.Node) bool { return !item.IsScalar() || prose.IsPhrase(item.Text) }
	return n.Kind == tree.List && !slices.ContainsFunc(n.Kids, isProse)
}

// restates reports whether said is the value, or the value and then a remark.
func restates(said, value *tree.Node) bool {
	if !said.IsScalar() || !value.IsScalar() {
		return tree.Equal(said, value)
	}
	text := strings.TrimLeft(said.Text, "\"'*`")
	n := min(len(text), len(value.Text))
	return n > 0 && strings.EqualFold(text[:n], value.Text) && prose.StartsRemark(text[n:])
}

// describes reports whether said is words about the value. Text could be another value
// for a key that has text, unless a bullet sets it off.
func describes(said, value *tree.Node, bullets bool) bool {
	if said.Kind != tree.String || said.Style != tree.Plain || lex.IsDigit(said.Text[0]) || !prose.IsPhrase(said.Text) {
		return false
	}
	return bullets || value.Kind != tree.String && !strings.ContainsAny(said.Text, "0123456789")
}
