package dialect

import (
	"cmp"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// Parameters are the schema of a tool's arguments, as a provider takes it.
type Parameters struct {
	Schema *tree.Node
	Strict bool  // the provider can be asked to enforce it
	Err    error // why it is in plain JSON Schema instead of the dialect
}

// Tools returns the parameters for each of the normalised documents, which go into
// one request. A tool that the dialect cannot express, or that the request has no
// room for, is written in plain JSON Schema and leaves the others as they are.
func (d Dialect) Tools(docs []*tree.Node) []Parameters {
	d = *cmp.Or(d.forTools, &d)
	d.objectRoot = true
	tools := make([]Parameters, len(docs))
	var used size
	for i, doc := range docs {
		r := d.reshape(doc, used)
		if r.err != nil {
			tools[i] = Parameters{Schema: plainObject(doc), Err: r.err}
			continue
		}
		tools[i], used = Parameters{Schema: r.out, Strict: d.strictTools}, r.size
	}
	return tools
}

// plainObject returns doc as one object, since no provider takes a union at the
// root. It may allow more than doc does.
func plainObject(doc *tree.Node) *tree.Node {
	for _, root := range []*tree.Node{doc, merged(doc)} {
		if out, _, err := plain.Reshape(root); err == nil {
			return out
		}
	}
	out := doc.Clone() // too large to write out, so it keeps its references
	schemadoc.Delete(out, "$schema", "type", "anyOf", "oneOf", "allOf")
	return schemadoc.OfType(schemadoc.TypeObject, out.Kids...)
}

// merged returns an object with the keys of all the objects that doc allows. It
// requires those that they all require.
func merged(doc *tree.Node) *tree.Node {
	forms := schemadoc.Objects(schemadoc.NewUnfolder(doc).Forms(doc))
	var keys, required []string
	options, requiredBy := map[string][]*tree.Node{}, map[string]int{}
	for _, form := range forms {
		for _, p := range form.Properties() {
			keys = append(keys, p.Key)
			options[p.Key] = append(options[p.Key], schemadoc.With("allOf", schemadoc.List(p.Schemas...)))
			if p.Required {
				if requiredBy[p.Key]++; requiredBy[p.Key] == len(forms) {
					required = append(required, p.Key)
				}
			}
		}
	}
	listed, out := schemadoc.Map(), schemadoc.OfType(schemadoc.TypeObject)
	for _, key := range schemadoc.Distinct(keys) {
		listed.Kids = append(listed.Kids, schemadoc.Entry(key, schemadoc.AnyOf(options[key]...)))
	}
	schemadoc.Set(out, "properties", listed)
	schemadoc.Set(out, "required", schemadoc.Texts(required...))
	schemadoc.Set(out, "$defs", schemadoc.Map(schemadoc.Kids(doc.Get("$defs"))...))
	return out
}
