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
	word := "example"
	if nth > 0 {
		word += strconv.Itoa(nth + 1)
	}
	least, most := bounds(form, "minLength", "maxLength")
	least = min(least, maxSampleLength)
	candidates := []string{cmp.Or(schemadoc.Formats[schemadoc.TextOf(form.Get("format"))], word), word[:min(most, len(word))]}
	for _, pattern := range form.All("pattern") {
		if re, err := schemadoc.ParsePattern(pattern.Text); err == nil {
			match := shortMatch(re)
			candidates = append(candidates, match+word, word+match, match)
		}
	}
	for _, text := range candidates {
		if last, _ := utf8.DecodeLastRuneInString(text); text != "" {
			text += strings.Repeat(string(last), max(0, least-utf8.RuneCountInString(text)))
		}
		if length := utf8.RuneCountInString(text); length <= min(most, maxSampleLength) && matchesAll(text, form.All("pattern")) {
			return schemadoc.Text(text)
		}
	}
	return nil
}

func matchesAll(text string, patterns []*tree.Node) bool {
	return !slices.ContainsFunc(patterns, func(pattern *tree.Node) bool {
		re, err := schemadoc.CompilePattern(pattern.Text)
		return err != nil || !re.MatchString(text)
	})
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
	for _, n := range append(candidates, middle) {
		if (n.IsInt() || form.Type == schemadoc.TypeNumber) && withinBounds(n, form) {
			return &tree.Node{Kind: tree.Number, Text: schemadoc.Decimal(n)}
		}
	}
	return nil
}

func withinBounds(n *big.Rat, form schemadoc.Form) bool {
	allowed := map[string][]int{"minimum": {0, 1}, "exclusiveMinimum": {1}, "maximum": {-1, 0}, "exclusiveMaximum": {-1}}
	return !slices.ContainsFunc(form.Constraints(), func(entry *tree.Node) bool {
		orders, isBound := allowed[entry.Key]
		return isBound && !slices.Contains(orders, n.Cmp(rational(entry)))
	})
}

func rational(number *tree.Node) *big.Rat {
	r := new(big.Rat)
	r.SetString(tree.JSONNumber(number.Text)) // a normalised number parses
	return r
}
