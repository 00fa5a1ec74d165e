package toolcall

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/describe/contract"
	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/opaque"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
	"github.com/agentdecode/agentdecode/schema"
)

// The keys of the providers' tool lists. Each is also read in snake case.
var (
	listHolders = strings.Fields("result toolConfig")                           // a mapping around the list
	listKeys    = strings.Fields("tools functionDeclarations functions")        // a list of tools
	toolHolders = strings.Fields("function custom toolSpec")                    // a mapping around one tool
	schemaKeys  = strings.Fields("inputSchema parameters parametersJsonSchema") // the schema of its arguments
	resultKeys  = strings.Fields("outputSchema response responseJsonSchema")    // the schema of its result
)

// ParseCatalog compiles a list of tools in JSON or YAML, as MCP, OpenAI, Anthropic,
// Gemini, Bedrock or Ollama has it, or as a Catalog or Tool is marshalled. Arguments
// are closed where a schema lists properties and does not mention additionalProperties.
// Tools that are not functions are left out; see [Catalog.Skipped].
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
	root = unwrap(root, listHolders)
	isOneTool := under(unwrap(root, toolHolders), schemaKeys) != nil
	if root.Kind != tree.List && nestedList(root) == nil && !isOneTool {
		return nil, errors.New(`toolcall: expected a list of tools, or a mapping with one under "tools"`)
	}
	var list toolList
	if root.Get("type") == nil {
		root = cmp.Or(nestedList(root), root) // the rest is not about tools, as in a whole request
	}
	list.add(root, namespace{})
	catalog, err := NewCatalog(list.tools...)
	if err != nil {
		return nil, err
	}
	catalog.skipped = list.skipped
	return catalog, nil
}

// Skipped names the entries that [ParseCatalog] left out because their arguments have no
// schema: hosted tools, those that a provider defines, and custom tools that take free
// text. A call to one of them is refused, like any unknown tool.
func (c *Catalog) Skipped() []string { return slices.Clone(c.skipped) }

// toolAmong returns the name of the outermost tool among nested collections, or "".
func toolAmong(around []*tree.Node) string {
	for _, n := range slices.Backward(around) {
		if name := textOf(unwrap(n, toolHolders).Get("name")); name != "" && nestedList(n) == nil {
			return name
		}
	}
	return ""
}

// A toolList collects the entries of a provider's list.
type toolList struct {
	tools   []Tool
	skipped []string
}

// add takes one entry, or all those of a list or a group.
func (l *toolList) add(entry *tree.Node, in namespace) {
	if entry.Kind == tree.List {
		for _, item := range entry.Kids {
			l.add(item, in)
		}
		return
	}
	nested, foreign := nestedList(entry), foreignTools(entry)
	switch {
	case nested != nil && textOf(entry.Get("type")) == "namespace":
		l.add(nested, namespace{name: textOf(entry.Get("name")), description: textOf(entry.Get("description"))})
	case nested != nil:
		l.add(nested, in)
		l.skipped = append(l.skipped, foreign...) // Gemini's entries may hold both kinds
	case len(foreign) > 0:
		l.skipped = append(l.skipped, foreign...)
	default:
		l.tools = append(l.tools, parseTool(unwrap(entry, toolHolders), in))
	}
}

// foreignTools names the tools of an entry that is not a function. Most providers
// give such a one a type of its own; Gemini and Bedrock give it a key of its own.
func foreignTools(entry *tree.Node) (names []string) {
	kind, tool := textOf(entry.Get("type")), unwrap(entry, toolHolders)
	name := textOf(tool.Get("name"))
	switch {
	case entry.Kind != tree.Map, kind == "function", name != "" && (kind == "" || givesSchema(tool)):
		return nil
	case kind != "":
		return []string{cmp.Or(name, kind)}
	}
	for _, field := range entry.Kids {
		if field.IsScalar() && field.Kind != tree.Null || givesSchema(field) {
			return nil // a function that lacks its name
		}
		if field.Kind != tree.Null && !isAmong(field.Key, listKeys) {
			names = append(names, field.Key)
		}
	}
	return names
}

