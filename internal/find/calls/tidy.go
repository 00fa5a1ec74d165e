package calls

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// tidyList reads OK in place of the list. Of its items, it sets aside the blocks of words
// that providers list beside calls, and opens the call by which GPT models make several.
func tidyList(list *tree.Node, log *diag.Log) *diag.Problem {
	writtenEmpty := list.Kind == tree.List && len(list.Kids) == 0 && list.KeySpan != diag.Span{}
	if writtenEmpty || list.Kind == tree.String && isOK(list.Text) {
		log.Repair(diag.OKSpelling, list.EntrySpan())
		list.Kind = tree.List
		return nil
	}
	isOther := func(n *tree.Node) bool { return !isWords(n) }
	if list.Kind != tree.List || !slices.ContainsFunc(list.Kids, isOther) {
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

// parallelUses returns the calls within a call of multi_tool_use.parallel, or nil.
func parallelUses(call *tree.Node) *tree.Node {
	name, arguments := partsOf(call)
	uses := arguments.Get("tool_uses")
	if uses == nil || name == nil || name.Text != "multi_tool_use.parallel" || len(arguments.Kids) > 1 || uses.Item(0) == nil {
		return nil
	}
	return uses
}

// tidyCall brings a call into the form of fname and arguments, and spells its tool's
// name properly. It refuses a name that no tool has.
func (t *Tools) tidyCall(call *tree.Node, log *diag.Log) *diag.Problem {
	if call.Kind != tree.Map {
		return nil
	}
	t.flatten(call, log)
	name, arguments := partsOf(call)
	if name == nil || !name.IsScalar() || name.Kind == tree.Null {
		return nil
	}
	namespace, within := t.namespaceIn(call, name), ""
	if namespace != nil && namespace.Kind == tree.String {
		within = namespace.Text
	}
	tool, proper, respelt := t.find(within, name.Text)
	if tool == nil {
		return t.unknown(name, proper, log)
	}
	if name.Text = proper; respelt {
		log.Repair(diag.ToolName, name.Span)
	}
	if arguments == nil || len(call.Kids) > len(tool.call.Fields) {
		if problem := openEnvelope(call, namespace, tool, log); problem != nil {
			return problem
		}
	}
	if arguments != nil {
		tidyArguments(arguments, tool, log)
	}
	return nil
}

// unknown returns the problem that no tool has the name.
func (t *Tools) unknown(name *tree.Node, proper string, log *diag.Log) *diag.Problem {
	problem := diag.Problemf(diag.UnknownName, name.Span, "there is no tool %s", diag.Quote(proper))
	if problem.Path = problem.Path.Key(NameKey); !log.Full() && t.names != nil {
		problem = problem.WithHint(diag.Suggest(proper, t.names.Enum))
	}
	return &problem
}

// flatten undoes the two nestings of a call: under a provider's key, and under the
// tool's own name.
func (t *Tools) flatten(call *tree.Node, log *diag.Log) {
	name, arguments := partsOf(call)
	switch inner := wrapped(call); {
	case inner != nil:
		log.Repair(diag.ExtraWrapper, inner.Head())
		at := slices.Index(call.Kids, inner)
		call.Kids = slices.Concat(call.Kids[:at], inner.Kids, call.Kids[at+1:])
	case name != nil, arguments != nil, len(call.Kids) != 1:
	case call.Kids[0].Kind == tree.Map || t.lists(call.Kids[0].Key):
		arguments = call.Kids[0]
		log.Repair(diag.MissingWrapper, arguments.Head())
		name = &tree.Node{Kind: tree.String, Span: arguments.Head(), Key: NameKey, Text: arguments.Key}
		if len(arguments.Kids) == 1 && t.wrapsArguments(name.Text, arguments.Kids[0]) {
			arguments = arguments.Kids[0]
		}
		arguments.Key = ArgumentsKey
		call.Kids = []*tree.Node{name, arguments}
	}
}

// wrapsArguments reports whether the one entry under a tool's name holds its
// arguments, and is not one of them.
func (t *Tools) wrapsArguments(name string, entry *tree.Node) bool {
	if entry.Kind != tree.Map || fieldOf(entry.Key) != ArgumentsKey {
		return false
	}
	tool, _, _ := t.find("", name)
	if tool == nil || !tool.Arguments.Closed() {
		return entry.Key == ArgumentsKey
	}
	return tool.Arguments.Exact(entry.Key) < 0
}

// tidyArguments reads [] as no arguments, and bare text as the one that a tool takes.
func tidyArguments(arguments *tree.Node, tool *Tool, log *diag.Log) {
	fields := tool.Arguments.Fields
	if arguments.Kind == tree.List && len(arguments.Kids) == 0 {
		arguments.Kind, arguments.Text = tree.Null, "[]"
	}
	switch {
	case arguments.Kind == tree.Null && tool.Arguments.Nullable: // any other null is read as left out
		arguments.Kind = tree.Map
	case isBareValue(arguments) && len(fields) == 1 && tool.Arguments.Closed():
		log.Repair(diag.MissingWrapper, arguments.Span)
		arguments.Wrap(tree.Map, fields[0].Key)
	}
}

// isBareValue reports whether n is one value: neither nothing, nor text that may
// hold named arguments.
func isBareValue(n *tree.Node) bool {
	return n.IsScalar() && n.Kind != tree.Null && n.Text != "" && n.Text != "None" && !strings.ContainsAny(n.Text, "{[=:")
}
