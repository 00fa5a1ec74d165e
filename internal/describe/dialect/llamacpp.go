package dialect

import (
	"fmt"
	"regexp"
	"strconv"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// llamaCpp is llama.cpp's conversion of a schema to a grammar. When a grammar does
// not compile, the server samples with no constraint at all, so this dialect keeps
// only what build 9222 was seen to enforce.
var llamaCpp = Dialect{untyped: true, recursion: always, keeps: keptByGrammar, amend: amendForGrammar}

// The largest bounds that make a sound grammar.
const (
	maxLength  = 1999
	maxRepeats = 1000                  // of a list's items, and in all of a pattern
	maxInteger = 9_999_999_999_999_999 // an integer without bounds has no more digits either
)

func keptByGrammar(entry *tree.Node, form schemadoc.Form) bool {
	upTo := func(most int64) bool {
		n, err := strconv.ParseInt(entry.Text, 10, 64)
		return err == nil && -most <= n && n <= most
	}
	switch entry.Key {
	case "minimum", "maximum":
		return form.Type == schemadoc.TypeInteger && upTo(maxInteger)
	case "exclusiveMinimum": // which it ignores beside a minimum
		return form.Type == schemadoc.TypeInteger && upTo(maxInteger-1) && form.Get("minimum") == nil
	case "exclusiveMaximum":
		return form.Type == schemadoc.TypeInteger && upTo(maxInteger-1) && form.Get("maximum") == nil
	case "minItems", "maxItems":
		return upTo(maxRepeats)
	case "minLength", "maxLength":
		return upTo(maxLength) && stringRule(form) == ""
	}
	return entry.Key == stringRule(form)
}

// stringRule returns the one keyword from which the rule for a string is made, or
// "" if that is left to its lengths.
func stringRule(form schemadoc.Form) string {
	if _, ok := grammarPattern(form.Text("pattern")); ok {
		return "pattern"
	}
	if isOneOf(form.Text("format"), "date-time date time uuid") {
		return "format"
	}
	return ""
}

// plainKey matches the keys that may stand beside others of the model's choice. The
// grammar spells them out in character classes, and escapes nothing there.
var plainKey = regexp.MustCompile(`^[\w .:/@$-]+$`)

func amendForGrammar(schema *tree.Node) error {
	if pattern := schema.Get("pattern"); pattern != nil {
		text, _ := grammarPattern(pattern.Text)
		schemadoc.Set(schema, "pattern", schemadoc.Text(text))
	}
	// With one bound only, it lets 11 pass for at least 1000, and -00 for at most -1.
	lower, upper := schemadoc.Has(schema, "minimum", "exclusiveMinimum"), schemadoc.Has(schema, "maximum", "exclusiveMaximum")
	if lower && !upper {
		schemadoc.Set(schema, "maximum", schemadoc.Integer(maxInteger))
	} else if upper && !lower {
		schemadoc.Set(schema, "minimum", schemadoc.Integer(-maxInteger))
	}
	open := !schemadoc.Is(schema.Get("additionalProperties"), false)
	for _, property := range schemadoc.Kids(schema.Get("properties")) {
		if key := property.Key; key == "" || key == "$ref" || open && !plainKey.MatchString(key) {
			return fmt.Errorf("has the key %s, which this dialect cannot express", diag.Quote(key))
		}
	}
	return nil
}
