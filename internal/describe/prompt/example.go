package prompt

import (
	"cmp"
	"math"
	"math/big"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/tree"
)

const (
	maxValues = 500 // in one example
	maxItems  = 20  // in one list
	maxTries  = 16  // with one optional key each
	fullDepth = 4   // below it, even the fullest example has no optional keys
)

// Least returns a value that is likely to meet a normalised document and has only
// the keys that it must have, or nil. The caller must check it.
func Least(doc *tree.Node) *tree.Node { return sample(doc, 0) }

// examples returns the document's own examples and then made-up ones. Those have as few
// optional keys as they can, since a model copies them whether it needs them or not.
func examples(doc *tree.Node) []*tree.Node {
	least, full := Least(doc), sample(doc, fullDepth)
	made := []*tree.Node{least}
	if least != nil && least.Kind == tree.Map {
		for _, entry := range schemadoc.Kids(full) {
			if least.Get(entry.Key) == nil && len(made) < maxTries {
				made = append(made, schemadoc.Map(append(slices.Clone(least.Kids), entry)...))
			}
		}
		if len(least.Kids) == 0 { // which teaches nothing
			made = append(made[1:], least)
		}
	}
	all := slices.Concat(schemadoc.Kids(doc.Get("examples")), made, []*tree.Node{full})
	return slices.DeleteFunc(all, func(n *tree.Node) bool { return n == nil })
}

func sample(doc *tree.Node, optionalDepth int) *tree.Node {
	s := &sampler{Unfolder: schemadoc.NewUnfolder(doc), optionalDepth: optionalDepth, properties: map[string][]schemadoc.Property{}}
	return s.value(0, 0, doc)
}

// A sampler makes up one example.
type sampler struct {
	*schemadoc.Unfolder
	optionalDepth int // from which optional keys are left out
	values        int
	open          []string                        // the lists and objects being made
	properties    map[string][]schemadoc.Property // of each object, however often it is used
}

// value returns a value for the schemas, or nil. Those with another nth differ, where they can.
func (s *sampler) value(depth, nth int, schemas ...*tree.Node) *tree.Node {
	forms := s.Forms(schemas...)
	// Null and the empty string teach least, so they come last.
	for _, form := range slices.Concat(schemadoc.Filled(forms), forms) {
		if s.values++; s.values > maxValues {
			return nil
		}
		if value := s.form(form, depth, nth); value != nil {
			return value
		}
	}
	return nil
}

