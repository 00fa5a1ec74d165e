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

// Schema returns the JSON Schema of a definition file, for editors. It gives the
// shape of each entry; loading also checks the rules that docs/agents.md lists.
func Schema() *schema.Schema { return fileSchema() }

var fileSchema = sync.OnceValue(func() *schema.Schema {
	doc, internal := schemaDoc[fileSpec](), schemaDoc[internalSpec]()
	schemadoc.Delete(internal, "$schema", "title")
	schemadoc.Set(doc, "title", schemadoc.Text("Flink Agents definition file"))

	defs, ref := doc.Get("$defs"), schemadoc.Ref
	schemadoc.Set(defs, "internalSpec", internal)
	setItems(doc, subagentsKey, ref("Descriptor"))
	setItems(defs.Get("agentSpec"), subagentsKey, schemadoc.AnyOf(ref("internalSpec"), ref("Descriptor")))
	setItems(defs.Get("agentSpec"), actionsKey, schemadoc.AnyOf(ref("Action"), schemadoc.OfType(schemadoc.TypeString)))
	for _, object := range append([]*tree.Node{doc}, defs.Kids...) {
		allowNulls(object)
	}
	allowListenTo(defs.Get("Action"))
	return opaque.New[schema.Schema](must(contract.Compile(doc, contract.Options{})))
})

func schemaDoc[T any]() *tree.Node { return opaque.Open(must(schema.For[T]())).Doc().Clone() }

func setItems(object *tree.Node, key string, items *tree.Node) {
	schemadoc.Set(object.Get("properties").Get(key), "items", items)
}

// allowListenTo lets an action have its triggers under either key.
func allowListenTo(action *tree.Node) {
	needs := func(key string) *tree.Node { return schemadoc.With("required", schemadoc.Texts(key)) }
	events := action.Get("properties").Get(triggersKey).Clone()
	schemadoc.Set(events, "description", schemadoc.Text("What Flink Agents 0.3 has for "+triggersKey+"."))
	schemadoc.Set(action.Get("properties"), listenKey, events)
	schemadoc.Set(action, "required", schemadoc.Texts("name"))
	schemadoc.Set(action, "oneOf", schemadoc.List(needs(triggersKey), needs(listenKey)))
}

// allowNulls lets each optional property be null, which loading takes as absent.
func allowNulls(object *tree.Node) {
	required := schemadoc.Kids(object.Get("required"))
	for _, property := range object.Get("properties").Kids {
		if slices.ContainsFunc(required, func(key *tree.Node) bool { return key.Text == property.Key }) {
			continue
		}
		schemadoc.Set(property, "type", schemadoc.Texts(property.Get("type").Text, schemadoc.TypeNull))
		if enum := property.Get("enum"); enum != nil {
			enum.Kids = append(enum.Kids, &tree.Node{})
		}
	}
}
