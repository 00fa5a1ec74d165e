package calls

import (
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/native"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// The keys of the format.
const (
	ListKey      = "tool_call"
	NameKey      = native.NameKey
	ArgumentsKey = native.ArgumentsKey
	IDKey        = native.IDKey
	NamespaceKey = "namespace"
)

// A Tool is what is known about one tool.
type Tool struct {
	Name      string // which no other tool has
	Qualified string // likewise; with its namespace
	Portable  string // likewise; as providers are sent it
	Namespace string
	Arguments *shape.Shape
}

// Tools are the tools that a reply may call. They never change.
type Tools struct {
	list  []Tool
	index map[string]int // by each of their names
	names *shape.Shape   // the enum of their names; nil if any tool may be called
	reply *shape.Shape
}

var (
	listAliases      = strings.Fields("tool_calls function_call function_calls tool_uses")
	nameAliases      = strings.Fields("name function_name function tool tool_name action func_name func api_name recipient_name")
	argumentsAliases = strings.Fields("parameters params args input tool_input action_input kwargs")

	// anyTool stands for a tool that no catalog describes.
	anyTool = &Tool{Arguments: &shape.Shape{Kind: shape.Object, Items: shape.Untyped}}

	// AnyTools allows every name, with any arguments.
	AnyTools = new(Tools).calledAs(callShape(anyTool.Arguments))

	// landmarks has the keys that show a block to be the answer. Aliases such as
	// name and action are also found in prose.
	landmarks = &shape.Shape{Kind: shape.Object, Fields: []shape.Field{
		{Key: ListKey, Aliases: listAliases, Shape: shape.Untyped},
		{Key: NameKey, Shape: shape.Untyped},
	}}
)

// NewTools allows just these tools, whose names differ. It keeps the list.
func NewTools(list []Tool) *Tools {
	variants, index := make([]shape.Variant, len(list)), make(map[string]int, len(list))
	for i, tool := range list {
		index[tool.Name], index[tool.Qualified], index[tool.Portable] = i, i, i
		variants[i] = shape.Variant{Value: tool.Name, Shape: callShape(tool.Arguments)}
	}
	call := shape.Tagged(NameKey, variants)
	call.Tag.Aliases = nameAliases
	return (&Tools{list: list, index: index, names: call.Tag.Shape}).calledAs(call)
}

// calledAs gives t the shape of a reply whose calls have the shape call.
func (t *Tools) calledAs(call *shape.Shape) *Tools {
	call.Tidy = t.tidyCall
	list := &shape.Shape{Kind: shape.List, Items: call, Tidy: tidyList}
	t.reply = &shape.Shape{
		Kind:         shape.Object,
		Fields:       []shape.Field{{Key: ListKey, Aliases: listAliases, Required: true, Shape: list}},
		NeverIgnores: true,
		Ignored:      strings.Fields("role content refusal annotations"),
	}
	return t
}

// Shape returns the shape of a reply that calls the tools.
func (t *Tools) Shape() *shape.Shape { return t.reply }

// CallShape returns the shape of one call of the tools.
func (t *Tools) CallShape() *shape.Shape { return t.reply.Fields[0].Shape.Items }

func callShape(arguments *shape.Shape) *shape.Shape {
	return &shape.Shape{
		Kind:         shape.Object,
		NeverIgnores: true,
		Fields: []shape.Field{
			{Key: NameKey, Aliases: nameAliases, Required: true, Shape: &shape.Shape{Kind: shape.String}},
			{Key: ArgumentsKey, Aliases: argumentsAliases, Shape: arguments, Default: &tree.Node{Kind: tree.Map}},
		},
	}
}

// Qualify returns the name of a tool with its namespace, unless that is the default.
func Qualify(namespace, name string) string {
	if namespace == "" || namespace == native.DefaultNamespace {
		return name
	}
	return namespace + "." + name
}

// Index returns the place in the list of the tool with just this as one of its names, or -1.
// If a namespace is given, the tool must be in it.
func (t *Tools) Index(namespace, name string) int {
	if i, ok := t.index[Qualify(namespace, name)]; ok {
		return i
	}
	if i, ok := t.index[name]; ok && t.list[i].Namespace == namespace {
		return i
	}
	return -1
}

// find returns the listed tool that a written name stands for, in any spelling, or nil.
func (t *Tools) find(namespace, written string) *Tool {
	if t.names == nil {
		return nil
	}
	i, name := t.Index(namespace, written), native.BareName(written)
	if i < 0 {
		i = t.Index(namespace, name)
	}
	if i < 0 {
		i = t.names.MatchEnum(Qualify(namespace, name))
	}
	if i < 0 {
		return nil
	}
	return &t.list[i]
}

// resolve returns the tool that a name stands for, and spells the name properly. It refuses one that no tool has.
func (t *Tools) resolve(namespace string, name *tree.Node, log *diag.Log) (*Tool, *diag.Problem) {
	tool, proper := t.find(namespace, name.Text), native.BareName(name.Text)
	switch {
	case tool != nil:
		proper = tool.Name
	case t.names == nil && proper != "None" && proper != "none":
		tool = anyTool
	default:
		proper = Qualify(namespace, proper)
		problem := diag.Problemf(diag.UnknownName, name.Span, "there is no tool %s", diag.Quote(proper))
		if problem.Path = problem.Path.Key(NameKey); !log.Full() && t.names != nil {
			problem.WithHint(diag.Suggest(proper, t.names.Enum))
		}
		return nil, problem
	}
	if proper != name.Text && t.Index(namespace, name.Text) < 0 {
		log.Repair(diag.ToolName, name.Span)
	}
	name.Text = proper
	if name.IsPlainText() && prose.IsVariable(proper) { // tools are named so, unlike the text of their arguments
		name.Style = tree.Exact
	}
	return tool, nil
}

// lists reports whether there is a catalog, and it has the tool.
func (t *Tools) lists(name string) bool { return t.find("", name) != nil }

// areNamedIn reports whether a word of text is the name of a listed tool.
func (t *Tools) areNamedIn(text string) bool {
	isBreak := func(r rune) bool { return r < utf8.RuneSelf && r != '.' && r != '\\' && !lex.IsNameByte(byte(r)) }
	for word := range strings.FieldsFuncSeq(text, isBreak) {
		if t.lists(strings.ReplaceAll(word, `\_`, "_")) {
			return true
		}
	}
	return false
}

// takers returns the names of the listed tools that have an argument for each key of the mapping n.
func (t *Tools) takers(n *tree.Node) (names []string) {
	for _, tool := range t.list {
		if len(n.Kids) > 0 && all(n.Kids, func(entry *tree.Node) bool { return tool.Arguments.Exact(entry.Key) >= 0 }) {
			names = append(names, tool.Name)
		}
	}
	return names
}

// RespellUnder gives the text under key, at any depth of n and also in a list, the
// spelling of the one tool that it names, as in a call. names is their enum. A
// leading + stays.
func RespellUnder(key string, names *shape.Shape, n *tree.Node, log *diag.Log) {
	for _, kid := range n.Kids {
		if n.Kind != tree.Map || kid.Key != key {
			RespellUnder(key, names, kid, log)
			continue
		}
		respell(kid, names, log)
		for _, item := range kid.Kids {
			respell(item, names, log)
		}
	}
}

func respell(n *tree.Node, names *shape.Shape, log *diag.Log) {
	if n.Kind != tree.String {
		return
	}
	written := strings.TrimPrefix(n.Text, "+")
	if i := names.MatchEnum(written); i >= 0 && names.Enum[i] == written {
		return
	}
	if i := names.MatchEnum(native.BareName(written)); i >= 0 {
		n.Text = strings.TrimSuffix(n.Text, written) + names.Enum[i]
		log.Repair(diag.ToolName, n.Span)
	}
}
