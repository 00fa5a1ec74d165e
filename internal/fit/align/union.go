package align

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// optionTests are the ways in which an option of a union can suit a node, from the
// closest to the loosest. The first that any option passes decides.
var optionTests = []func(*tree.Node, *shape.Shape) bool{
	fitsAsWritten, hasDiscriminator, isPlainText, converts, isNatural, takesOneItem,
}

// choose returns the option of a union that n is meant as. Options are told apart
// by kind, keys and fixed values, never by trying them. If several remain, n is
// left as it is for the schema to judge. If none does, it returns the union.
func choose(n *tree.Node, union *shape.Shape) *shape.Shape {
	if n.Kind == tree.Null && union.Nullable {
		return union
	}
	for _, test := range optionTests {
		var fitting []*shape.Shape
		for _, option := range union.Options {
			if test(n, option) {
				fitting = append(fitting, option)
			}
		}
		switch {
		case len(fitting) == 0:
		case len(fitting) == 1, n.IsScalar() && isOneKind(fitting):
			return fitting[0]
		case isNatural(n, fitting[0]):
			return shape.Untyped
		default:
			return union
		}
	}
	return union
}

func isOneKind(options []*shape.Shape) bool {
	return !slices.ContainsFunc(options, func(s *shape.Shape) bool { return s.Kind != options[0].Kind })
}

func fitsAsWritten(n *tree.Node, s *shape.Shape) bool {
	switch {
	case n.Style == tree.Raw && s.Kind != shape.Any:
		return converts(n, s) && s.Kind != shape.String || slices.Contains(s.Enum, n.Text)
	case !isNatural(n, s):
		return false
	case s.Kind == shape.Integer:
		return tree.ParseDecimal(n.Text).Exponent >= 0
	case s.Kind == shape.String:
		return s.Enum == nil || slices.Contains(s.Enum, n.Text)
	case s.Kind == shape.Object:
		return hasKeysOf(n, s)
	}
	return true
}

// hasKeysOf reports whether n has the required keys of s, no others if s is
// closed, and no value that an enum of s rules out.
func hasKeysOf(n *tree.Node, s *shape.Shape) bool {
	missing := 0
	for i := range s.Fields {
		if s.Fields[i].Required {
			missing++
		}
	}
	for _, kid := range n.Kids {
		i := s.Match(kid.Key)
		if i < 0 {
			if s.Closed() {
				return false
			}
			continue
		}
		field := &s.Fields[i]
		if field.Shape.Enum != nil && kid.Kind != tree.Null && !converts(kid, field.Shape) {
			return false
		}
		if field.Required {
			missing--
		}
	}
	return missing <= 0
}

// hasDiscriminator reports whether n holds the one value that a field of s allows.
func hasDiscriminator(n *tree.Node, s *shape.Shape) bool {
	return slices.ContainsFunc(s.Fields, func(field shape.Field) bool {
		value := n.Get(field.Key)
		return len(field.Shape.Enum) == 1 && value != nil && converts(value, field.Shape)
	})
}

// isPlainText reports whether s takes n as the text that it was written as.
func isPlainText(n *tree.Node, s *shape.Shape) bool {
	unquoted := n.Style == tree.Plain || n.Style == tree.Raw || n.Style == tree.Compact
	return unquoted && s.Kind == shape.String && s.Enum == nil
}

// converts reports whether a lossless repair makes a value of s out of the scalar n.
func converts(n *tree.Node, s *shape.Shape) (ok bool) {
	switch s.Kind {
	case shape.Bool:
		_, ok = asBool(n)
	case shape.Integer, shape.Number:
		text, isNumber := asNumber(n)
		ok = isNumber && (s.Kind == shape.Number || tree.ParseDecimal(text).Exponent >= 0)
	case shape.String:
		_, ok = matchEnum(n.Text, s.Enum)
		ok = ok || slices.Contains(s.Enum, n.Text)
	case shape.List:
		ok = strings.HasPrefix(n.Text, "[")
	case shape.Object:
		ok = strings.HasPrefix(n.Text, "{")
	default:
	}
	return ok && n.IsScalar()
}

func takesOneItem(_ *tree.Node, s *shape.Shape) bool { return s.Kind == shape.List }
