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

// namePattern is the rule of [Call.Check] for a name.
const namePattern = `^[^\s` + notInName + `]+$`

// writtenBatch is a batch as a model is asked to write it.
type writtenBatch struct {
	Calls []struct {
		Name      string         `yaml:"fname" jsonschema_description:"The name of the tool."`
		Arguments map[string]any `yaml:"arguments,omitempty" jsonschema_description:"Each argument under its name."`
	} `yaml:"tool_call" jsonschema_description:"The calls to make, in order. An empty list means that no tool is needed."`
}

var anyCalls = sync.OnceValue(func() *schema.Schema {
	s, err := replySchema(nil, nil, nil, nil)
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
	items := schemadoc.Bool(false)
	if len(options) > 0 {
		items = schemadoc.Map(schemadoc.Entry("anyOf", schemadoc.List(options...)))
	}
	return replySchema(items, defs, c.required, omitted)
}

func (t Tool) contract() *contract.Contract { return opaque.Open(t.schema) }

// callSchema returns the schema of one call of the tool.
func (t Tool) callSchema(arguments *tree.Node) *tree.Node {
	entry, text := schemadoc.Entry, schemadoc.Text
	object := entry("type", text(schemadoc.TypeObject))
	if schemadoc.TextOf(arguments.Get("type")) != schemadoc.TypeObject {
		arguments = schemadoc.Map(object, entry("allOf", schemadoc.List(arguments)))
	}
	required := schemadoc.List(text(calls.NameKey))
	var log diag.Log
	if t.contract().Check(schemadoc.Map(), nil, &log); log.Failed() { // missing arguments mean none
		required.Kids = append(required.Kids, text(calls.ArgumentsKey))
	}
	call := schemadoc.Map(
		entry("title", text(t.label)),
		entry("description", text(t.description)),
		object,
		entry("properties", schemadoc.Map(
			entry(calls.NameKey, schemadoc.Map(entry("const", text(t.label)))),
			entry(calls.ArgumentsKey, arguments),
		)),
		entry("required", required),
		entry("additionalProperties", schemadoc.Bool(false)),
	)
	if t.description == "" {
		schemadoc.Delete(call, "description")
	}
	return call
}

// replySchema returns the schema of OK or a batch whose calls meet call, which
// may refer to defs. If call is nil, any call will do. If tools are required, OK will not.
func replySchema(call *tree.Node, defs []*tree.Node, required, omitted []string) (*schema.Schema, error) {
	written, err := schema.For[writtenBatch]()
	if err != nil {
		return nil, err
	}
	batch := opaque.Open(written).Doc().Clone()
	schemadoc.Delete(batch, "title")
	if list := batch.Get("properties").Get("tool_call"); call != nil {
		schemadoc.Set(list, "items", call)
	} else {
		schemadoc.Set(list.Get("items").Get("properties").Get(calls.NameKey), "pattern", schemadoc.Text(namePattern))
	}
	entry, text := schemadoc.Entry, schemadoc.Text
	ok := schemadoc.Map(entry("description", text("No tool is needed.")), entry("const", text("OK")))
	options := schemadoc.List(ok, batch)
	if len(required) > 0 {
		list, sentence := batch.Get("properties").Get(calls.ListKey), "must call "+strings.Join(required, " and ")
		schemadoc.Set(list, "description", text("The calls to make, in order. You "+sentence+"."))
		schemadoc.Set(list, "minItems", schemadoc.Integer(int64(len(required))))
		options, omitted = schemadoc.List(batch), append(omitted, "the reply "+sentence)
	}
	doc := schemadoc.Map(entry("anyOf", options), entry("$defs", schemadoc.Map(defs...)))
	compiled, err := contract.Compile(doc, contract.Options{Omitted: omitted})
	if err != nil {
		return nil, fmt.Errorf("toolcall: the schema of the catalog: %w", err)
	}
	return opaque.New[schema.Schema](compiled), nil
}
