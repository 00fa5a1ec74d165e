package calls

import (
	"slices"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// tidyList reads OK in place of the list. Of its items, it sets aside the blocks of words
// that providers list beside calls, and opens the call by which GPT models make several.
func tidyList(list *tree.Node, log *diag.Log) *diag.Problem {
	writtenEmpty := list.Kind == tree.List && len(list.Kids) == 0 && hasWrittenKey(list)
	if writtenEmpty || list.Kind == tree.String && isOK(list.Text) {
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
	if arguments == nil {
		return nil
	}
	return tidyArguments(arguments, tool.Arguments, log)
}

// unknown returns the problem that no tool has the name.
func (t *Tools) unknown(name *tree.Node, proper string, log *diag.Log) *diag.Problem {
	problem := diag.Problemf(diag.UnknownName, name.Span, "there is no tool %s", diag.Quote(proper))
	if problem.Path = problem.Path.Key(NameKey); !log.Full() && t.names != nil {
		problem.WithHint(diag.Suggest(proper, t.names.Enum))
	}
	return problem
}

// flatten undoes the two nestings of a call: under a provider's key, and under the
// tool's own name. It also takes the name out of the arguments.
func (t *Tools) flatten(call *tree.Node, log *diag.Log) {
	name, arguments := partsOf(call)
	switch inner := wrapped(call); {
	case inner != nil:
		log.Repair(diag.ExtraWrapper, inner.Head())
		at := slices.Index(call.Kids, inner)
		call.Kids = slices.Concat(call.Kids[:at], inner.Kids, call.Kids[at+1:])
	case name == nil && t.holdsName(arguments):
		name = arguments.Get("name")
		log.Repair(diag.MisplacedKey, name.Head())
		arguments.Kids = slices.DeleteFunc(arguments.Kids, func(entry *tree.Node) bool { return entry == name })
		call.Kids = append(call.Kids, name)
	case name != nil, arguments != nil, len(call.Kids) != 1:
	case call.Kids[0].Kind == tree.Map || t.lists(call.Kids[0].Key):
		arguments = call.Kids[0]
		log.Repair(diag.MissingWrapper, arguments.Head())
		name = &tree.Node{Kind: tree.String, Span: arguments.Head(), Key: NameKey, Text: arguments.Key}
		if len(arguments.Kids) == 1 && arguments.Kids[0].Key == ArgumentsKey && arguments.Kids[0].Kind == tree.Map {
			arguments = arguments.Kids[0]
		}
		arguments.Key = ArgumentsKey
		call.Kids = []*tree.Node{name, arguments}
	}
}

// holdsName reports whether arguments, which may be nil, end in the name of a listed
// tool that takes no name: a brace was closed too late.
func (t *Tools) holdsName(arguments *tree.Node) bool {
	name := arguments.Get("name")
	if name == nil || name != arguments.Kids[len(arguments.Kids)-1] {
		return false
	}
	tool, _, _ := t.find("", name.Text)
	return tool != nil && tool.Arguments.Closed() && tool.Arguments.Match(name.Key) < 0
}
