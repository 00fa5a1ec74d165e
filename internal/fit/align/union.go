package align

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// choose returns the option of s that n is meant as, or s if it has none for n. It is
// nil if n was refused for its tag.
func (a *Aligner) choose(n *tree.Node, s *shape.Shape) *shape.Shape {
	switch {
	case s.Kind != shape.Union, n.Kind == tree.Null && s.Nullable, s.Tag != nil && n.Kind != tree.Map:
		return s
	case s.Tag != nil:
		return a.chooseByTag(n, s)
	case a.Verbatim:
		return chooseByLook(n, s, isNatural)
	}
	return chooseByLook(n, s, optionTests...)
}

// chooseByTag returns the variant that the tag of n picks. If it picks none, only the
// tag is refused, since nothing is known of the other keys.
func (a *Aligner) chooseByTag(n *tree.Node, union *shape.Shape) *shape.Shape {
	if i := union.Choose(n); i >= 0 {
		return union.Options[i]
	}
	switch tag := union.Tag.In(n); {
	case !union.Tag.Required && (tag == nil || tag.Kind == tree.Null):
		return chooseByLook(n, union, optionTests...)
	case tag == nil:
		a.refuseMissing(n, union.Tag)
	default:
		a.refuseAt(union.Tag.Key, a.notAllowed(tag, union.Tag.Shape))
	}
	n.Discard()
	return nil
}

// An optionTest is one way in which an option of a union can suit a node.
type optionTest func(*tree.Node, *shape.Shape) bool

// optionTests go from the closest to the loosest.
var optionTests = []optionTest{fitsAsWritten, isPlainText, converts, isNatural, takesOneItem}

// chooseByLook returns the option of a union that n is meant as, by the first test
// that any passes. Options are told apart by kind, keys and fixed values, never by
// trying them. If several remain, n is left as it is for the schema to judge. If none
// does, it returns the union.
func chooseByLook(n *tree.Node, union *shape.Shape, tests ...optionTest) *shape.Shape {
	for _, test := range tests {
		var fitting []*shape.Shape
		for _, option := range union.Options {
			if test(n, option) {
				fitting = append(fitting, option)
			}
		}
		fitting = slices.Compact(fitting) // a variant stands once for each value of its tag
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
		return converts(n, s) && s.Kind != shape.String || allows(s, n.Text)
	case !isNatural(n, s):
		return false
	case s.Kind == shape.Integer:
		return converts(n, s)
	case s.Kind == shape.String:
		return s.Enum == nil || allows(s, n.Text)
	case s.Kind == shape.Object:
		return hasKeysOf(n, s)
	}
	return true
}

// allows reports whether text is, as it stands, a value of the enum s.
func allows(s *shape.Shape, text string) bool {
	i := s.MatchEnum(text)
	return i >= 0 && s.Enum[i] == text
}

// hasKeysOf reports whether n has the required keys of s, no others if s is
// closed, and no value that an enum of s rules out.
func hasKeysOf(n *tree.Node, s *shape.Shape) bool {
	missing := len(s.Required())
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

// isPlainText reports whether s takes n as the text that it was written as.
func isPlainText(n *tree.Node, s *shape.Shape) bool {
	unquoted := n.Style == tree.Plain || n.Style == tree.Raw || n.Style == tree.Compact
	return unquoted && s.Kind == shape.String && s.Enum == nil
}

// converts reports whether a lossless repair makes a value of s out of the scalar n.
func converts(n *tree.Node, s *shape.Shape) (ok bool) {
	switch s.Kind {
	case shape.Bool:
		ok = asBool(n) != ""
	case shape.Integer, shape.Number:
		text, isNumber := asNumber(n)
		ok = isNumber && (s.Kind == shape.Number || tree.ParseDecimal(text).Exponent >= 0)
	case shape.String:
		ok = s.MatchEnum(n.Text) >= 0
	case shape.List:
		ok = strings.HasPrefix(n.Text, "[")
	case shape.Object, shape.Union:
		ok = strings.HasPrefix(n.Text, "{")
	default:
	}
	return ok && n.IsScalar()
}

func takesOneItem(_ *tree.Node, s *shape.Shape) bool { return s.Kind == shape.List }
