package toolcall

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/agentdecode/agentdecode/internal/describe/contract"
	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
	"github.com/agentdecode/agentdecode/schema"
)

// ParseCatalog compiles a list of tools in JSON or YAML: the result of MCP's
// tools/list or its array, or the tools of OpenAI's chat or responses API or of
// Anthropic's. Arguments are closed where a schema lists properties and does not
// mention additionalProperties.
//
// To join several lists, give their [Catalog.Tools] to [NewCatalog].
func ParseCatalog(data []byte) (*Catalog, error) {
	root, around, problem := schemadoc.Read(string(data))
	if problem != nil {
		if name := toolAmong(around); name != "" {
			problem.Message = fmt.Sprintf("tool %s: %s", diag.Quote(name), problem.Message)
		}
		return nil, fmt.Errorf("toolcall: %w", problem.In(string(data)))
	}
	list := cmp.Or(root.Get("result").Get("tools"), root.Get("tools"), root)
	if list.Kind != tree.List {
		return nil, errors.New(`toolcall: expected a list of tools, or a mapping with one under "tools"`)
	}
	return NewCatalog(parseTools(nil, list)...)
}

// toolAmong returns the name of the outermost tool among nested collections, or "".
func toolAmong(around []*tree.Node) string {
	for _, n := range slices.Backward(around) {
		if name := textOf(cmp.Or(n.Get("function"), n).Get("name")); name != "" && n.Get("tools") == nil {
			return name
		}
	}
	return ""
}

func parseTools(tools []Tool, list *tree.Node) []Tool {
	for _, entry := range list.Kids {
		if nested := entry.Get("tools"); nested != nil && nested.Kind == tree.List { // a namespace
			tools = parseTools(tools, nested)
		} else {
			tools = append(tools, parseTool(cmp.Or(entry.Get("function"), entry)))
		}
	}
	return tools
}

func parseTool(entry *tree.Node) Tool {
	t := Tool{name: textOf(entry.Get("name")), description: textOf(entry.Get("description"))}
	doc := cmp.Or(entry.Get("inputSchema"), entry.Get("input_schema"), entry.Get("parameters"))
	if doc == nil || doc.Kind == tree.Null {
		if t.err = checkNoArguments(entry); t.err != nil {
			return t
		}
		doc = &tree.Node{Kind: tree.Map, Kids: []*tree.Node{{Kind: tree.Map, Key: "properties"}}}
	}
	compiled, err := contract.Compile(doc, contract.Options{Arguments: true})
	if t.schema, t.err = (*schema.Schema)(compiled), err; err == nil {
		if kind := compiled.Shape().Kind; kind != shape.Object && kind != shape.Any && kind != shape.Union {
			t.err = fmt.Errorf("its arguments must be a mapping, not %s", kind)
		}
	}
	return t
}

// checkNoArguments refuses a tool without a schema that may have arguments all the
// same: its provider defines them, or its schema is under some other key.
func checkNoArguments(entry *tree.Node) error {
	if kind := textOf(entry.Get("type")); kind != "" && kind != "function" {
		return fmt.Errorf("it is of type %s and has no schema", diag.Quote(kind))
	}
	for _, field := range entry.Kids {
		if field.Key != "outputSchema" && (field.Key == "properties" || field.Get("properties") != nil) {
			return fmt.Errorf("its schema must be under inputSchema, input_schema or parameters, not %s", diag.Quote(field.Key))
		}
	}
	return nil
}

func textOf(n *tree.Node) string {
	if n == nil || n.Kind == tree.Null {
		return ""
	}
	return n.Text
}
