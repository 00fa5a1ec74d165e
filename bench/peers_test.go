package bench

import (
	"encoding/json"
	"strings"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-playground/validator/v10"
	"github.com/kaptinlin/jsonrepair"
	"github.com/santhosh-tekuri/jsonschema/v6"
	yamlv4 "go.yaml.in/yaml/v4"
	yamlv3 "gopkg.in/yaml.v3"
)

// A peer is another library's way to decode.
type peer struct {
	name      string
	unmarshal func(data []byte, target any) error
}

var (
	withYAMLv3 = peer{"yamlv3", yamlv3.Unmarshal}
	withYAMLv4 = peer{"yamlv4", yamlv4.Unmarshal}
	withJSON   = peer{"json", json.Unmarshal}
	withJSONv2 = peer{"jsonv2", func(data []byte, target any) error { return jsonv2.Unmarshal(data, target) }}
	withRepair = peer{"jsonrepair", func(data []byte, target any) error {
		repaired, err := jsonrepair.Repair(string(data))
		if err != nil {
			return err
		}
		return json.Unmarshal([]byte(repaired), target)
	}}
)

var validate = validator.New(validator.WithRequiredStructEnabled())

// then is the side on which the peer decodes text as a T, and next goes on from there.
func then[T any](p peer, text string, next func(*T) (any, error)) side {
	data := []byte(text)
	return side{p.name, func() (any, error) {
		value := new(T)
		if err := p.unmarshal(data, value); err != nil {
			return nil, err
		}
		return next(value)
	}}
}

// decoded is the side on which the peer only decodes text as a T.
func decoded[T any](p peer, text string) side {
	return then(p, text, func(value *T) (any, error) { return value, nil })
}

// validated is the side on which validator/v10 checks the review that the peer decodes.
func validated(p peer, text string) side {
	return then(p, text, func(r *review) (any, error) { return r, validate.Struct(r) })
}

// peerSchema is reviewSchema for the schema validator.
var peerSchema = func() *jsonschema.Schema {
	compiler := jsonschema.NewCompiler()
	check(compiler.AddResource("urn:review", must(jsonschema.UnmarshalJSON(strings.NewReader(reviewSchema)))))
	return compiler.MustCompile("urn:review")
}()
