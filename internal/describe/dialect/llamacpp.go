package dialect

import (
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"unicode"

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

const (
	maxPatternBytes = 2000
	maxRanges       = 32 // in one class
)

// grammarPattern rewrites a pattern in the little that llama.cpp reads rightly: groups,
// plain repeats, and classes with no escapes but numeric ones. Since the grammar takes
// it for the JSON text of the string, a quote or a backslash is written with its escape.
// It fails unless the pattern is anchored at its start.
func grammarPattern(pattern string) (rewritten string, ok bool) {
	re, err := schemadoc.ParsePattern(pattern)
	if err != nil || len(pattern) > maxPatternBytes || re.Op != syntax.OpConcat || re.Sub[0].Op != syntax.OpBeginText {
		return "", false
	}
	parts := re.Sub[1:]
	if last := len(parts) - 1; parts[last].Op == syntax.OpEndText {
		parts = parts[:last]
	} else {
		parts = append(parts, &syntax.Regexp{Op: syntax.OpStar, Sub: []*syntax.Regexp{{Op: syntax.OpAnyChar}}})
	}
	w := &patternWriter{}
	rewritten = "^" + w.join(parts, "") + "$"
	return rewritten, !w.failed && w.repeats <= maxRepeats
}

type patternWriter struct {
	repeats int // each of which becomes a rule
	failed  bool
}

func (w *patternWriter) join(parts []*syntax.Regexp, separator string) string {
	texts := make([]string, len(parts))
	for i, part := range parts {
		texts[i] = w.write(part)
	}
	return strings.Join(texts, separator)
}

func (w *patternWriter) write(re *syntax.Regexp) string {
	switch re.Op {
	case syntax.OpEmptyMatch:
		return ""
	case syntax.OpLiteral:
		return w.literal(re)
	case syntax.OpCharClass:
		return w.class(re.Rune)
	case syntax.OpAnyChar:
		return w.class([]rune{0, unicode.MaxRune})
	case syntax.OpAnyCharNotNL:
		return w.class([]rune{0, '\n' - 1, '\n' + 1, unicode.MaxRune})
	case syntax.OpCapture, syntax.OpConcat:
		return w.join(re.Sub, "")
	case syntax.OpAlternate:
		return "(" + w.join(re.Sub, "|") + ")"
	case syntax.OpQuest:
		return w.repeat(re, "?")
	case syntax.OpStar:
		return w.repeat(re, "*")
	case syntax.OpPlus:
		return w.repeat(re, "+")
	case syntax.OpRepeat:
		return w.repeat(re, strings.Replace(fmt.Sprintf("{%d,%d}", re.Min, re.Max), "-1", "", 1))
	default:
		w.failed = true
		return ""
	}
}

func (w *patternWriter) repeat(re *syntax.Regexp, times string) string {
	w.repeats += max(1, re.Min, re.Max)
	body := re.Sub[0]
	if empty, _ := regexp.MatchString(body.String(), ""); empty && re.Op != syntax.OpQuest {
		w.failed = true // the grammar would be left-recursive
	}
	if body.Op == syntax.OpCharClass || body.Op == syntax.OpAnyChar || body.Op == syntax.OpAnyCharNotNL {
		return w.write(body) + times
	}
	return "(" + w.write(body) + ")" + times
}

func (w *patternWriter) literal(re *syntax.Regexp) string {
	var b strings.Builder
	for _, r := range re.Rune {
		ranges := []rune{r, r}
		for other := unicode.SimpleFold(r); re.Flags&syntax.FoldCase != 0 && other != r; other = unicode.SimpleFold(other) {
			ranges = append(ranges, other, other)
		}
		if len(ranges) == 2 && (isAlphanumeric(r) || strings.ContainsRune(" -_/:,@", r)) {
			b.WriteRune(r)
		} else {
			b.WriteString(w.class(ranges))
		}
	}
	return b.String()
}

// bare holds the ranges of the characters that JSON writes as they are, and escapes the
// others that a text is likely to need, each with the letter after its backslash.
var (
	bare    = [][2]rune{{' ', '"' - 1}, {'"' + 1, '\\' - 1}, {'\\' + 1, unicode.MaxRune}}
	escapes = [][2]rune{{'"', '"'}, {'\\', '\\'}, {'\n', 'n'}, {'\r', 'r'}, {'\t', 't'}}
)

// class writes one character out of ranges, which are pairs of bounds.
func (w *patternWriter) class(ranges []rune) string {
	var direct, escaped string
	for pair := range slices.Chunk(ranges[:min(len(ranges), 2*maxRanges)], 2) {
		for _, allowed := range bare {
			if low, high := max(pair[0], allowed[0]), min(pair[1], allowed[1]); low < high {
				direct += member(low) + "-" + member(high)
			} else if low == high {
				direct += member(low)
			}
		}
		for _, escape := range escapes {
			if pair[0] <= escape[0] && escape[0] <= pair[1] {
				escaped += member(escape[1])
			}
		}
	}
	w.failed = w.failed || len(ranges) > 2*maxRanges || direct+escaped == ""
	switch {
	case escaped == "":
		return "[" + direct + "]"
	case direct == "":
		return `([\x5C][` + escaped + "])"
	}
	return "([" + direct + `]|[\x5C][` + escaped + "])"
}

// member writes a character within a class.
func member(r rune) string {
	switch {
	case isAlphanumeric(r), r == '_', r > 0xFFFF:
		return string(r)
	case r > 0xFF:
		return fmt.Sprintf(`\u%04X`, r)
	}
	return fmt.Sprintf(`\x%02X`, r)
}

func isAlphanumeric(r rune) bool {
	return r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
}
