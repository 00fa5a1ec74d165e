package prompt

import (
	"iter"
	"math"
	"slices"
	"strconv"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/tree"
)

const (
	maxValues     = 500 // in one example
	maxItems      = 20  // in one list
	maxVariations = 16  // of one example
	optionalDepth = 4   // below it, optional fields are left out
)

// Examples yields values that are likely to meet a normalised document, the
// most instructive first. The caller must check them.
func Examples(doc *tree.Node) iter.Seq[*tree.Node] {
	return func(yield func(*tree.Node) bool) {
		full := (&sampler{Unfolder: schemadoc.NewUnfolder(doc), optionalDepth: optionalDepth}).value(0, 0, doc)
		least := (&sampler{Unfolder: schemadoc.NewUnfolder(doc)}).value(0, 0, doc)
		given := schemadoc.Kids(doc.Get("examples"))
		for _, example := range slices.Concat(given, []*tree.Node{full}, variations(full, least), []*tree.Node{least}) {
			if example != nil && !yield(example) {
				return
			}
		}
	}
}

// variations serve fields that exclude each other: the full example without
// one optional field, and then the least one with it.
func variations(full, least *tree.Node) []*tree.Node {
	if full == nil || least == nil || full.Kind != tree.Map || least.Kind != tree.Map {
		return nil
	}
	var without, with []*tree.Node
	for i, entry := range full.Kids {
		if least.Get(entry.Key) == nil && len(with) < maxVariations {
			without = append(without, schemadoc.Map(slices.Concat(full.Kids[:i], full.Kids[i+1:])...))
			with = append(with, schemadoc.Map(append(slices.Clone(least.Kids), entry)...))
		}
	}
	return append(without, with...)
}

// A sampler makes up one example.
type sampler struct {
	*schemadoc.Unfolder
	optionalDepth int
	values        int
	open          []string // the lists and objects being made
}

// value returns a value for the schemas, or nil. Different variants differ, where they can.
func (s *sampler) value(depth, variant int, schemas ...*tree.Node) *tree.Node {
	forms := s.Forms(schemas...)
	// Null and the empty string teach least, so they come last.
	for _, form := range slices.Concat(schemadoc.Filled(forms), forms) {
		if s.values++; s.values > maxValues {
			return nil
		}
		if value := s.form(form, depth, variant); value != nil {
			return value
		}
	}
	return nil
}

func (s *sampler) form(form schemadoc.Form, depth, variant int) *tree.Node {
	if values, _ := form.Values(); len(values) > 0 {
		return values[variant%len(values)]
	}
	if given := form.Get("examples").Item(variant); given != nil && depth > 0 {
		return given
	}
	switch form.Type {
	case schemadoc.TypeNull:
		return &tree.Node{}
	case schemadoc.TypeBoolean:
		return schemadoc.Bool(variant%2 == 0)
	case schemadoc.TypeInteger, schemadoc.TypeNumber:
		return sampleNumber(form, variant)
	case schemadoc.TypeAny, schemadoc.TypeString:
		return sampleString(form, variant)
	}
	key := s.FormKey(form)
	if slices.Contains(s.open, key) {
		return nil
	}
	s.open = append(s.open, key)
	defer func() { s.open = s.open[:len(s.open)-1] }()
	if form.Type == schemadoc.TypeArray {
		return s.list(form, depth)
	}
	return s.object(form, depth, variant)
}

func (s *sampler) list(form schemadoc.Form, depth int) *tree.Node {
	least, most := bounds(form, "minItems", "maxItems")
	list := schemadoc.List()
	for i := range min(max(least, form.PrefixLen(), 1), most, maxItems) {
		item := s.value(depth+1, i, form.Item(i)...)
		if item == nil {
			break
		}
		list.Kids = append(list.Kids, item)
	}
	if len(list.Kids) < least {
		return nil
	}
	return list
}

func (s *sampler) object(form schemadoc.Form, depth, variant int) *tree.Node {
	object, properties := schemadoc.Map(), form.Properties()
	for _, property := range properties {
		if !property.Required && depth >= s.optionalDepth {
			continue
		}
		value := s.value(depth+1, variant, property.Schemas...)
		switch {
		case value == nil && property.Required:
			return nil
		case value == nil, !property.Required && isEmpty(value):
		default:
			object.Kids = append(object.Kids, schemadoc.Entry(property.Key, value))
		}
	}
	anyKey := form.Get("propertyNames") == nil && form.Get("patternProperties") == nil
	if rest, open := form.Rest(); open && anyKey && len(properties) == 0 {
		if value := s.value(depth+1, variant, rest...); value != nil {
			object.Kids = append(object.Kids, schemadoc.Entry("key", value))
		}
	}
	return object
}

func isEmpty(value *tree.Node) bool { return value.Text == "" && len(value.Kids) == 0 }

// bounds returns the narrowest of the counts under two keywords.
func bounds(form schemadoc.Form, lower, upper string) (least, most int) {
	most = math.MaxInt
	for _, entry := range form.All(lower) {
		n, _ := strconv.Atoi(entry.Text) // a normalised count fits
		least = max(least, n)
	}
	for _, entry := range form.All(upper) {
		n, _ := strconv.Atoi(entry.Text)
		most = min(most, n)
	}
	return least, most
}
