package calls

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/find/native"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// openMessage returns the root of c. If that is a provider's message, or a label over
// calls, it returns what that holds instead, and sets the rest aside.
func (r *reading) openMessage(c *locate.Candidate) *tree.Node {
	if calls := r.labelled(c.Root); calls != nil && !c.IsProse {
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

var (
	// messageEndings are the stop reasons of a message of Anthropic's that is whole.
	messageEndings = strings.Fields("tool_use end_turn stop_sequence")
	// callLabels are the keys, besides those of the format, that models put over their calls.
	callLabels = strings.Fields("call calls actions functions tools")
)

// labelled returns the one entry of n, if its key says nothing and it holds only calls.
func (r *reading) labelled(n *tree.Node) *tree.Node {
	if n.Kind != tree.Map || len(n.Kids) != 1 || len(n.Kids[0].Kids) == 0 || r.tools.lists(n.Kids[0].Key) {
		return nil
	}
	entry := n.Kids[0]
	isLabel := slices.Contains(callLabels, entry.Key) || prose.IsLabel(entry.Key)
	if !isLabel || !all(itemsOf(entry), func(item *tree.Node) bool { return r.isCall(item, false) }) {
		return nil
	}
	return entry
}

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

// otherCalls returns, as mentions, the calls that a provider's message holds besides
// those of its answer, since its other keys are set aside unread.
func (r *reading) otherCalls(c *locate.Candidate) (mentions []locate.Candidate) {
	answer := blocksOf(c.Root)
	if answer == nil && len(c.Root.Kids) > 1 && c.Root.Get("content") != nil {
		answer = listOf(c.Root)
	}
	if answer == nil {
		return nil
	}
	for _, entry := range c.Root.Kids {
		for _, item := range itemsOf(entry) {
			if entry != answer && (r.isCall(item, false) || quotesCall(item)) {
				mentions = append(mentions, locate.Candidate{Result: syntax.Result{Root: item}, Span: item.Span})
			}
		}
	}
	return mentions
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

// isWords reports whether n is a provider's block of reasoning, or of text with no call
// in it. With a tool's name it is a call, whose arguments have lost their place.
func isWords(n *tree.Node) bool {
	kind := typeOf(n)
	holds := func(blocks map[string]string) bool { return blocks[kind] != "" && n.Get(blocks[kind]) != nil }
	reasons := holds(reasoningBlocks) || holds(textBlocks) && n.Get("thought") != nil
	if !reasons && (!holds(textBlocks) || quotesCall(n)) {
		return false
	}
	name, _ := partsOf(n)
	return name == nil && (kind != "" || all(n.Kids, func(entry *tree.Node) bool { return slices.Contains(untypedKeys, entry.Key) }))
}

// typeOf returns the type that a provider gives a block or a call, or "".
func typeOf(n *tree.Node) string {
	if entry := n.Get("type"); entry != nil {
		return entry.Text
	}
	return ""
}

// textsOf returns what a provider's message says beside its calls, without its reasoning.
func textsOf(message *tree.Node) []string {
	texts := appendTexts(nil, message.Get("content"))
	if list := listOf(message); list != nil && list.Kind == tree.List {
		texts = appendTexts(texts, list)
	}
	return texts
}

// appendTexts appends the text that n is, or that its blocks hold. n may be nil.
func appendTexts(texts []string, n *tree.Node) []string {
	switch {
	case n == nil:
	case n.Kind == tree.String && strings.TrimSpace(n.Text) != "":
		texts = append(texts, n.Text)
	case n.Kind == tree.List:
		for _, block := range n.Kids {
			if name, _ := partsOf(block); name == nil && block.Get("thought") == nil {
				texts = appendTexts(texts, cmp.Or(block.Get("text"), block.Get("content")))
			}
		}
	}
	return texts
}
