package contract

import (
	"math"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A layout is the structure that a schema asks for: types, keys, items and bounds. Most
// schemas are little else, and most values are sound, so a layout passes a tree in
// one walk, and asks the validator only about numbers at a bound and values with other
// rules. It never refuses a value: what it cannot pass goes to the validator whole.
type layout struct {
	schema  *jsonschema.Schema
	partial bool // the schema has more keywords, which only the validator knows

	types       []string        // nil for any
	texts       map[string]bool // the strings of its enum
	low, high   float64         // the nearest floats to its bounds on a number
	keys        map[string]slot
	rest, items *layout // nil for any value

	options []*layout // of a union, if it has no tag
	tag     *tagged
	chosen  layouts // for all that tag can pick
}

type slot struct {
	*layout
	required bool
}

// The fields of a compiled schema that say nothing about a value, and those that a layout holds.
const (
	notes      = " DraftVersion Location Title Description Default Comment ReadOnly WriteOnly Examples Deprecated "
	structural = " Bool Types Enum Required Properties AdditionalProperties Items2020 MinItems MaxItems" +
		" MinLength MaxLength Minimum Maximum ExclusiveMinimum ExclusiveMaximum "
)

// hasOnly reports whether s sets no keyword but notes and those of the named fields.
func hasOnly(s *jsonschema.Schema, fields string) bool {
	v := reflect.ValueOf(s).Elem()
	for i := range v.NumField() {
		if v.Field(i).IsZero() {
			continue
		}
		if field := v.Type().Field(i); field.IsExported() && !strings.Contains(notes+fields, " "+field.Name+" ") {
			return false
		}
	}
	return true
}

// layouts holds the layout of each schema of a document.
type layouts map[*jsonschema.Schema]*layout

func (all layouts) of(s *jsonschema.Schema) *layout {
	if l, ok := all[s]; ok || s == nil {
		return l
	}
	if s.Ref != nil && hasOnly(s, " Ref ") {
		all[s] = all.of(s.Ref)
		return all[s]
	}
	l := &layout{schema: s}
	all[s] = l // before its parts, which may refer back to it
	if s.Types != nil {
		l.types = s.Types.ToStrings()
	}
	switch tag := tagOf(s); {
	case tag != nil && hasOnly(s, " Types Extensions "):
		l.tag, l.chosen = tag, all
		all.of(tag.whole)
		for _, variant := range tag.variants {
			all.of(variant)
		}
	case s.AnyOf != nil && hasOnly(s, " Types AnyOf "):
		for _, option := range s.AnyOf {
			l.options = append(l.options, all.of(option))
		}
	case hasOnly(s, structural):
		all.fill(l, s)
	default:
		l.partial = true
	}
	return l
}

func tagOf(s *jsonschema.Schema) (tag *tagged) {
	if len(s.Extensions) == 1 {
		tag, _ = s.Extensions[0].(*tagged)
	}
	return tag
}

// nothing is the layout that no value has.
var nothing = &layout{types: []string{}}

func (all layouts) fill(l *layout, s *jsonschema.Schema) {
	if s.Bool != nil && !*s.Bool {
		l.types = nothing.types
	}
	if s.Enum != nil {
		l.partial, l.texts = true, map[string]bool{}
		for _, value := range s.Enum.Values {
			if text, ok := value.(string); ok {
				l.texts[text] = true
			}
		}
	}
	l.keys = make(map[string]slot, len(s.Properties))
	for key, property := range s.Properties {
		l.keys[key] = slot{layout: all.of(property)}
	}
	if rest, ok := s.AdditionalProperties.(*jsonschema.Schema); ok {
		l.rest = all.of(rest)
	} else if s.AdditionalProperties == false {
		l.rest = nothing
	}
	for _, key := range s.Required {
		l.keys[key] = slot{l.under(key).layout, true}
	}
	l.items = all.of(s.Items2020)
	l.low = max(rounded(s.Minimum, math.Inf(-1)), rounded(s.ExclusiveMinimum, math.Inf(-1)))
	l.high = min(rounded(s.Maximum, math.Inf(1)), rounded(s.ExclusiveMaximum, math.Inf(1)))
}

// rounded returns the nearest float to a bound, or none if there is no bound.
func rounded(bound *big.Rat, none float64) float64 {
	if bound != nil {
		none, _ = bound.Float64()
	}
	return none
}

func (l *layout) under(key string) slot {
	if listed, ok := l.keys[key]; ok {
		return listed
	}
	return slot{layout: l.rest}
}

func (l *layout) takes(n *tree.Node) bool {
	return l.types == nil || slices.ContainsFunc(l.types, func(typ string) bool { return schemadoc.HasType(n, typ) })
}

// passes reports whether n, which repeats no key, is sure to meet the schema. It tries
// one option of a union only, so it visits no node twice.
func (l *layout) passes(n *tree.Node) bool {
	switch {
	case l == nil:
		return !schemadoc.HoldsUnwieldy(n)
	case schemadoc.Unwieldy(n), !l.takes(n):
		return false
	case l.tag != nil:
		return l.chosen[l.tag.pickFor(n)].passes(n)
	case l.options != nil:
		i := slices.IndexFunc(l.options, func(option *layout) bool { return option.takes(n) })
		return i >= 0 && l.options[i].passes(n)
	case n.IsScalar():
		return l.passesScalar(n) || l.schema.Validate(n.Any()) == nil
	case l.partial:
		isCostly := func(kid *tree.Node) bool { return !kid.IsScalar() || schemadoc.Unwieldy(kid) }
		return !slices.ContainsFunc(n.Kids, isCostly) && l.schema.Validate(n.Any()) == nil
	case n.Kind == tree.List:
		return isWithin(len(n.Kids), l.schema.MinItems, l.schema.MaxItems) &&
			!slices.ContainsFunc(n.Kids, func(item *tree.Node) bool { return !l.items.passes(item) })
	}
	return l.passesEntries(n.Kids)
}

// passesScalar reports whether a scalar of the right type meets the schema, as far as
// that shows without exact arithmetic.
func (l *layout) passesScalar(n *tree.Node) bool {
	switch least, most := l.schema.MinLength, l.schema.MaxLength; {
	case l.partial && (n.Kind != tree.String || !l.texts[n.Text]):
		return false
	case n.Kind == tree.String: // whose bytes mostly show that its characters need no counting
		wellWithin := isWithin(len(n.Text)/utf8.UTFMax, least, nil) && isWithin(len(n.Text), nil, most)
		return wellWithin || isWithin(utf8.RuneCountInString(n.Text), least, most)
	case n.Kind == tree.Number:
		value, err := strconv.ParseFloat(n.Text, 64)
		return err == nil && l.low < value && value < l.high
	}
	return true
}

func isWithin(count int, least, most *int) bool {
	return (least == nil || *least <= count) && (most == nil || count <= *most)
}

func (l *layout) passesEntries(entries []*tree.Node) bool {
	missing := len(l.schema.Required)
	for _, entry := range entries {
		place := l.under(entry.Key)
		if place.required {
			missing--
		}
		if !place.passes(entry) {
			return false
		}
	}
	return missing == 0
}
