package prompt

import (
	"cmp"
	"math/big"
	resyntax "regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/tree"
)

const maxSampleLength = 200

// sampleString returns text of the form's format, patterns and length, or nil.
func sampleString(form schemadoc.Form, nth int) *tree.Node {
	form.Type = schemadoc.TypeString // where any value will do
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
	meets := testOf(form)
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
func shortMatch(re *resyntax.Regexp) string {
	switch re.Op {
	case resyntax.OpLiteral:
		return string(re.Rune)
	case resyntax.OpAnyChar, resyntax.OpAnyCharNotNL:
		return "a"
	case resyntax.OpCharClass:
		return memberOf(re.Rune)
	case resyntax.OpCapture, resyntax.OpPlus, resyntax.OpAlternate, resyntax.OpQuest:
		return shortMatch(re.Sub[0])
	case resyntax.OpRepeat:
		return strings.Repeat(shortMatch(re.Sub[0]), re.Min) // the parser bounds nested repeats
	case resyntax.OpConcat:
		var b strings.Builder
		for _, sub := range re.Sub {
			b.WriteString(shortMatch(sub))
		}
		return b.String()
	default:
		return ""
	}
}

// memberOf returns a plain character from a class, given as pairs of bounds.
func memberOf(ranges []rune) string {
	for _, r := range "a1A" {
		for pair := range slices.Chunk(ranges, 2) {
			if pair[0] <= r && r <= pair[1] {
				return string(r)
			}
		}
	}
	return string(ranges[:min(1, len(ranges))])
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
	meets := testOf(form)
	for _, n := range append(candidates, middle) {
		sample := &tree.Node{Kind: tree.Number, Text: schemadoc.Decimal(n)}
		if schemadoc.HasType(sample, form.Type) && meets(sample) {
			return sample
		}
	}
	return nil
}

// orders holds for each bound how a number may compare with it.
var orders = map[string][]int{"minimum": {0, 1}, "exclusiveMinimum": {1}, "maximum": {-1, 0}, "exclusiveMaximum": {-1}}

// testOf returns a quick test of a scalar against the common constraints of its form. It
// only helps to choose among values: the whole example is verified in the end.
func testOf(form schemadoc.Form) func(*tree.Node) bool {
	var tests []func(*tree.Node) bool
	least, most := bounds(form, "minLength", "maxLength")
	for _, entry := range form.Constraints() {
		switch key := entry.Key; {
		case orders[key] != nil:
			tests = append(tests, func(n *tree.Node) bool { return slices.Contains(orders[key], rational(n).Cmp(rational(entry))) })
		case key == "multipleOf":
			tests = append(tests, func(n *tree.Node) bool { return new(big.Rat).Quo(rational(n), rational(entry)).IsInt() })
		case key == "pattern":
			re, _ := schemadoc.CompilePattern(entry.Text) // a normalised pattern compiles
			tests = append(tests, func(n *tree.Node) bool { return re.MatchString(n.Text) })
		case key == "not" && len(entry.Kids) == 1 && entry.Get("const") != nil:
			tests = append(tests, func(n *tree.Node) bool { return !tree.Equal(n, entry.Get("const")) })
		}
	}
	return func(n *tree.Node) bool {
		if length := utf8.RuneCountInString(n.Text); n.Kind == tree.String && (length < least || length > most) {
			return false
		}
		return !slices.ContainsFunc(tests, func(test func(*tree.Node) bool) bool { return !test(n) })
	}
}

// valuesOf returns the first few values of an enum that meet the constraints beside it.
func valuesOf(form schemadoc.Form, few int) (values []*tree.Node) {
	meets := testOf(form)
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
