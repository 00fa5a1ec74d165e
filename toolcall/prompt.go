package toolcall

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/internal/describe/prompt"
	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/find/calls"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// Prompt returns the format instructions for a tool preparer whose tools are
// described elsewhere, with an example.
func Prompt() string { return anyPrompt(prompt.YAML) }

// JSONPrompt is [Prompt] for a reply in JSON.
func JSONPrompt() string { return anyPrompt(prompt.JSON) }

// Prompt returns the format instructions together with each tool and its
// arguments. The example has only required arguments and decodes in strict mode;
// if no such call can be made up, there is none.
func (c *Catalog) Prompt() string { return c.prompt(prompt.YAML) }

// JSONPrompt is [Catalog.Prompt] for a reply in JSON.
func (c *Catalog) JSONPrompt() string { return c.prompt(prompt.JSON) }

func anyPrompt(n prompt.Notation) string {
	arguments := schemadoc.Map(textEntry("short_text", "Lisbon"), textEntry("long_text", "<p>First line</p>\n<p>Second line</p>\n"))
	return promptHead(n, nil) + n.Ending(n.Write(batchOf(callOf("ToolName", arguments))))
}

func (c *Catalog) prompt(n prompt.Notation) string {
	if len(c.tools) == 0 {
		return "There are no tools, so reply with exactly: " + noCall(n) + "\n"
	}
	var b strings.Builder
	b.WriteString(promptHead(n, c.required) + "\nTools and their arguments:\n")
	for _, tool := range c.tools {
		b.WriteString(tool.outline())
	}
	return b.String() + n.Ending(c.example(n))
}

func noCall(n prompt.Notation) string {
	if n.Name == prompt.JSON.Name {
		return `{"tool_call": []}`
	}
	return "OK"
}

func promptHead(n prompt.Notation, required []string) string {
	start := "If no tool is needed, reply with exactly: " + noCall(n) + "\nOtherwise reply"
	if len(required) > 0 {
		start = "You must call " + prompt.Line(strings.Join(required, " and ")) + ".\nReply"
	}
	return fmt.Sprintf(`%s in %s, with the key tool_call and a list of the calls to make, in order.
Each call has fname, the name of the tool, and arguments, with each argument under its name ({} if there are none).
`, start, n.Name)
}

func (t Tool) outline() string {
	const indent = "  "
	root, keys := prompt.Outline(t.contract().Doc(), indent)
	switch {
	case t.contract().Shape().Closed() && keys == "":
		keys = indent + "It has no arguments.\n"
	case root != shape.Object.String() || keys == "":
		keys = indent + "The arguments are " + root + ".\n" + keys
	}
	return strings.TrimSuffix("- "+prompt.Name(t.label)+": "+prompt.Line(t.description), ": ") + "\n" + keys
}

// example returns a reply that decodes: a call of each tool that must be called, or
// else one call, with arguments if any tool requires them.
func (c *Catalog) example(n prompt.Notation) (bare string) {
	if len(c.required) > 0 {
		return c.written(n, slices.DeleteFunc(c.Tools(), func(t Tool) bool { return !slices.Contains(c.required, t.label) })...)
	}
	for _, tool := range c.tools {
		if len(schemadoc.Kids(prompt.Least(tool.contract().Doc()))) == 0 {
			bare = cmp.Or(bare, c.written(n, tool))
		} else if text := c.written(n, tool); text != "" {
			return text
		}
	}
	return bare
}

// written returns a batch that calls the tools with just their required arguments, or ""
// unless that decodes in strict mode.
func (c *Catalog) written(n prompt.Notation, tools ...Tool) string {
	var batch []*tree.Node
	for _, tool := range tools {
		arguments := prompt.Least(tool.contract().Doc())
		if arguments == nil {
			return ""
		}
		batch = append(batch, callOf(tool.label, arguments))
	}
	text := n.Write(batchOf(batch...))
	if _, _, err := c.Decode(text, decode.Strict()); err != nil {
		return ""
	}
	return text
}

func callOf(name string, arguments *tree.Node) *tree.Node {
	return schemadoc.Map(textEntry(calls.NameKey, name), schemadoc.Entry(calls.ArgumentsKey, arguments))
}

func batchOf(batch ...*tree.Node) *tree.Node {
	return schemadoc.With(calls.ListKey, schemadoc.List(batch...))
}
