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
	// Reply in YAML with these keys.
	// - verdict (required, one of: approve, reject): What to do with the change.
	// - score (required whole number, at least 1, at most 5)
	// - notes (optional list of text)
	//
	// Write only YAML, without code fences. Leave out empty optional keys.
	// Indent by two spaces; start list items with "- ".
	// Quote only values that hold ": " or " #" or start with a symbol.
	// For HTML or several lines, write | and indent the text below.
	//
	// Example:
	// verdict: approve
	// score: 1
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
