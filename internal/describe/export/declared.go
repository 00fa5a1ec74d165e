package export

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/invopop/jsonschema"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// constrain adds to schema the very documents that the decoder checks.
func (e *exporter) constrain(schema *jsonschema.Schema, constraints ...*shape.Constraint) {
	for _, constraint := range constraints {
		if constraint != nil {
			schema.AllOf = append(schema.AllOf, e.embed(constraint.Doc))
		}
	}
}

// embed returns a part of an allOf that stands for doc until absorb puts that in its
// place. invopop's model could not hold every document, nor keep its keys in order.
func (e *exporter) embed(doc *tree.Node) *jsonschema.Schema {
	id := fmt.Sprint("declared:", len(e.embedded)) // by which its references stay its own
	e.embedded[id] = doc
	return &jsonschema.Schema{ID: jsonschema.ID(id)}
}

// absorb moves into schema what it can of the embedded schemas in its allOf, so that
// each constraint stands where a reader and a provider look for it.
func (e *exporter) absorb(schema *tree.Node) {
	parts := schema.Get("allOf")
	if parts == nil {
		return
	}
	parts.Kids = slices.DeleteFunc(parts.Kids, func(part *tree.Node) bool {
		id := part.Get("$id")
		declared := e.embedded[tree.TextOf(id)]
		if declared == nil {
			return false
		}
		part.Become(declared.Clone())
		if merge(schema, part) {
			return true
		}
		if part.Kind == tree.Map && part.Get("$id") == nil {
			part.Kids = append(part.Kids, id)
		}
		return false
	})
	if len(parts.Kids) == 0 {
		schemadoc.Delete(schema, "allOf")
	}
}

var (
	// standAlone are the keywords whose meaning no neighbour changes.
	standAlone = strings.Fields(`title description examples default deprecated readOnly writeOnly type enum const
		format pattern multipleOf uniqueItems required oneOf anyOf not`)
	// bounds holds for each bound the direction in which it narrows.
	bounds = map[string]int{
		"minimum": +1, "exclusiveMinimum": +1, "minLength": +1, "minItems": +1, "minProperties": +1,
		"maximum": -1, "exclusiveMaximum": -1, "maxLength": -1, "maxItems": -1, "maxProperties": -1,
	}
)

// merge moves keywords from one schema into another that applies to the same value,
// and reports whether none is left.
func merge(into, from *tree.Node) bool {
	if into == nil || into.Kind != tree.Map || from.Kind != tree.Map || refers(from) {
		return schemadoc.Is(from, true)
	}
	partsAreFree := !schemadoc.Has(from, "prefixItems", "additionalProperties", "unevaluatedItems", "unevaluatedProperties")
	from.Kids = slices.DeleteFunc(from.Kids, func(entry *tree.Node) bool {
		switch own := into.Get(entry.Key); {
		case entry.Key == "items" && partsAreFree:
			return merge(own, entry)
		case entry.Key == "properties" && partsAreFree:
			isMerged := func(property *tree.Node) bool { return merge(own.Get(property.Key), property) }
			entry.Kids = slices.DeleteFunc(entry.Kids, isMerged)
			return len(entry.Kids) == 0
		case !partsAreFree && (entry.Key == "oneOf" || entry.Key == "anyOf"):
			return false
		case bounds[entry.Key] == 0 && !slices.Contains(standAlone, entry.Key):
			return entry.Key == "$schema"
		case own == nil, bounds[entry.Key] != 0 && isBeyond(entry.Text, own.Text, bounds[entry.Key]):
			schemadoc.Set(into, entry.Key, entry)
			return true
		default:
			return bounds[entry.Key] != 0 && entry.Kind == tree.Number || tree.Equal(own, entry)
		}
	})
	return len(from.Kids) == 0
}

// refers reports whether a schema has a reference, which may point to any part of it.
func refers(schema *tree.Node) (found bool) {
	schemadoc.Walk(schema, func(sub *tree.Node) { found = found || sub.Get("$ref") != nil })
	return found
}

// isBeyond reports whether the number n lies from bound in the given direction.
func isBeyond(n, bound string, direction int) bool {
	next, ok := new(big.Rat).SetString(n)
	old, isSet := new(big.Rat).SetString(bound)
	return !isSet || ok && next.Cmp(old) == direction
}

// keywordOrder has first what a reader wants first. Other keywords stand at the star.
var keywordOrder = strings.Fields(`title description type properties required * not additionalProperties propertyNames
	enum const minimum exclusiveMinimum minLength pattern minItems uniqueItems maxProperties minProperties format
	default examples maximum exclusiveMaximum maxLength maxItems allOf items`)

func orderKeywords(schema *tree.Node) {
	rank := func(entry *tree.Node) int {
		return cmp.Or(slices.Index(keywordOrder, entry.Key)+1, slices.Index(keywordOrder, "*")+1)
	}
	slices.SortStableFunc(schema.Kids, func(a, b *tree.Node) int { return rank(a) - rank(b) })
}
