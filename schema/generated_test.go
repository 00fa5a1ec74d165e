package schema_test

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/internal/describe/schematest"
)

// In a template, each @ stands for another schema or value. Those without come first.
var (
	schemaTemplates = []string{
		`true`, `false`, `{"type":"null"}`, `{"type":"integer","minimum":1}`, `{"type":["number","string"]}`,
		`{"type":"string","maxLength":1}`, `{"enum":["a",1,null]}`, `{"const":"bb"}`, `{"type":"boolean"}`, `{"$ref":"#"}`,
		`{"type":"array","items":@}`, `{"type":"array","prefixItems":[@],"items":@,"uniqueItems":true}`,
		`{"type":"object","properties":{"a":@,"b":@},"required":["a"]}`,
		`{"type":"object","properties":{"a":@},"additionalProperties":@}`,
		`{"type":"object","patternProperties":{"^b":@},"additionalProperties":@}`,
		`{"type":"object","allOf":[@],"unevaluatedProperties":false}`,
		`{"allOf":[@,@]}`, `{"anyOf":[@,@]}`, `{"oneOf":[@,@]}`, `{"not":@}`, `{"if":@,"then":@,"else":@}`,
	}
	valueTemplates = []string{`null`, `true`, `0`, `1`, `1.5`, `"a"`, `"bb"`, `[]`, `{}`, `[@]`, `[@,@]`, `{"a":@}`, `{"b":@}`, `{"a":@,"b":@}`}
)

func generate(random *rand.Rand, templates []string, depth int) string {
	template := templates[random.IntN(len(templates))]
	for depth == 0 && strings.Contains(template, "@") {
		template = templates[random.IntN(len(templates))]
	}
	for range strings.Count(template, "@") {
		template = strings.Replace(template, "@", generate(random, templates, depth-1), 1)
	}
	return template
}

func TestGeneratedSchemasDecodeJustWhatTheyAllow(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		text := `{"type":"object","required":["v"],"properties":{"v":` + generate(random, schemaTemplates, 3) + `}}`
		s, valid := parse(t, text), schematest.Validator(t, json.RawMessage(text))
		for range 30 {
			reply := `{"v":` + generate(random, valueTemplates, 2) + `}`
			if _, _, err := decode.Into[any](reply, decode.Schema(s), decode.Strict()); valid(reply) != (err == nil) {
				t.Fatalf("%s\non %s: the validator says %v, the decoder %v", text, reply, valid(reply), err)
			}
		}
		if _, example, ok := strings.Cut(s.Prompt(), "\nExample:\n"); ok {
			if _, _, err := decode.Into[any](example, decode.Schema(s), decode.Strict()); err != nil {
				t.Fatalf("%s\n%v", text, err)
			}
		}
		for _, d := range dialects {
			if doc, _, err := s.In(d); err == nil {
				schematest.Validator(t, doc) // which fails unless doc is a sound schema
			}
		}
	}
}
