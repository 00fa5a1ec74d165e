package toolcall

import (
	"strings"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/internal/describe/prompt"
	"github.com/agentdecode/agentdecode/internal/opaque"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

const promptHead = `If no tool is needed, reply with exactly: OK
Otherwise reply in YAML, with the key tool_call and a list of the calls to make, in order.
Each call has fname, the name of the tool, and arguments, with each argument under its name ({} if there are none).

`

const anyExample = `tool_call:
  - fname: ToolName
    arguments:
      short_text: Lisbon
      long_text: |
        <p>First line</p>
        <p>Second line</p>
`

// Prompt returns the format instructions for a tool preparer whose tools are
// described elsewhere, with an example.
func Prompt() string { return promptHead + prompt.Style + "\nExample:\n" + anyExample }

// Prompt returns the format instructions together with each tool and its
// arguments. The example decodes in strict mode; if no such call can be made up,
// there is none.
func (c *Catalog) Prompt() string {
	var b strings.Builder
	b.WriteString(promptHead)
	if len(c.tools) == 0 {
		b.WriteString("There are no tools.\n")
	} else {
		b.WriteString("Tools and their arguments:\n")
	}
	for _, tool := range c.tools {
		b.WriteString(tool.outline())
	}
	b.WriteString("\n" + prompt.Style)
	if example := c.example(); example != "" {
		b.WriteString("\nExample:\n" + example)
	}
	return b.String()
}

func (t Tool) outline() string {
	const indent = "  "
	root, fields := prompt.Outline(t.contract().Doc(), indent)
	switch {
	case t.contract().Shape().Closed() && fields == "":
		fields = indent + "It has no arguments.\n"
	case root != shape.Object.String() || fields == "":
		fields = indent + "The arguments are " + root + ".\n" + fields
	}
	return strings.TrimSuffix("- "+prompt.Name(t.name)+": "+prompt.Line(t.description), ": ") + "\n" + fields
}

// example returns a call that decodes, with arguments if any tool has them.
func (c *Catalog) example() (text string) {
	for _, tool := range c.tools {
		for arguments := range prompt.Examples(tool.contract().Doc()) {
			call := Call{Name: tool.name, Arguments: *opaque.New[decode.Value](tree.NewTree(arguments, nil))}
			value, err := Result{Calls: []Call{call}}.value()
			if err != nil {
				continue
			}
			written := prompt.YAML(opaque.Open(value).Root())
			if _, _, err := c.Decode(written, decode.Strict()); err != nil {
				continue
			}
			if text = written; len(arguments.Kids) > 0 {
				return text
			}
		}
	}
	return text
}
