package calls

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// tidyList reads OK in place of the list. Of its items, it sets aside the blocks of words
// that providers list beside calls, and opens the call by which GPT models make several.
func tidyList(list *tree.Node, log *diag.Log) *diag.Problem {
	writtenEmpty := list.Kind == tree.List && len(list.Kids) == 0 && hasWrittenKey(list)
	if writtenEmpty || isOK(tree.TextOf(list)) {
		log.Repair(diag.OKSpelling, list.EntrySpan())
		list.Kind = tree.List
		return nil
	}
	if list.Kind != tree.List || all(list.Kids, isWords) {
		return nil // to drop every item would turn the reply into OK
	}
	calls := make([]*tree.Node, 0, len(list.Kids))
	for _, item := range list.Kids {
		if uses := parallelUses(item); uses != nil {
			log.Repair(diag.ExtraWrapper, item.Head())
			calls = append(calls, uses.Kids...)
		} else if isWords(item) {
			log.Repair(diag.IgnoredKey, item.Span)
		} else {
			calls = append(calls, item)
		}
	}
	list.Kids = calls
	return nil
}

// tidyCall brings a call into the form of fname and arguments, and spells its tool's
// name properly. It refuses a name that no tool has.
func (t *Tools) tidyCall(call *tree.Node, log *diag.Log) *diag.Problem {
	t.flatten(call, log)
	name, arguments := partsOf(call)
	if name == nil || !name.IsScalar() || name.Kind == tree.Null {
		return nil
	}
	namespace := t.namespaceIn(call, name)
	tool, problem := t.resolve(tree.TextOf(namespace), name, log)
	if hasOtherKeys := arguments == nil || len(call.Kids) > 2; problem == nil && hasOtherKeys {
		problem = openEnvelope(call, namespace, tool, log)
	}
	if problem != nil || arguments == nil {
		return problem
	}
	return tidyArguments(arguments, tool.Arguments, log)
}

// flatten undoes the two nestings of a call: under a provider's key, and under the
// tool's own name. It also takes the name out of the arguments.
func (t *Tools) flatten(call *tree.Node, log *diag.Log) {
	name, arguments := partsOf(call)
	switch inner, sole := wrapped(call), soleEntry(call); {
	case inner != nil:
		log.Repair(diag.ExtraWrapper, inner.Head())
		at := slices.Index(call.Kids, inner)
		call.Kids = slices.Concat(call.Kids[:at], inner.Kids, call.Kids[at+1:])
	case name == nil && t.holdsName(arguments):
		last := len(arguments.Kids) - 1
		log.Repair(diag.MisplacedKey, arguments.Kids[last].Head())
		call.Kids, arguments.Kids = append(call.Kids, arguments.Kids[last]), arguments.Kids[:last]
	case name != nil, arguments != nil, sole == nil:
	case sole.Kind == tree.Map || t.lists(sole.Key):
		arguments = sole
		log.Repair(diag.MissingWrapper, arguments.Head())
		name = &tree.Node{Kind: tree.String, Span: arguments.Head(), Text: arguments.Key}
		if inner := soleEntry(arguments); inner != nil && inner.Key == ArgumentsKey && inner.Kind == tree.Map {
			arguments = inner
		}
		call.Kids = newCall(name, arguments).Kids
	}
}

// holdsName reports whether arguments, which may be nil, end in the name of a listed
// tool that takes no name: a brace was closed too late.
func (t *Tools) holdsName(arguments *tree.Node) bool {
	name := arguments.Get("name")
	if name == nil || name != arguments.Kids[len(arguments.Kids)-1] {
		return false
	}
	tool := t.find("", name.Text)
	return tool != nil && tool.Arguments.Closed() && tool.Arguments.Match(name.Key) < 0
}

// tidyArguments brings the arguments of a call into the form of one mapping, where the
// shape that its tool wants leaves one reading. It refuses a schema in place of a value.
func tidyArguments(arguments *tree.Node, want *shape.Shape, log *diag.Log) *diag.Problem {
	if arguments.Kind == tree.List && len(arguments.Kids) == 0 {
		arguments.Kind, arguments.Text = tree.Null, emptyList
	}
	switch inner := soleEntry(arguments); {
	case arguments.Kind == tree.Null && want.Nullable: // any other null is read as left out
		arguments.Kind = tree.Map
	case !want.Closed():
	case inner != nil && inner.Kind == tree.Map && formatKey(inner.Key) == ArgumentsKey && !want.Knows(inner.Key):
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
		if typeOf(entry) == "string" && wantsText(want, entry.Key) {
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
