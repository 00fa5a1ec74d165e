package toolcall

import (
	"fmt"
	"strings"
	"sync"

	"github.com/agentdecode/agentdecode/internal/describe/contract"
	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/calls"
	"github.com/agentdecode/agentdecode/internal/opaque"
	"github.com/agentdecode/agentdecode/internal/tree"
	"github.com/agentdecode/agentdecode/schema"
)

var anyCalls = sync.OnceValue(func() *schema.Schema {
	name := property(calls.NameKey, schemadoc.TypeString, "The name of the tool.", textEntry("pattern", `^[^\s`+notInName+`]+$`))
	arguments := property(calls.ArgumentsKey, schemadoc.TypeObject, "Each argument under its name.", openness(true))
	s, err := replySchema(closed(1, name, arguments), nil, nil, nil)
	if err != nil {
		panic(err) // no input is involved, and the tests come here
	}
	return s
})

// Schema returns the JSON Schema of a reply with any tools: "OK" or a batch of
// calls. The OpenAI and Anthropic dialects need [Catalog.Schema] instead, since
// they cannot express arguments with any keys.
func Schema() *schema.Schema { return anyCalls() }

// Schema compiles the JSON Schema of a reply that calls these tools. In a dialect
// whose root must be an object, an empty tool_call list stands for "OK". It fails
// only if the tools together are too large for one schema.
func (c *Catalog) Schema() (*schema.Schema, error) {
	var options, defs []*tree.Node
	var omitted []string
	names := schemadoc.Names{}
	for _, tool := range c.tools {
		arguments, own := schemadoc.Embed(tool.contract().Doc(), names.Take(tool.label))
		options, defs = append(options, tool.callSchema(arguments)), append(defs, own...)
		omitted = append(omitted, tool.contract().Omitted()...)
	}
	call := schemadoc.Bool(false)
	if len(options) > 0 {
		call = schemadoc.AnyOf(options...)
	}
	return replySchema(call, defs, c.required, omitted)
}

// callSchema returns the schema of one call of the tool.
func (t Tool) callSchema(arguments *tree.Node) *tree.Node {
	if textOf(arguments.Get("type")) != schemadoc.TypeObject {
		arguments = schemadoc.OfType(schemadoc.TypeObject, schemadoc.Entry("allOf", schemadoc.List(arguments)))
	}
	required := 1
	var log diag.Log
	if t.contract().Check(schemadoc.Map(), nil, &log); log.Failed() { // missing arguments mean none
		required++
	}
	name := schemadoc.Entry(calls.NameKey, schemadoc.Map(textEntry("const", t.label)))
	call := closed(required, name, schemadoc.Entry(calls.ArgumentsKey, arguments))
	return t.described("title", t.label, call.Kids...)
}

// replySchema returns the schema of OK or a batch whose calls meet call, which
// may refer to defs. If tools are required, OK will not do.
func replySchema(call *tree.Node, defs []*tree.Node, required, omitted []string) (*schema.Schema, error) {
	const purpose = "The calls to make, in order. "
	ok := schemadoc.Map(textEntry("description", "No tool is needed."), textEntry("const", "OK"))
	list := property(calls.ListKey, schemadoc.TypeArray, purpose+"An empty list means that no tool is needed.", schemadoc.Entry("items", call))
	doc := schemadoc.AnyOf(ok, closed(1, list))
	if len(required) > 0 {
		rule := "must call " + strings.Join(required, " and ")
		schemadoc.Set(list, "description", schemadoc.Text(purpose+"You "+rule+"."))
		schemadoc.Set(list, "minItems", schemadoc.Integer(int64(len(required))))
		doc, omitted = schemadoc.AnyOf(closed(1, list)), append(omitted, "the reply "+rule)
	}
	schemadoc.Set(doc, "$defs", schemadoc.Map(defs...))
	compiled, err := contract.Compile(doc, contract.Options{Omitted: omitted})
	if err != nil {
		return nil, fmt.Errorf("toolcall: the schema of the catalog: %w", err)
	}
	return opaque.New[schema.Schema](compiled), nil
}

// closed returns the schema of a mapping with just these properties, of which the first so many are required.
func closed(required int, properties ...*tree.Node) *tree.Node {
	var keys []string
	for _, p := range properties[:required] {
		keys = append(keys, p.Key)
	}
	return schemadoc.OfType(schemadoc.TypeObject,
		schemadoc.Entry("properties", schemadoc.Map(properties...)), schemadoc.Entry("required", schemadoc.Texts(keys...)), openness(false))
}

// property returns the entry of a key whose values have the type, and meet one more keyword.
func property(key, typ, description string, keyword *tree.Node) *tree.Node {
	return schemadoc.Entry(key, schemadoc.Map(textEntry("description", description), textEntry("type", typ), keyword))
}

func openness(open bool) *tree.Node {
	return schemadoc.Entry("additionalProperties", schemadoc.Bool(open))
}

func textEntry(key, text string) *tree.Node { return schemadoc.Entry(key, schemadoc.Text(text)) }
