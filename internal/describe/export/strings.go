package export

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/invopop/jsonschema"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/fit/rules"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// patterns holds the rules that a pattern expresses. In each, % stands for the parameter.
var patterns = map[string]string{
	"notblank":    schemadoc.NotBlank,
	"startswith":  `^%`,
	"endswith":    `%$`,
	"contains":    `%`,
	"alpha":       `^[a-zA-Z]+$`,
	"alphanum":    `^[a-zA-Z0-9]+$`,
	"number":      `^[0-9]+$`,
	"numeric":     `^[-+]?[0-9]+(\.[0-9]+)?$`,
	"hexadecimal": `^(0[xX])?[0-9a-fA-F]+$`,
}

// antonyms holds the rules that forbid what a rule of patterns asks for.
var antonyms = map[string]string{"excludes": "contains", "startsnotwith": "startswith", "endsnotwith": "endswith"}

// formats holds the rules, as written, that a format expresses.
var formats = map[string]string{
	"email": "email", "url": "uri", "uuid": "uuid", "ipv4": "ipv4", "ipv6": "ipv6", "hostname_rfc1123": "hostname",
	"datetime=2006-01-02": "date", "datetime=2006-01-02T15:04:05Z07:00": "date-time",
}

func forString(rule rules.Rule) *tree.Node {
	patternOf := func(name string) *tree.Node {
		return schemadoc.With("pattern", schemadoc.Text(strings.Replace(patterns[name], "%", regexp.QuoteMeta(rule.Param), 1)))
	}
	switch name := rule.Name; {
	case name == "required":
		return schemadoc.With("minLength", schemadoc.Integer(1))
	case name == "oneof":
		return only(schemadoc.Texts(schemadoc.Distinct(rule.Words())...).Kids...)
	case name == "eq":
		return only(schemadoc.Text(rule.Param))
	case name == "ne":
		return allBut(schemadoc.Text(rule.Param))
	case patterns[name] != "":
		return patternOf(name)
	case antonyms[name] != "":
		return schemadoc.With("not", patternOf(antonyms[name]))
	case formats[rule.Text] != "":
		return schemadoc.With("format", schemadoc.Text(formats[rule.Text]))
	}
	return forSize(rule, "Length")
}

// joined returns the schema of a list written as comma-separated text. The
// pattern holds the prefix and the least length of the items.
func (e *exporter) joined(s *shape.Shape, set *rules.Set, at *site) *jsonschema.Schema {
	*at.words = append(*at.words, "Separate the items with commas.")
	schema := &jsonschema.Schema{Type: schemadoc.TypeString}
	if set.Items == nil {
		return schema
	}
	var prefix string
	var least int64
	for _, rule := range set.Items.Rules {
		switch low, _, ok := sizes(rule); {
		case rule.Name == "startswith" && prefix == "" && !strings.ContainsAny(rule.Param, ", "):
			prefix = rule.Param
			at.part("item").say(rule, s.Items)
		case rule.Name == "min" && ok:
			least = max(least, low)
		default:
			e.omit(rule, s.Items, at.part("item"))
		}
	}
	const maxRepeat = 1000 // of Go's regexp
	item := regexp.QuoteMeta(prefix) + `[^,]*`
	if more := int(min(least, maxRepeat)) - utf8.RuneCountInString(prefix); more > 0 {
		item = fmt.Sprintf(`%s[^,]{%d,}[^,\s]\s*`, regexp.QuoteMeta(prefix), more-1)
		item = strings.Replace(item, "{0,}", "*", 1)
	}
	schema.Pattern = fmt.Sprintf(`^(\s*%s(,\s*%[1]s)*)?$`, item)
	return schema
}
