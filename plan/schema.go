package plan

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"unicode"

	"github.com/agentdecode/agentdecode/schema"
)

const example = `
optional_complex_plan:
  goals:
    - goal_sequence_id: Step-1
      goal: Find a recipe
      dependent_on_sequence_ids: []
    - goal_sequence_id: Step-2
      goal: List what to buy
      dependent_on_sequence_ids:
        - Step-1
`

var (
	compiled   = sync.OnceValue(func() *schema.Schema { return must(must(schema.For[Plan]()).WithExample(example)) })
	yamlPrompt = sync.OnceValue(func() string { return Schema().Prompt() })
	jsonPrompt = sync.OnceValue(func() string { return Schema().JSONPrompt() })
)

// must is for steps in which no input is involved, and which the tests take.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Schema returns the JSON Schema of a plan. It cannot express that goal ids are
// unique and that dependencies exist and form no cycle; [Decode] checks those too.
func Schema() *schema.Schema { return compiled() }

// Prompt returns the format instructions for a planner, with an example.
func Prompt() string { return yamlPrompt() }

// JSONPrompt is [Prompt] for a reply in JSON.
func JSONPrompt() string { return jsonPrompt() }

// Prompt is [Prompt], followed by the names in each list. A key whose list is empty
// is not shown.
func (k Known) Prompt() string { return k.schema().Prompt() + k.lists() }

// JSONPrompt is [Known.Prompt] for a reply in JSON.
func (k Known) JSONPrompt() string { return k.schema().JSONPrompt() + k.lists() }

// narrowed says for each key with a list of known names whether a plan may have it.
const narrowed = `{"known": {"required": [%s], "properties": {
	"optional_prebuilt_complex_plan_id": %t,
	"optional_complex_plan": {"type": "object", "properties": {
		"optional_doc_ids": %t,
		"goals": {"items": {"properties": {"optional_recommended_plan": %t, "optional_recommended_tools": %t}}}
	}}
}}}`

// schema returns [Schema] without the keys for which no name is allowed.
func (k Known) schema() *schema.Schema {
	usable := func(names []string) bool { return names == nil || len(names) > 0 }
	required := `"optional_complex_plan"`
	if usable(k.PrebuiltIDs) {
		required = ""
	}
	known := fmt.Appendf(nil, narrowed, required, usable(k.PrebuiltIDs), usable(k.DocIDs), usable(k.Templates), usable(k.Tools))
	keywords := map[string]json.RawMessage{"$ref": []byte(`"#/definitions/known"`), "definitions": known}
	keywords = must(keywords, json.Unmarshal(must(Schema().MarshalJSON()), &keywords))
	return must(schema.Parse(must(json.Marshal(keywords))))
}

func (k Known) lists() string {
	return k.list("Use only these pre-built workflows", k.PrebuiltIDs) +
		k.list("Use only these documents", k.DocIDs) +
		k.list("Recommend only these plan templates", k.Templates) +
		k.list("Recommend only these tools", k.Tools)
}

func (k Known) list(heading string, names []string) string {
	if len(names) == 0 {
		return ""
	}
	var b strings.Builder
	b.WriteString("\n" + heading + ":\n")
	for _, name := range names {
		b.WriteString("- " + oneLine(name))
		if description := oneLine(k.Descriptions[name]); description != "" {
			b.WriteString(": " + description)
		}
		b.WriteString("\n")
	}
	return b.String()
}

// oneLine keeps text from passing for another part of the prompt.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}
