// Package calls reads a tool preparer's reply, in whatever syntax the model used,
// into one tree: a mapping whose tool_call lists calls of fname and arguments.
// An empty list means OK. Each family of native syntax has a file of its own.
package calls

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/find/native"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// The keys of the format.
const (
	ListKey      = "tool_call"
	NameKey      = native.NameKey
	ArgumentsKey = native.ArgumentsKey
)

// A Tool is what is known about one tool.
type Tool struct {
	Name      string
	Arguments *shape.Shape

	call *shape.Shape
}

// Tools are the tools that a reply may call. They never change.
type Tools struct {
	list  []Tool
	names *shape.Shape // the enum of their names; nil if any tool may be called
	reply *shape.Shape
}

var (
	listAliases      = strings.Fields("tool_calls function_call function_calls")
	nameAliases      = strings.Fields("name function_name function tool tool_name action")
	argumentsAliases = strings.Fields("parameters params args input tool_input action_input")

	// anyTool stands for a tool that no catalog describes.
	anyTool = &Tool{Arguments: anyArguments, call: callShape(anyArguments)}

	anyArguments = &shape.Shape{Kind: shape.Object, Items: shape.Untyped}

	// AnyTools allows every name, with any arguments.
	AnyTools = new(Tools).calledAs(callShape(anyArguments))

	// landmarks has the keys that show a block to be the answer. Aliases such as
	// name and action are also found in prose.
	landmarks = &shape.Shape{Kind: shape.Object, Fields: []shape.Field{
		{Key: ListKey, Aliases: listAliases, Shape: shape.Untyped},
		{Key: NameKey, Shape: shape.Untyped},
	}}
)

// NewTools allows just these tools, whose names differ.
func NewTools(list []Tool) *Tools {
	list = slices.Clone(list)
	variants := make([]shape.Variant, len(list))
	for i := range list {
		list[i].call = callShape(list[i].Arguments)
		variants[i] = shape.Variant{Value: list[i].Name, Shape: list[i].call}
	}
	call := shape.Tagged(NameKey, variants)
	call.Tag.Aliases = nameAliases
	return (&Tools{list: list, names: call.Tag.Shape}).calledAs(call)
}

// calledAs gives t the shape of a reply whose calls have the shape call.
func (t *Tools) calledAs(call *shape.Shape) *Tools {
	call.Tidy = t.tidyCall
	list := &shape.Shape{Kind: shape.List, Items: call, Tidy: tidyList}
	t.reply = &shape.Shape{
		Kind:    shape.Object,
		Fields:  []shape.Field{{Key: ListKey, Aliases: listAliases, Required: true, Shape: list}},
		Ignored: strings.Fields("role content refusal annotations"),
	}
	return t
}

// Shape returns the shape of a reply that calls the tools.
func (t *Tools) Shape() *shape.Shape { return t.reply }

func callShape(arguments *shape.Shape) *shape.Shape {
	return &shape.Shape{
		Kind: shape.Object,
		Fields: []shape.Field{
			{Key: NameKey, Aliases: nameAliases, Required: true, Shape: &shape.Shape{Kind: shape.String}},
			{Key: ArgumentsKey, Aliases: argumentsAliases, Shape: arguments, Default: &tree.Node{Kind: tree.Map}},
		},
	}
}

// find returns the tool that a written name stands for, and its proper name. The
// tool is nil if there is none.
func (t *Tools) find(written string) (*Tool, string) {
	name, _, _ := strings.Cut(written, "<|") // a token that stuck to it
	name = strings.TrimPrefix(strings.TrimSpace(name), "functions.")
	if t.names == nil {
		if name == "None" || name == "none" {
			return nil, name
		}
		return anyTool, name
	}
	i := t.names.MatchEnum(written)
	if i < 0 || t.list[i].Name != written {
		i = t.names.MatchEnum(name)
	}
	if i < 0 {
		return nil, name
	}
	return &t.list[i], t.list[i].Name
}

// lists reports whether there is a catalog, and it has the tool.
func (t *Tools) lists(name string) bool {
	tool, _ := t.find(name)
	return tool != nil && tool != anyTool
}
