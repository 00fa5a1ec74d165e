// Package prompt writes format instructions for a small model from a JSON
// Schema: the keys, how to write them, and an example. The example decodes in
// strict mode, and no text of the schema can pass for another part of the prompt.
package prompt

import (
	"bytes"
	"cmp"
	"encoding/json"
	"reflect"
	"strings"
	"unicode"

	"gopkg.in/yaml.v3"

	"github.com/agentdecode/agentdecode/internal/describe/contract"
	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/pipeline"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A Notation is what a prompt asks the model to write in.
type Notation struct {
	Name  string
	Style string                  // the part of it that small models write most reliably
	Write func(*tree.Node) string // an example, or "" if it cannot be written
}

// The notations.
var (
	YAML = Notation{"YAML", `Write only YAML, without code fences. Leave out empty optional keys.
Indent by two spaces; start list items with "- ".
Quote only values that hold ": " or " #" or start with a symbol.
For HTML or several lines, write | and indent the text below.
`, writeYAML}
	JSON = Notation{"JSON", `Write only JSON, without code fences or comments. Leave out empty optional keys.
Put keys and text in double quotes. Within text, write \" for a quote, \\ for a backslash and \n for a line break.
`, writeJSON}
)

// Instructions returns the prompt for the replies that meet a contract.
func (n Notation) Instructions(c *contract.Contract) string {
	root, keys := Outline(c.Doc(), "")
	description := Line(tree.TextOf(c.Doc().Get("description")))
	if c.Shape().Kind.IsScalar() && n.Name == YAML.Name {
		return strings.TrimSpace("Reply with nothing but "+root+". "+description) + "\n"
	}
	head := "Reply in " + n.Name + " with " + root + "."
	if keys != "" && root == shape.Object.String() {
		head = "Reply in " + n.Name + " with these keys."
	}
	return strings.TrimSpace(head+" "+description) + "\n" + keys + n.Ending(n.example(c))
}

func (n Notation) example(c *contract.Contract) string {
	for _, example := range examples(c.Doc()) {
		if text := n.Write(example); Verify(text, c) == nil {
			return text
		}
	}
	return ""
}

// Ending returns the end of a prompt: the style, and the example if there is one.
func (n Notation) Ending(example string) string {
	if example == "" {
		return "\n" + n.Style
	}
	return "\n" + n.Style + "\nExample:\n" + example
}

// Line returns text as one line with no control characters, so that it cannot
// pass for another part of the prompt.
func Line(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

// Name returns a key or a value on one line, in quotes unless it can do without.
func Name(text string) string {
	if plain := schemadoc.Text(text); syntax.ToYAML(plain).Style != 0 || strings.ContainsAny(text, ",;()") {
		return string(plain.AppendJSON(nil))
	}
	return text
}

func writeYAML(example *tree.Node) string {
	var b strings.Builder
	encoder := yaml.NewEncoder(&b)
	encoder.SetIndent(2)
	if encoder.Encode(syntax.ToYAML(example)) != nil || encoder.Close() != nil {
		return ""
	}
	return b.String()
}

func writeJSON(example *tree.Node) string {
	var b bytes.Buffer
	if json.Indent(&b, example.AppendJSON(nil), "", "  ") != nil {
		return ""
	}
	return b.String() + "\n"
}

// Verify decodes an example in strict mode, against the contract and into the Go
// type that it comes from, and returns the first problem or nil.
func Verify(example string, c *contract.Contract) *diag.Problem {
	t, want := c.GoType()
	config := pipeline.New[pipeline.Option]()
	config.Contract, config.Want, config.Strict = c, cmp.Or(want, shape.Untyped), true
	if log := config.Run(&diag.Source{Text: example}, reflect.New(cmp.Or(t, reflect.TypeFor[any]())).Elem()); log.Failed() {
		return &log.Problems[0]
	}
	return nil
}
