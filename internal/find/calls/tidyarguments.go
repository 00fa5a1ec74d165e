package calls

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// tidyArguments brings the arguments of a call into the form of one mapping, where the
// shape that its tool wants leaves one reading. It refuses a schema in place of a value.
func tidyArguments(arguments *tree.Node, want *shape.Shape, log *diag.Log) *diag.Problem {
	if arguments.Kind == tree.List && len(arguments.Kids) == 0 {
		arguments.Kind, arguments.Text = tree.Null, emptyList
	}
	switch inner := innerArguments(arguments, want); {
	case arguments.Kind == tree.Null && want.Nullable: // any other null is read as left out
		arguments.Kind = tree.Map
	case !want.Closed():
	case inner != nil:
		log.Repair(diag.ExtraWrapper, inner.Head())
		arguments.Become(inner)
	case isBareValue(arguments) && len(want.Fields) == 1:
		log.Repair(diag.MissingWrapper, arguments.Span)
		arguments.Wrap(tree.Map, want.Fields[0].Key)
	case isListOfEntries(arguments, want):
		log.Repair(diag.ExtraWrapper, diag.SpanAt(arguments.Span.Start, 1))
		var entries []*tree.Node
		for _, item := range arguments.Kids {
			entries = append(entries, item.Kids...)
		}
		arguments.Kind, arguments.Kids = tree.Map, entries
	}
	for _, entry := range arguments.Kids {
		if kind := entry.Get("type"); kind != nil && kind.Text == "string" && wantsText(want, entry.Key) {
			return diag.Problemf(diag.WrongType, entry.Span, "expected text for %s, found its schema", diag.Quote(entry.Key)).
				WithHint("give the value alone")
		}
	}
	return nil
}

func wantsText(want *shape.Shape, key string) bool {
	i := want.Match(key)
	return i >= 0 && want.Fields[i].Shape.Kind == shape.String
}

// innerArguments returns the one entry of n, if that is a mapping under a word for
// arguments which the tool has no use for.
func innerArguments(n *tree.Node, want *shape.Shape) *tree.Node {
	if n.Kind != tree.Map || len(n.Kids) != 1 {
		return nil
	}
	if entry := n.Kids[0]; entry.Kind == tree.Map && fieldOf(entry.Key) == ArgumentsKey && !want.Knows(entry.Key) {
		return entry
	}
	return nil
}

// isBareValue reports whether n is one value: neither nothing, nor text that may
// hold named arguments.
func isBareValue(n *tree.Node) bool {
	return n.IsScalar() && n.Kind != tree.Null && n.Text != "" && n.Text != "None" && !strings.ContainsAny(n.Text, "{[=:")
}

// isListOfEntries reports whether n is a list of one mapping, or of one entry to an
// item, in which each of the tool's keys stands at most once.
func isListOfEntries(n *tree.Node, want *shape.Shape) bool {
	if n.Kind != tree.List {
		return false
	}
	seen := map[int]bool{-1: true}
	for _, item := range n.Kids {
		if item.Kind != tree.Map || len(item.Kids) != 1 && len(n.Kids) > 1 {
			return false
		}
		for _, entry := range item.Kids {
			field := want.Match(entry.Key)
			if seen[field] {
				return false
			}
			seen[field] = true
		}
	}
	return true
}
