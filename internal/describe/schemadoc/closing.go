package schemadoc

import (
	"slices"

	"github.com/agentdecode/agentdecode/internal/tree"
)

// A role says whether a schema is closed against keys that it does not list.
// Closing one part of an allOf would refuse the keys of the other parts, and
// closing a condition would change when it holds.
type role uint8

const (
	asWritten role = iota // neither it nor anything within it is closed
	whole                 // it alone lists the keys of its value, so it is closed
	part                  // it lists some of the keys; the values under them are whole
)

// inside returns the role of the schemas under a keyword of schema.
func (r role) inside(schema *tree.Node, keyword string) role {
	if r == asWritten {
		return asWritten
	}
	switch keyword {
	case "properties", "patternProperties", "additionalProperties", "items", "prefixItems":
		return whole
	case "$ref", "allOf", "anyOf", "oneOf":
		switch {
		case !isComposite(schema):
			return r
		case keyword == "$ref", keyword == "allOf", !Has(schema, "properties"):
			return part
		}
	}
	return asWritten
}

// isComposite reports whether the keys of a value may be listed in more than one place.
func isComposite(schema *tree.Node) bool {
	places := len(Kids(schema.Get("allOf")))
	for _, keyword := range []string{"$ref", "anyOf", "oneOf", "then", "else", "dependentSchemas"} {
		if Has(schema, keyword) {
			places++
		}
	}
	return places > 1 || places == 1 && Has(schema, "properties", "additionalProperties")
}

// closeObject closes out, the normalised form of src, if src lists properties
// and says nothing of others.
func (n *normalizer) closeObject(out, src *tree.Node, isRoot bool) {
	properties := out.Get("properties")
	switch {
	case Has(src, "additionalProperties", "unevaluatedProperties"):
	case Has(src, "patternProperties") && !Has(out, "patternProperties"):
	case isComposite(src):
		n.composites = append(n.composites, out)
	case properties != nil && (isRoot || len(properties.Kids) > 0):
		listRequired(out, TextsOf(Kids(out.Get("required"))))
		Set(out, "additionalProperties", Bool(false))
	}
}

// closeComposite closes a schema if, in each of its objects, the parts together list the keys.
func closeComposite(schema *tree.Node, objects []Form) {
	open := func(f Form) bool { return f.Get("properties") == nil || f.Get("additionalProperties") != nil }
	if len(objects) == 0 || slices.ContainsFunc(objects, open) {
		return
	}
	var unlisted []string
	for _, form := range objects {
		for _, property := range form.Properties() {
			if property.Schemas == nil {
				unlisted = append(unlisted, property.Key)
			}
		}
	}
	listRequired(schema, Distinct(unlisted))
	Set(schema, "unevaluatedProperties", Bool(false))
}

// listRequired adds the keys that are required but not listed to the
// properties, since no value could meet the closed schema otherwise.
func listRequired(schema *tree.Node, keys []string) {
	listed := map[string]bool{}
	for _, property := range Kids(schema.Get("properties")) {
		listed[property.Key] = true
	}
	for _, key := range keys {
		if !listed[key] {
			Set(schema, "properties", Map(append(Kids(schema.Get("properties")), Entry(key, Bool(true)))...))
		}
	}
}
