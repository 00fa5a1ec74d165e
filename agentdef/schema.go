package agentdef

import (
	"slices"
	"sync"

	"github.com/agentdecode/agentdecode/internal/describe/contract"
	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/opaque"
	"github.com/agentdecode/agentdecode/internal/tree"
	"github.com/agentdecode/agentdecode/schema"
)

var fileSchema = sync.OnceValue(func() *schema.Schema {
	s, err := compileSchema()
	if err != nil {
		panic(err) // no input is involved, and the tests come here
	}
	return s
})

// Schema returns the JSON Schema of a definition file, for editors. It gives the
// shape of each entry; loading also checks the rules that docs/agents.md lists.
func Schema() *schema.Schema { return fileSchema() }

func compileSchema() (*schema.Schema, error) {
	doc, err := schemaDoc[fileSpec]()
	if err != nil {
		return nil, err
	}
	internal, err := schemaDoc[internalSpec]()
	if err != nil {
		return nil, err
	}
	schemadoc.Delete(internal, "$schema")
	schemadoc.Delete(internal, "title")
	schemadoc.Set(doc, "title", schemadoc.Text("Flink Agents definition file"))

	defs := doc.Get("$defs")
	schemadoc.Set(defs, "internalSpec", internal)
	text := schemadoc.Map(schemadoc.Entry("type", schemadoc.Text(schemadoc.TypeString)))
	setItems(doc, subagentsKey, ref("Descriptor"))
	setItems(defs.Get("agentSpec"), subagentsKey, anyOf(ref("internalSpec"), ref("Descriptor")))
	setItems(defs.Get("agentSpec"), actionsKey, anyOf(ref("Action"), text))
	for _, object := range append([]*tree.Node{doc}, defs.Kids...) {
		allowNulls(object)
	}
	allowListenTo(defs.Get("Action"))
	compiled, err := contract.Compile(doc, contract.Options{})
	return opaque.New[schema.Schema](compiled), err
}

func schemaDoc[T any]() (*tree.Node, error) {
	s, err := schema.For[T]()
	if err != nil {
		return nil, err
	}
	return opaque.Open(s).Doc().Clone(), nil
}

func ref(name string) *tree.Node {
	return schemadoc.Map(schemadoc.Entry("$ref", schemadoc.Text(schemadoc.DefsPrefix+name)))
}

func anyOf(options ...*tree.Node) *tree.Node {
	return schemadoc.Map(schemadoc.Entry("anyOf", schemadoc.List(options...)))
}

func setItems(object *tree.Node, key string, items *tree.Node) {
	schemadoc.Set(object.Get("properties").Get(key), "items", items)
}

// allowListenTo lets an action have its triggers under either key.
func allowListenTo(action *tree.Node) {
	needs := func(key string) *tree.Node {
		return schemadoc.Map(schemadoc.Entry("required", schemadoc.List(schemadoc.Text(key))))
	}
	events := action.Get("properties").Get(triggersKey).Clone()
	schemadoc.Set(events, "description", schemadoc.Text("What Flink Agents 0.3 has for "+triggersKey+"."))
	schemadoc.Set(action.Get("properties"), listenKey, events)
	schemadoc.Set(action, "required", schemadoc.List(schemadoc.Text("name")))
	schemadoc.Set(action, "oneOf", schemadoc.List(needs(triggersKey), needs(listenKey)))
}

// allowNulls lets each optional property be null, which loading takes as absent.
func allowNulls(object *tree.Node) {
	var required []string
	for key := range (part{node: object}).items("required") {
		required = append(required, key.text())
	}
	for _, property := range object.Get("properties").Kids {
		if slices.Contains(required, property.Key) {
			continue
		}
		kind := schemadoc.TextOf(property.Get("type"))
		schemadoc.Set(property, "type", schemadoc.List(schemadoc.Text(kind), schemadoc.Text(schemadoc.TypeNull)))
		if enum := property.Get("enum"); enum != nil {
			enum.Kids = append(enum.Kids, &tree.Node{})
		}
	}
}
