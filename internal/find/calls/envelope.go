package calls

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// What providers put in a call besides its name and arguments.
var (
	wrapperKeys    = strings.Fields("functionCall function_call toolUse tool_use tool_call")
	idKeys         = strings.Fields("call_id tool_call_id toolUseId id") // in order of rank
	namespaceKeys  = []string{NamespaceKey, "toolset_name"}
	envelopeKeys   = slices.Concat(idKeys, strings.Fields("index type role status caller async thoughtSignature extra_content"))
	envelopeValues = strings.Fields("function function_call tool_call tool_use assistant")

	hostedTypes        = strings.Fields("server_tool_use mcp_tool_use mcp_call") // the provider has run these itself
	unfinishedStatuses = strings.Fields("incomplete in_progress")
)

// wrapped returns the entry of call that holds its name and arguments, or nil.
func wrapped(call *tree.Node) *tree.Node {
	name, arguments := partsOf(call)
	if name != nil && name.Kind == tree.Map { // as in OpenAI's function: {name, arguments}
		return name
	}
	for _, entry := range call.Kids {
		if name == nil && arguments == nil && entry.Kind == tree.Map && slices.Contains(wrapperKeys, entry.Key) {
			return entry
		}
	}
	return nil
}

// isGeminiPart reports whether n, which has a key for the list of calls, is instead one
// call with Gemini's other keys beside it.
func isGeminiPart(n *tree.Node) bool { return len(n.Kids) > 1 && listOf(n).Key == "functionCall" }

// namespaceIn returns the entry in which a provider gives the namespace of a call, or
// nil. Such a key may also be an argument that has lost its place, so the call must have
// a provider's type, or else the catalog that namespace.
func (t *Tools) namespaceIn(call, name *tree.Node) *tree.Node {
	for _, key := range namespaceKeys {
		entry := call.Get(key)
		if entry == nil || !entry.IsScalar() || !entry.Is(tree.InFlow|tree.Settled) {
			continue
		}
		if slices.Contains(envelopeValues, typeOf(call)) || entry.Is(tree.Settled) ||
			entry.Kind == tree.String && t.Index(entry.Text, name.Text) >= 0 {
			return entry
		}
	}
	return nil
}

// openEnvelope keeps the id and the namespace of a call, and sets aside the provider's
// other keys, unless they may be arguments that have lost their place.
func openEnvelope(call, namespace *tree.Node, tool *Tool, log *diag.Log) *diag.Problem {
	_, arguments := partsOf(call)
	isProviders := func(entry *tree.Node) bool {
		return entry != nil && (entry == namespace || isEnvelope(entry, arguments, tool))
	}
	if status := call.Get("status"); isProviders(status) && slices.Contains(unfinishedStatuses, status.Text) {
		return diag.Problemf(diag.Unfinished, status.Span, "the status of the call is %s", status.Describe())
	}
	for _, key := range idKeys {
		if id := call.Get(key); isProviders(id) && (id.Kind == tree.String || id.Kind == tree.Number) {
			keep(id, IDKey, log)
			break
		}
	}
	if namespace != nil && namespace.Kind == tree.String {
		keep(namespace, NamespaceKey, log)
	}
	call.Kids = slices.DeleteFunc(call.Kids, func(entry *tree.Node) bool {
		if entry.Is(tree.Settled) || !isProviders(entry) {
			return false
		}
		log.Repair(diag.IgnoredKey, entry.EntrySpan())
		return true
	})
	return nil
}

// keep leaves an entry of the envelope in its call, as text under key.
func keep(entry *tree.Node, key string, log *diag.Log) {
	if entry.Key != key {
		log.Repair(diag.Alias, entry.Head())
	}
	entry.Key, entry.Kind, entry.Style = key, tree.String, tree.Exact
	entry.Marks |= tree.Settled
}

// isEnvelope reports whether an entry of a call is surely the provider's, by its
// value, by its place, or because the tool has no such argument.
func isEnvelope(entry, arguments *tree.Node, tool *Tool) bool {
	given := arguments != nil && (arguments.Kind != tree.Null || arguments.Is(tree.InFlow))
	noArgument := tool != anyTool && tool.Arguments.Exact(entry.Key) < 0
	switch {
	case entry.Key == "description": // copied from the list of tools, which has no key arguments
		return given && arguments.Key == ArgumentsKey && noArgument && tool.Arguments.Closed() && entry.Is(tree.InFlow)
	case !slices.Contains(envelopeKeys, entry.Key), entry.Is(tree.MayBeOuter), slices.Contains(hostedTypes, entry.Text):
		return false
	case slices.Contains(envelopeValues, entry.Text), entry.Is(tree.Settled):
		return true
	case strings.HasPrefix(entry.Text, "call_"), strings.HasPrefix(entry.Text, "toolu_"): // an id
		return true
	case given && (entry.Is(tree.InFlow) || entry.KeySpan.Start < arguments.KeySpan.Start):
		return true // no lost indentation could have put an argument here
	}
	return noArgument && entry.Key != "type"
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
