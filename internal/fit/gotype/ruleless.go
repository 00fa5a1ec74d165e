package gotype

import (
	"slices"

	"github.com/agentdecode/agentdecode/internal/shape"
)

// markRuleless marks the shapes within root in which no rule applies at any depth, so
// that the check of a reply need not enter them.
func markRuleless(root *shape.Shape) {
	holders := map[*shape.Shape][]*shape.Shape{root: nil}
	var ruled []*shape.Shape
	for queue := []*shape.Shape{root}; len(queue) > 0; queue = queue[1:] {
		s := queue[0]
		if s.Ruleless = !hasRules(s); !s.Ruleless {
			ruled = append(ruled, s)
		}
		for _, part := range partsOf(s) {
			if _, seen := holders[part]; !seen {
				queue = append(queue, part)
			}
			holders[part] = append(holders[part], s)
		}
	}
	for ; len(ruled) > 0; ruled = ruled[1:] {
		for _, holder := range holders[ruled[0]] {
			if holder.Ruleless {
				holder.Ruleless, ruled = false, append(ruled, holder)
			}
		}
	}
}

// hasRules reports whether s or one of its fields has a rule that fitting does not see to.
func hasRules(s *shape.Shape) bool {
	return s.Checks || s.Parts != nil || s.Inner != nil || s.Via.IsMethod() && s.IsStruct() ||
		s.Key != nil && s.Key.Constraints != nil ||
		slices.ContainsFunc(s.Constraints, func(c *shape.Constraint) bool { return !c.Fitted }) ||
		slices.ContainsFunc(s.Fields, func(f shape.Field) bool { return f.Rules != nil || f.Constraint != nil })
}

// partsOf returns the shapes of the Go values directly within one of shape s.
func partsOf(s *shape.Shape) []*shape.Shape {
	if s.Inner != nil {
		return []*shape.Shape{s.Inner}
	}
	parts := slices.Clone(s.Options)
	for _, f := range s.Fields {
		parts = append(parts, f.Shape)
	}
	if s.Items != nil {
		parts = append(parts, s.Items)
	}
	return parts
}
