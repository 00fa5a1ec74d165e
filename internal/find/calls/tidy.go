package calls

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// tidyList reads OK in place of the list, and sets aside the text blocks that
// providers list beside calls.
func tidyList(list *tree.Node, log *diag.Log) *diag.Problem {
	writtenEmpty := list.Kind == tree.List && len(list.Kids) == 0 && list.Text == ""
	if writtenEmpty || list.Kind == tree.String && isOK(list.Text) {
		log.Repair(diag.OKSpelling, list.EntrySpan())
		list.Kind = tree.List
		return nil
	}
	isOther := func(n *tree.Node) bool { return !isTextBlock(n) }
	if list.Kind != tree.List || !slices.ContainsFunc(list.Kids, isOther) {
		return nil // to drop every item would turn the reply into OK
	}
	list.Kids = slices.DeleteFunc(list.Kids, func(n *tree.Node) bool {
		if isOther(n) {
			return false
		}
		log.Repair(diag.IgnoredKey, n.Span)
		return true
	})
	return nil
}

// isTextBlock reports whether n is a provider's block of words. With a tool's name
// it is a call, whose arguments type and text have lost their place.
func isTextBlock(n *tree.Node) bool {
	kind := n.Get("type")
	if kind == nil || kind.Text != "text" && kind.Text != "thinking" || n.Get(kind.Text) == nil {
		return false
	}
	name, _ := partsOf(n)
	return name == nil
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
	tool, proper, respelt := t.find(namespaceOf(call), name.Text)
	if tool == nil {
		return t.unknown(name, proper, log)
	}
	if name.Text = proper; respelt {
		log.Repair(diag.ToolName, name.Span)
	}
	if arguments == nil || len(call.Kids) > len(tool.call.Fields) {
		dropEnvelope(call, arguments, tool, log)
	}
	if arguments != nil {
		tidyArguments(arguments, tool, log)
	}
	return nil
}

// namespaceOf returns the namespace that a provider names in a call, or "". Without
// brackets, such a key may be an argument that has lost its indentation.
func namespaceOf(call *tree.Node) string {
	if entry := call.Get(NamespaceKey); entry != nil && entry.Kind == tree.String && entry.Is(tree.InFlow) {
		return entry.Text
	}
	return ""
}

// unknown returns the problem that no tool has the name.
func (t *Tools) unknown(name *tree.Node, proper string, log *diag.Log) *diag.Problem {
	problem := diag.Problemf(diag.UnknownName, name.Span, "there is no tool %s", diag.Quote(proper))
	if problem.Path = problem.Path.Key(NameKey); !log.Full() && t.names != nil {
		problem = problem.WithHint(diag.Suggest(proper, t.names.Enum))
	}
	return &problem
}

// flatten undoes the two nestings of a call: under the key function, and under the
// tool's own name.
func (t *Tools) flatten(call *tree.Node, log *diag.Log) {
	name, arguments := partsOf(call)
	switch {
	case name != nil && name.Kind == tree.Map:
		log.Repair(diag.ExtraWrapper, name.Head())
		at := slices.Index(call.Kids, name)
		call.Kids = slices.Concat(call.Kids[:at], name.Kids, call.Kids[at+1:])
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

// What providers put in a call besides its name and arguments.
var (
	envelopeKeys   = strings.Fields("id call_id tool_call_id index type role status")
	envelopeValues = strings.Fields("function function_call tool_call tool_use assistant")
)

// dropEnvelope sets aside a provider's own keys, unless they may be arguments that
// have lost their place.
func dropEnvelope(call, arguments *tree.Node, tool *Tool, log *diag.Log) {
	call.Kids = slices.DeleteFunc(call.Kids, func(entry *tree.Node) bool {
		if !isEnvelope(entry, arguments, tool) {
			return false
		}
		log.Repair(diag.IgnoredKey, entry.EntrySpan())
		return true
	})
}

// isEnvelope reports whether an entry of a call is surely the provider's, by its
// value, by its place, or because the tool has no such argument.
func isEnvelope(entry, arguments *tree.Node, tool *Tool) bool {
	given := arguments != nil && (arguments.Kind != tree.Null || arguments.Is(tree.InFlow))
	switch {
	case !slices.Contains(envelopeKeys, entry.Key), entry.Is(tree.Adrift):
		return false
	case slices.Contains(envelopeValues, entry.Text):
		return true
	case strings.HasPrefix(entry.Text, "call_"), strings.HasPrefix(entry.Text, "toolu_"): // an id
		return true
	case given && (entry.Is(tree.InFlow) || entry.KeySpan.Start < arguments.KeySpan.Start):
		return true // no lost indentation could have put an argument here
	}
	return tool != anyTool && tool.Arguments.Exact(entry.Key) < 0 && entry.Key != "type"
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