func (s *sampler) form(form schemadoc.Form, depth, nth int) *tree.Node {
	if value := form.Get("default"); value != nil && nth == 0 && !isEmpty(value) && depth > 0 {
		return value
	}
	if form.Values != nil {
		values := valuesOf(form, nth+1)
		return schemadoc.List(values...).Item(nth % max(1, len(values)))
	}
	if given := form.Get("examples").Item(nth); given != nil && depth > 0 {
		return given
	}
	switch form.Type {
	case schemadoc.TypeNull:
		return &tree.Node{}
	case schemadoc.TypeBoolean:
		return schemadoc.Bool(nth%2 == 1) // true would teach force and the like
	case schemadoc.TypeInteger, schemadoc.TypeNumber:
		return sampleNumber(form, nth)
	case schemadoc.TypeAny, schemadoc.TypeString:
		return sampleString(form, nth)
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
	if s.properties[key] == nil {
		s.properties[key] = form.Properties()
	}
	return s.object(form, s.properties[key], depth, nth)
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

func (s *sampler) object(form schemadoc.Form, properties []schemadoc.Property, depth, nth int) *tree.Node {
	object, given := schemadoc.Map(), form.Variants()[0].Given
	for _, property := range properties {
		needed, named := given[property.Key]
		if property.Required = property.Required || needed; !property.Required && (named || depth >= s.optionalDepth) {
			continue
		}
		value := s.value(depth+1, nth, property.Schemas...)
		switch {
		case value == nil && property.Required:
			return nil
		case value == nil, !property.Required && isEmpty(value):
		default:
			object.Kids = append(object.Kids, schemadoc.Entry(property.Key, value))
		}
	}
	anyKey := form.Get("propertyNames") == nil && form.Get("patternProperties") == nil
	if rest, open := form.Rest(); open && anyKey && len(properties) == 0 && depth+s.optionalDepth > 0 {
		if value := s.value(depth+1, nth, rest...); value != nil {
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

const maxSampleLength = 200

// sampleString returns text of the form's format, patterns and length, or nil.
func sampleString(form schemadoc.Form, nth int) *tree.Node {
	word := "example"
	if nth > 0 {
		word += strconv.Itoa(nth + 1)
	}
	least, most := bounds(form, "minLength", "maxLength")
	least = min(least, maxSampleLength)
	candidates := []string{cmp.Or(schemadoc.Formats[form.Text("format")], word), word[:min(most, len(word))]}
	for _, pattern := range form.All("pattern") {
		if re, err := schemadoc.ParsePattern(pattern.Text); err == nil {
			match := shortMatch(re)
			candidates = append(candidates, match+word, word+match, match)
		}
	}
	meets := form.ScalarTest()
	for _, text := range candidates {
		if last, _ := utf8.DecodeLastRuneInString(text); text != "" {
			text += strings.Repeat(string(last), max(0, least-utf8.RuneCountInString(text)))
		}
		if sample := schemadoc.Text(text); utf8.RuneCountInString(text) <= maxSampleLength && meets(sample) {
			return sample
		}
	}
	return nil
}

// shortMatch returns a short text that re is likely to match.
func shortMatch(re *syntax.Regexp) string {
	switch re.Op {
	case syntax.OpLiteral:
		return string(re.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return "a"
	case syntax.OpCharClass:
		for _, plain := range "a1A" {
			if i, isBound := slices.BinarySearch(re.Rune, plain); isBound || i%2 == 1 { // the runes are pairs of bounds
				return string(plain)
			}
		}
		return string(re.Rune[:min(1, len(re.Rune))])
	case syntax.OpCapture, syntax.OpPlus, syntax.OpAlternate, syntax.OpQuest:
		return shortMatch(re.Sub[0])
	case syntax.OpRepeat:
		return strings.Repeat(shortMatch(re.Sub[0]), re.Min) // the parser bounds nested repeats
	case syntax.OpConcat:
		var b strings.Builder
		for _, sub := range re.Sub {
			b.WriteString(shortMatch(sub))
		}
		return b.String()
	default:
		return ""
	}
}

// sampleNumber returns a number within the form's bounds, or nil.
func sampleNumber(form schemadoc.Form, nth int) *tree.Node {
	step := big.NewRat(1, 1)
	if multiple := form.Get("multipleOf"); multiple != nil {
		step = rational(multiple)
	}
	candidates := []*big.Rat{new(big.Rat).Mul(step, big.NewRat(int64(nth+1), 1))}
	middle := new(big.Rat)
	for _, entry := range form.Constraints() {
		if entry.Kind != tree.Number || entry.Key == "multipleOf" {
			continue
		}
		bound := rational(entry)
		middle.Add(middle, new(big.Rat).Mul(bound, big.NewRat(1, 2)))
		steps := new(big.Rat).Quo(bound, step)
		steps.SetInt(new(big.Int).Div(steps.Num(), steps.Denom()))
		for _, offset := range []int{nth, nth + 1, -nth, -nth - 1} {
			near := new(big.Rat).Add(steps, big.NewRat(int64(offset), 1))
			candidates = append(candidates, near.Mul(near, step))
		}
	}
	meets := form.ScalarTest()
	for _, n := range append(candidates, middle) {
		sample := schemadoc.Number(schemadoc.Decimal(n))
		if schemadoc.HasType(sample, form.Type) && meets(sample) {
			return sample
		}
	}
	return nil
}

// valuesOf returns the first few values of an enum that meet the constraints beside it.
func valuesOf(form schemadoc.Form, few int) (values []*tree.Node) {
	meets := form.ScalarTest()
	for _, value := range form.Values {
		if len(values) == few {
			break
		}
		if meets(value) {
			values = append(values, value)
		}
	}
	return values
}

func rational(number *tree.Node) *big.Rat {
	r := new(big.Rat)
	r.SetString(tree.JSONNumber(number.Text)) // a normalised number parses
	return r
}
