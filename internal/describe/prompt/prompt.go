// Package prompt writes format instructions for a small model from a JSON
// Schema: the fields, the subset of YAML to use, and an example.
package prompt

import (
	"strings"
	"unicode"

	"gopkg.in/yaml.v3"

	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// Style is the subset of YAML that small models write most reliably.
const Style = `How to write the YAML:
- Write no code fences and no text before or after it.
- Indent with two spaces. Start each list item with "- ".
- Write values without quotes. Use "double quotes" if a value holds ": " or " #", or starts with a symbol.
- For HTML or text of several lines, write | after the key and indent the text below it.
- Leave out optional fields that would be empty.
`

// Line returns text as one line with no control characters, so that it cannot
// pass for another part of the prompt.
func Line(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

// Name returns a key or a value as it is to be written in YAML, on one line.
func Name(text string) string {
	if plain := (&tree.Node{Kind: tree.String, Text: text}); syntax.ToYAML(plain).Style != 0 || strings.ContainsAny(text, ",;()") {
		return string(plain.AppendJSON(nil))
	}
	return text
}

// YAML returns the text of an example, or "" if it cannot be written.
func YAML(example *tree.Node) string {
	var b strings.Builder
	encoder := yaml.NewEncoder(&b)
	encoder.SetIndent(2)
	if encoder.Encode(syntax.ToYAML(example)) != nil || encoder.Close() != nil {
		return ""
	}
	return b.String()
}
