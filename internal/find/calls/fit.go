package calls

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// fit aligns a whole reply, and each call's arguments to its tool.
func (r *reading) fit(root *tree.Node) {
	r.Frame(root, r.frameShape(root))
	if list := listOf(root); list != nil {
		r.tidyList(list)
	}
	if !root.Is(tree.Faulty) {
		r.Fit(root, r.tools.reply)
	}
	list := root.Get(ListKey)
	if list == nil {
		return
	}
	r.Path.PushKey(ListKey)
	for i, call := range list.Kids {
		r.Path.PushIndex(i)
		r.checkCall(call)
		r.Path.Pop()
		root.Marks |= call.Marks & tree.Faulty
	}
	r.Path.Pop()
}

// frameShape returns the shape by which to tell commentary from a stray argument.
// Only the last call's tool could take one.
func (r *reading) frameShape(root *tree.Node) *shape.Shape {
	if list := listOf(root); len(root.Kids) > 1 && list != nil && len(list.Kids) > 0 {
		if name, _ := partsOf(list.Kids[len(list.Kids)-1]); name != nil && r.tools.lists(name.Text) {
			tool, _ := r.tools.find(name.Text)
			return replyShape(tool.call)
		}
	}
	return r.tools.reply
}

// tidyList reads OK in place of the list, and sets aside the text blocks that
// providers list beside calls.
func (r *reading) tidyList(list *tree.Node) {
	writtenEmpty := list.Kind == tree.List && len(list.Kids) == 0 && list.Text == ""
	if writtenEmpty || list.Kind == tree.String && isOK(list.Text) {
		r.Log.Repair(diag.OKSpelling, list.EntrySpan())
		list.Kind = tree.List
		return
	}
	isOther := func(n *tree.Node) bool { return !isTextBlock(n) }
	if list.Kind != tree.List || !slices.ContainsFunc(list.Kids, isOther) {
		return // to drop every item would turn the reply into OK
	}
	list.Kids = slices.DeleteFunc(list.Kids, func(n *tree.Node) bool {
		if isOther(n) {
			return false
		}
		r.Log.Repair(diag.IgnoredKey, n.Span)
		return true
	})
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

// pick brings a call into the form of fname and arguments, and returns the shape
// that its tool gives it.
func (r *reading) pick(call *tree.Node) *shape.Shape {
	if call.Kind != tree.Map {
		return anyTool.call
	}
	r.flatten(call)
	name, arguments := partsOf(call)
	if name == nil || name.Kind != tree.String {
		return anyTool.call
	}
	tool := r.resolve(name)
	if arguments == nil || len(call.Kids) > len(tool.call.Fields) {
		r.dropEnvelope(call, arguments, tool)
	}
	if arguments != nil {
		r.tidyArguments(arguments, tool)
	}
	return tool.call
}

// resolve spells a tool's name properly and returns that tool. If there is none, it
// refuses the name and returns anyTool.
func (r *reading) resolve(name *tree.Node) *Tool {
	tool, proper := r.tools.find(name.Text)
	if tool == nil {
		problem := diag.Problemf(diag.UnknownName, name.Span, "there is no tool %s", diag.Quote(proper))
		if !r.Log.Full() {
			problem = problem.WithHint(diag.Suggest(proper, r.tools.names))
		}
		r.RefuseAt(NameKey, problem)
		name.Marks |= tree.Faulty
		return anyTool
	}
	if proper != name.Text {
		r.Log.Repair(diag.ToolName, name.Span)
		name.Text = proper
	}
	return tool
}

// flatten undoes the two nestings of a call: under the key function, and under the
// tool's own name.
func (r *reading) flatten(call *tree.Node) {
	name, arguments := partsOf(call)
	switch {
	case name != nil && name.Kind == tree.Map:
		r.Log.Repair(diag.ExtraWrapper, name.Head())
		at := slices.Index(call.Kids, name)
		call.Kids = slices.Concat(call.Kids[:at], name.Kids, call.Kids[at+1:])
	case name != nil, arguments != nil, len(call.Kids) != 1:
	case call.Kids[0].Kind == tree.Map || r.tools.lists(call.Kids[0].Key):
		arguments = call.Kids[0]
		r.Log.Repair(diag.MissingWrapper, arguments.Head())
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
func (r *reading) dropEnvelope(call, arguments *tree.Node, tool *Tool) {
	call.Kids = slices.DeleteFunc(call.Kids, func(entry *tree.Node) bool {
		if !isEnvelope(entry, arguments, tool) {
			return false
		}
		r.Log.Repair(diag.IgnoredKey, entry.EntrySpan())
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
func (r *reading) tidyArguments(arguments *tree.Node, tool *Tool) {
	fields := tool.Arguments.Fields
	switch {
	case arguments.Kind == tree.List && len(arguments.Kids) == 0:
		arguments.Kind, arguments.Text = tree.Null, "[]"
	case isBareValue(arguments) && len(fields) == 1 && tool.Arguments.Closed():
		r.Log.Repair(diag.MissingWrapper, arguments.Span)
		only := &tree.Node{Key: fields[0].Key}
		only.Become(arguments)
		arguments.Become(&tree.Node{Kind: tree.Map, Span: arguments.Span, Kids: []*tree.Node{only}})
	}
}

// isBareValue reports whether n is one value: neither nothing, nor text that may
// hold named arguments.
func isBareValue(n *tree.Node) bool {
	return n.IsScalar() && n.Kind != tree.Null && n.Text != "" && n.Text != "None" && !strings.ContainsAny(n.Text, "{[=:")
}

// checkCall gives an aligned call its arguments if it has none, and has the tool's
// schema judge them.
func (r *reading) checkCall(call *tree.Node) {
	name := call.Get(NameKey)
	if name == nil || name.Is(tree.Faulty) {
		return
	}
	tool, _ := r.tools.find(name.Text)
	if tool == nil { // the name is a number or the like, so it was not looked up
		r.RefuseAt(NameKey, diag.Problemf(diag.UnknownName, name.Span, "there is no tool %s", diag.Quote(name.Text)))
		return
	}
	r.Path.PushKey(ArgumentsKey)
	defer r.Path.Pop()
	arguments := call.Get(ArgumentsKey)
	if arguments == nil || arguments.Kind == tree.Null && !arguments.Is(tree.Faulty) {
		arguments = &tree.Node{Kind: tree.Map, Span: name.Span, Key: ArgumentsKey}
		call.Kids = []*tree.Node{name, arguments}
		if !call.Is(tree.Faulty) {
			r.Fit(arguments, tool.Arguments)
		}
		arguments.Marks |= call.Marks & tree.Faulty
	}
	if tool.Contract != nil {
		tool.Contract.Check(arguments, r.Path, r.Log)
	}
	call.Marks |= arguments.Marks & tree.Faulty
}
