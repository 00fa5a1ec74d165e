// Package calls reads a tool preparer's reply, in whatever syntax the model used,
// into one tree: a mapping whose tool_call lists calls of fname and arguments.
// An empty list means OK. Each family of native syntax has a file of its own.
package calls

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/describe/contract"
	"github.com/agentdecode/agentdecode/internal/shape"
)

// The keys of the format.
const (
	ListKey      = "tool_call"
	NameKey      = "fname"
	ArgumentsKey = "arguments"
)

// A Tool is what is known about one tool.
type Tool struct {
	Name      string
	Arguments *shape.Shape
	Contract  *contract.Contract // nil if the shape and a Go type's rules say everything

	call *shape.Shape
}

// Tools are the tools that a reply may call. They never change.
type Tools struct {
	byName map[string]*Tool // nil if any tool may be called
	byFold map[string]*Tool // nil for a spelling that fits several
	names  []string
	reply  *shape.Shape
}

var (
	listAliases      = strings.Fields("tool_calls function_call function_calls")
	nameAliases      = strings.Fields("name function_name function tool tool_name action")
	argumentsAliases = strings.Fields("parameters params args input tool_input action_input")

	// anyTool stands for a tool that no catalog describes.
	anyTool = &Tool{Arguments: anyArguments, call: callShape(anyArguments)}

	anyArguments = &shape.Shape{Kind: shape.Object, Items: shape.Untyped}

	// AnyTools allows every name, with any arguments.
	AnyTools = &Tools{reply: replyShape(&shape.Shape{Kind: shape.Object, Picked: true, Fields: anyTool.call.Fields})}

	// landmarks has the keys that show a block to be the answer. Aliases such as
	// name and action are also found in prose.
	landmarks = &shape.Shape{Kind: shape.Object, Fields: []shape.Field{
		{Key: ListKey, Aliases: listAliases, Shape: shape.Untyped},
		{Key: NameKey, Shape: shape.Untyped},
	}}
)

// NewTools allows just these tools, whose names differ.
func NewTools(list []Tool) *Tools {
	t := &Tools{byName: make(map[string]*Tool, len(list)), byFold: make(map[string]*Tool, len(list))}
	item := &shape.Shape{Kind: shape.Union, Picked: true, Options: []*shape.Shape{callShape(&shape.Shape{Kind: shape.Object})}}
	for _, tool := range list {
		tool.call = callShape(tool.Arguments)
		t.byName[tool.Name], t.names = &tool, append(t.names, tool.Name)
		folded := shape.Fold(tool.Name)
		if _, taken := t.byFold[folded]; taken {
			t.byFold[folded] = nil
		} else {
			t.byFold[folded] = &tool
		}
		item.Options = append(item.Options, tool.call)
	}
	t.reply = replyShape(item)
	return t
}

func replyShape(item *shape.Shape) *shape.Shape {
	list := &shape.Shape{Kind: shape.List, Items: item}
	return &shape.Shape{
		Kind:    shape.Object,
		Fields:  []shape.Field{{Key: ListKey, Aliases: listAliases, Required: true, Shape: list}},
		Ignored: strings.Fields("role content refusal annotations"),
	}
}

func callShape(arguments *shape.Shape) *shape.Shape {
	return &shape.Shape{
		Kind: shape.Object,
		Fields: []shape.Field{
			{Key: NameKey, Aliases: nameAliases, Required: true, Shape: &shape.Shape{Kind: shape.String}},
			{Key: ArgumentsKey, Aliases: argumentsAliases, Shape: arguments},
		},
	}
}

// find returns the tool that a written name stands for, and its proper name. The
// tool is nil if there is none.
func (t *Tools) find(written string) (*Tool, string) {
	if tool, ok := t.byName[written]; ok {
		return tool, written
	}
	name, _, _ := strings.Cut(written, "<|") // a token that stuck to it
	name = strings.TrimPrefix(strings.TrimSpace(name), "functions.")
	if t.byName == nil && name != "None" && name != "none" {
		return anyTool, name
	}
	if tool, ok := t.byName[name]; ok {
		return tool, name
	}
	if tool := t.byFold[shape.Fold(name)]; tool != nil {
		return tool, tool.Name
	}
	return nil, name
}

// lists reports whether there is a catalog, and it has the tool.
func (t *Tools) lists(name string) bool {
	tool, _ := t.find(name)
	return tool != nil && tool != anyTool
}