func givesSchema(entry *tree.Node) bool {
	return under(entry, schemaKeys) != nil || straySchema(entry) != nil
}

func parseTool(entry *tree.Node, in namespace) Tool {
	t := Tool{name: textOf(entry.Get("name")), description: textOf(entry.Get("description")), namespace: in}
	doc, err := argumentsSchema(entry)
	if err == nil {
		t.schema, err = compileArguments(doc)
	}
	t.err = err
	return t
}

// argumentsSchema returns the schema of a tool's arguments. A tool that gives none takes none.
func argumentsSchema(entry *tree.Node) (*tree.Node, error) {
	doc := under(entry, schemaKeys)
	if doc == nil {
		if stray := straySchema(entry); stray != nil {
			const message = "its schema must be under inputSchema, input_schema or parameters, not %s"
			return nil, fmt.Errorf(message, diag.Quote(stray.Key))
		}
		return schemadoc.Map(schemadoc.Entry("properties", schemadoc.Map())), nil
	}
	if len(doc.Kids) == 1 {
		doc = cmp.Or(doc.Get("json"), doc) // Bedrock's wrapper
	}
	return doc, nil
}

// straySchema returns an entry of a tool that may describe its arguments, or nil.
func straySchema(entry *tree.Node) *tree.Node {
	for _, field := range entry.Kids {
		if holdsSchema(field) && !isAmong(field.Key, resultKeys) {
			return field
		}
	}
	return nil
}

// holdsSchema reports whether an entry is the schema of a mapping, or maps names to schemas.
func holdsSchema(entry *tree.Node) bool {
	isTyped := func(n *tree.Node) bool { return n.Get("type") != nil }
	mapsToSchemas := entry.Kind == tree.Map && slices.ContainsFunc(entry.Kids, isTyped)
	return mapsToSchemas || entry.Key == "properties" || entry.Get("properties") != nil
}

// compileArguments refuses a schema that would take any arguments only because what
// it says stands under a key that is no keyword.
func compileArguments(doc *tree.Node) (*schema.Schema, error) {
	compiled, err := contract.Compile(doc, contract.Options{Arguments: true})
	if err != nil {
		return nil, err
	}
	want := compiled.Shape()
	if want.Kind != shape.Object && want.Kind != shape.Any && want.Kind != shape.Union {
		return nil, fmt.Errorf("its arguments must be a mapping, not %s", want.Kind)
	}
	takesAny := !schemadoc.Has(compiled.Doc(), "properties", "additionalProperties", "$ref", "allOf", "anyOf", "oneOf")
	looksMisplaced := doc.Get("type") == nil || slices.ContainsFunc(doc.Kids, holdsSchema)
	if lost := compiled.Unchecked(); takesAny && looksMisplaced && len(lost) > 0 {
		return nil, fmt.Errorf(`it would take any arguments, as its schema has no "properties": %s`, lost[0])
	}
	return opaque.New[schema.Schema](compiled), nil
}

// under returns the first value of a mapping that is not null and has one of the keys, or nil.
func under(n *tree.Node, keys []string) *tree.Node {
	for _, entry := range n.Kids {
		if entry.Kind != tree.Null && isAmong(entry.Key, keys) {
			return entry
		}
	}
	return nil
}

func isAmong(key string, keys []string) bool {
	folded := shape.Fold(key)
	return slices.ContainsFunc(keys, func(k string) bool { return shape.Fold(k) == folded })
}

// unwrap returns the mapping that n holds under one of the keys, or else n.
func unwrap(n *tree.Node, keys []string) *tree.Node {
	if inner := under(n, keys); inner != nil && inner.Kind == tree.Map {
		return inner
	}
	return n
}

// nestedList returns the list of tools that a mapping holds, or nil.
func nestedList(n *tree.Node) *tree.Node {
	if list := under(n, listKeys); list != nil && list.Kind == tree.List {
		return list
	}
	return nil
}

func textOf(n *tree.Node) string {
	if n == nil || n.Kind == tree.Null {
		return ""
	}
	return n.Text
}
