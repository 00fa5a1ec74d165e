package schemadoc

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// units holds what each bound on a length counts.
var units = map[string]string{
	"minLength": "character", "maxLength": "character",
	"minItems": "item", "maxItems": "item", "minProperties": "key", "maxProperties": "key",
}

// Demand completes the sentence "the value must …" for a keyword that holds no schema.
func Demand(keyword, operand string) string {
	const longestOperand = 200
	switch unit, isLength := units[keyword]; {
	case isLength:
		operand = diag.Length(operand, unit)
	case keyword == "format":
		operand += ", such as " + Formats[operand]
	case len(operand) > longestOperand:
		operand = diag.Clip(operand)
	}
	return diag.Demand(keyword, diag.Printable(operand))
}

// Words completes the sentence "the value must …" for one of the form's
// Constraints. It reports whether the words alone tell how to meet it.
func (f Form) Words(entry *tree.Node) (words string, sufficient bool) {
	switch key := entry.Key; {
	case key == "pattern" && entry.Text == NotBlank:
		return diag.Demand("notblank", ""), true
	case entry.IsScalar() && holds[key] == 0:
		return Demand(key, entry.Text), true
	case negated(entry, "const") != nil:
		return "not be " + entry.Get("const").Describe(), true
	case negated(entry, "pattern") != nil:
		return "not " + Demand("pattern", entry.Get("pattern").Text), true
	case key == "propertyNames" && entry.Get("pattern") != nil:
		return "have keys that " + Demand("pattern", entry.Get("pattern").Text), true
	case key == "if" && entry.Get("$comment") != nil: // a field's description says it too
		return "meet the condition: " + diag.Printable(entry.Get("$comment").Text), false
	}
	if words := f.conditionWords(entry); words != "" {
		return words, true
	}
	return "meet the schema's " + strings.Replace(entry.Key, "if", "conditions (if and then)", 1), false
}

// conditionWords words a constraint on which keys go together, or returns "".
func (f Form) conditionWords(entry *tree.Node) string {
	complete := true
	asked := func(schema *tree.Node) string {
		words := keyWords(schema)
		complete = complete && words != ""
		return words
	}
	var parts []string
	switch alone := f.alone(entry); entry.Key {
	case "not":
		parts = []string{"not have " + asked(entry)}
	case "if":
		parts = []string{"have " + asked(alone.Get("then")) + " whenever it has " + asked(entry)}
		if otherwise := alone.Get("else"); otherwise != nil {
			parts = append(parts, "otherwise "+asked(otherwise))
		}
	case "dependentRequired":
		for _, others := range entry.Kids {
			parts = append(parts, "have "+asked(With("required", others))+" whenever it has "+diag.Printable(others.Key))
		}
	case "anyOf", "oneOf":
		for _, option := range entry.Kids {
			parts = append(parts, asked(option))
		}
		howMany := map[string]string{"anyOf": "at least", "oneOf": "exactly"}[entry.Key]
		parts = []string{"have " + howMany + " one of: " + strings.Join(parts, ", ")}
	}
	if !complete {
		return ""
	}
	return strings.Join(parts, ", and ")
}

// keyWords words a schema that asks only for keys and their values, such as
// `unit "kg" and weight`. It is empty for any other.
func keyWords(schema *tree.Node) string {
	for _, entry := range Kids(schema) {
		if !slices.Contains([]string{"properties", "required", "type", "title", "description", "$comment"}, entry.Key) {
			return ""
		}
	}
	var asked []string
	listed := schema.Get("properties")
	for _, property := range Kids(listed) {
		values := Form{parts: []*tree.Node{property}}.allowed()
		if values == nil {
			return ""
		}
		options := make([]string, len(values))
		for i, value := range values {
			options[i] = value.Describe()
		}
		asked = append(asked, diag.Printable(property.Key)+" "+strings.Join(options, " or "))
	}
	for _, key := range Kids(schema.Get("required")) {
		if listed.Get(key.Text) == nil {
			asked = append(asked, diag.Printable(key.Text))
		}
	}
	return strings.Join(asked, " and ")
}
