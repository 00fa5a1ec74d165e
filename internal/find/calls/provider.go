package calls

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/find/native"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// What providers put in a call besides its name and arguments.
var (
	wrapperKeys    = strings.Fields("functionCall function_call toolUse tool_use tool_call")
	idKeys         = strings.Fields("call_id tool_call_id toolUseId id") // in order of rank
	namespaceKeys  = []string{NamespaceKey, "toolset_name"}
	envelopeKeys   = slices.Concat(idKeys, strings.Fields("index type role status caller async thoughtSignature extra_content"))
	envelopeValues = strings.Fields("function function_call tool_call tool_use assistant")
	idPrefixes     = strings.Fields("call_ toolu_")

	hostedTypes        = strings.Fields("server_tool_use mcp_tool_use mcp_call") // the provider has run these itself
	unfinishedStatuses = strings.Fields("incomplete in_progress")
)

// wrapped returns the entry of call that holds its name and arguments, or nil.
func wrapped(call *tree.Node) *tree.Node {
	name := nameIn(call)
	if name != nil && name.Kind == tree.Map { // as in OpenAI's function: {name, arguments}
		return name
	}
	for _, entry := range call.Kids {
		if name == nil && entry.Kind == tree.Map && slices.Contains(wrapperKeys, entry.Key) && argumentsIn(call) == nil {
			return entry
		}
	}
	return nil
}

// isGeminiPart reports whether n, whose entry list has a key for the list of calls, is instead one
// call with Gemini's other keys beside it.
func isGeminiPart(n, list *tree.Node) bool { return len(n.Kids) > 1 && list.Key == "functionCall" }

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
	arguments := argumentsIn(call)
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
	case slices.Contains(envelopeValues, entry.Text), entry.Is(tree.Settled), lex.HasAnyPrefix(entry.Text, idPrefixes...):
		return true
	case given && (entry.Is(tree.InFlow) || entry.KeySpan.Start < arguments.KeySpan.Start):
		return true // no lost indentation could have put an argument here
	}
	return noArgument && entry.Key != "type"
}

// parallelUses returns the calls within a call of multi_tool_use.parallel, or nil.
func parallelUses(call *tree.Node) *tree.Node {
	arguments := argumentsIn(call)
	uses := arguments.Get("tool_uses")
	if uses.Item(0) == nil || len(arguments.Kids) > 1 || tree.TextOf(nameIn(call)) != "multi_tool_use.parallel" {
		return nil
	}
	return uses
}

// openMessage returns the root of c. If that is a provider's message, or a label over
// calls, it returns what that holds instead, and sets the rest aside.
func (r *reading) openMessage(c *locate.Candidate) *tree.Node {
	if calls := soleEntry(c.Root); r.isLabel(calls) && !c.IsProse {
		c.Repairs = append(c.Repairs, diag.Repair{Code: diag.ExtraWrapper, Span: calls.Head()})
		return calls
	}
	blocks := blocksOf(c.Root)
	if blocks == nil {
		return c.Root
	}
	before := diag.Span{Start: c.Span.Start, End: blocks.Span.Start}
	after := diag.Span{Start: blocks.Span.End, End: max(blocks.Span.End, c.Span.End)}
	c.Repairs = append(c.Repairs, diag.Repair{Code: diag.IgnoredKey, Span: before}, diag.Repair{Code: diag.IgnoredKey, Span: after})
	if reason := c.Root.Get("stop_reason"); reason != nil && reason.Kind == tree.String && !slices.Contains(messageEndings, reason.Text) {
		c.Problem = diag.Problemf(diag.CutOff, reason.Span, "the model did not finish the message: %s", reason.Describe())
	}
	return blocks
}

// messageEndings are the stop reasons of a message of Anthropic's that is whole.
var messageEndings = strings.Fields("tool_use end_turn stop_sequence")

// blocksOf returns the list of blocks in a message of Anthropic's, Bedrock's or
// Gemini's, or nil if n is none.
func blocksOf(n *tree.Node) *tree.Node {
	blocks := n.Get("parts")
	if n.Get("role") != nil {
		blocks = cmp.Or(blocks, n.Get("content"))
	}
	if blocks == nil || blocks.Kind != tree.List || listOf(n) != nil {
		return nil
	}
	return blocks
}

// mentionOtherCalls takes for mentions the calls that a provider's message holds besides
// those of its answer, since its other keys are set aside unread.
func (r *reading) mentionOtherCalls(message *tree.Node) {
	answer := blocksOf(message)
	if answer == nil && message.Get("content") != nil {
		answer = listOf(message)
	}
	if answer == nil {
		return
	}
	for _, entry := range message.Kids {
		for _, item := range tree.OneOrMore(entry) {
			if entry != answer && (r.isCall(item, false) || quotesCall(item)) {
				r.mentions = append(r.mentions, locate.Candidate{Result: syntax.Result{Root: item}, Span: item.Span})
			}
		}
	}
}

// quotesCall reports whether a text in n has a call written within it.
func quotesCall(n *tree.Node) bool {
	return strings.Contains(n.Text, `"arguments"`) || native.Markers.HasCallMarker(n.Text) || slices.ContainsFunc(n.Kids, quotesCall)
}

// The blocks that providers list beside calls. Each type has the key of its content.
var (
	textBlocks      = map[string]string{"": "text", "text": "text", "message": "content"}
	reasoningBlocks = map[string]string{
		"": "reasoningContent", "thinking": "thinking", "redacted_thinking": "data", "reasoning": "summary",
	}
	untypedKeys = strings.Fields("text thought thoughtSignature reasoningContent") // all that a block with no type has
)

// isWords reports whether n is a provider's block of reasoning, or of text with no call in it.
// With a name or arguments, or outside brackets, it is a part of a call that has lost its place.
func isWords(n *tree.Node) bool {
	kind := typeOf(n)
	holds := func(blocks map[string]string) bool { return blocks[kind] != "" && n.Get(blocks[kind]) != nil }
	switch {
	case n.Style == tree.Block, n.Style == tree.Compact, nameIn(n) != nil, argumentsIn(n) != nil:
		return false
	case kind == "" && !all(n.Kids, func(entry *tree.Node) bool { return slices.Contains(untypedKeys, entry.Key) }):
		return false
	}
	return holds(reasoningBlocks) || holds(textBlocks) && (n.Get("thought") != nil || !quotesCall(n))
}

// typeOf returns the type that a provider gives a block or a call, or "".
func typeOf(n *tree.Node) string { return tree.TextOf(n.Get("type")) }

// textsOf returns what a provider's message says beside its calls, without its reasoning.
func textsOf(message *tree.Node) []string {
	texts := appendTexts(nil, message.Get("content"))
	if list := listOf(message); list.Item(0) != nil {
		texts = appendTexts(texts, list)
	}
	return texts
}

// appendTexts appends the text that n is, or that its blocks hold. n may be nil.
func appendTexts(texts []string, n *tree.Node) []string {
	switch {
	case strings.TrimSpace(tree.TextOf(n)) != "":
		texts = append(texts, n.Text)
	case n.Item(0) != nil:
		for _, block := range n.Kids {
			if nameIn(block) == nil && block.Get("thought") == nil {
				texts = appendTexts(texts, cmp.Or(block.Get("text"), block.Get("content")))
			}
		}
	}
	return texts
}
