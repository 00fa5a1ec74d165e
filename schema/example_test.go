package schema_test

import (
	"encoding/json"
	"fmt"
	"log"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/schema"
)

type Review struct {
	Verdict string   `json:"verdict" validate:"oneof=approve reject" jsonschema_description:"What to do with the change."`
	Score   int      `json:"score" validate:"min=1,max=5"`
	Notes   []string `json:"notes,omitempty"`
}

func ExampleFor() {
	s, err := schema.For[Review]()
	if err != nil {
		log.Fatal(err)
	}
	data, err := json.Marshal(s)
	fmt.Println(string(data), err)
	// Output:
	// {"$schema":"https://json-schema.org/draft/2020-12/schema","title":"Review","type":"object","properties":{"verdict":{"description":"What to do with the change.","type":"string","enum":["approve","reject"]},"score":{"type":"integer","minimum":1,"maximum":5},"notes":{"type":"array","items":{"type":"string"}}},"required":["verdict","score"],"additionalProperties":false} <nil>
}

func ExampleParse() {
	s, err := schema.Parse([]byte(`
type: object
properties:
  zip: {type: string, format: postcode}
  floor: {type: integer, minimum: 0}
`))
	if err != nil {
		log.Fatal(err)
	}
	value, _, err := decode.Into[decode.Value]("zip: 2134\nfloor: '3'", decode.Schema(s))
	if err != nil {
		log.Fatal(err)
	}
	data, err := json.Marshal(value)
	fmt.Println(string(data), err)
	fmt.Println(s.Unchecked())
	// Output:
	// {"zip":"2134","floor":3} <nil>
	// [format at #/properties/zip is not checked: "postcode" is not a known format]
}

func ExampleSchema_Prompt() {
	s, err := schema.For[Review]()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(s.Prompt())
	// Output:
	// Reply in YAML. The reply is a mapping.
	//
	// Fields:
	// - verdict (required): one of: approve, reject. What to do with the change.
	// - score (required): a whole number that must be at least 1 and be at most 5.
	// - notes (optional): a list; each item is text.
	//
	// How to write the YAML:
	// - Write no code fences and no text before or after it.
	// - Indent with two spaces. Start each list item with "- ".
	// - Write values without quotes. Use "double quotes" if a value holds ": " or " #", or starts with a symbol.
	// - For HTML or text of several lines, write | after the key and indent the text below it.
	// - Leave out optional fields that would be empty.
	//
	// Example:
	// verdict: approve
	// score: 1
	// notes:
	//   - example
}

func ExampleSchema_In() {
	s, err := schema.For[Review]()
	if err != nil {
		log.Fatal(err)
	}
	_, left, err := s.In(schema.Anthropic) // send the first result as the output format
	fmt.Printf("%q %v\n", left, err)
	// Output:
	// ["score must be at least 1" "score must be at most 5"] <nil>
}
