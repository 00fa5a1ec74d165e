package export_test

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/url"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/invopop/jsonschema"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/internal/describe/export"
	"github.com/agentdecode/agentdecode/internal/describe/schematest"
	"github.com/agentdecode/agentdecode/internal/fit/gotype"
	"github.com/agentdecode/agentdecode/internal/opaque"
	"github.com/agentdecode/agentdecode/schema"
)

type colour string

func (colour) Enum() []colour { return []colour{"a", "red"} }

type stars int8

func (stars) Enum() []stars { return []stars{1, 2} }

type code string

func (code) JSONSchema() *jsonschema.Schema {
	return &jsonschema.Schema{Type: "string", Pattern: "^a+$"}
}

type (
	expr struct {
		decode.OneOf `json:"op"`
		Leaf         *leaf `json:"a"`
		All          *all  `json:"all"`
	}
	leaf struct {
		N int `json:"n" default:"1" validate:"max=1"`
	}
	all struct {
		Of []expr `json:"of" jsonschema:"maxItems=1"`
	}
)

// A preset sets a default of its own.
type preset struct {
	Name  string `json:"name"`
	Limit int    `json:"limit" jsonschema:"minimum=1"`
}

func (p *preset) UnmarshalJSON(data []byte) error {
	type plain preset
	p.Limit = 2
	return json.Unmarshal(data, (*plain)(p))
}

func (preset) JSONSchemaExtend(s *jsonschema.Schema) { s.Properties.Value("name").Pattern = "a" }

// A part is a type, a value of it in JSON, and tags that the value meets.
type part struct {
	typ    reflect.Type
	sample string
	tags   []string
}

func partOf[T any](sample string, tags ...string) part {
	return part{reflect.TypeFor[T](), sample, tags}
}

var leaves = []part{
	partOf[string](`"a"`, `validate:"required,max=3"`, `validate:"omitempty,oneof=a red"`, `validate:"min=1,omitempty,alpha"`,
		`jsonschema:"enum=a,enum=red"`, `jsonschema:"A word, or two,maxLength=1"`, `jsonschema:"required,pattern=^a"`, `default:"red"`),
	partOf[int](`1`, `validate:"omitzero,gt=0"`, `jsonschema:"minimum=1,maximum=2"`, `jsonschema:"enum=1,enum=300" validate:"max=2"`,
		`default:"2" validate:"ne=0"`, `jsonschema:"default=2,nullable"`),
	partOf[uint16](`2`, `jsonschema:"multipleOf=2,maximum=300"`, `validate:"oneof=0 2"`),
	partOf[float32](`0.5`, `jsonschema:"exclusiveMaximum=1"`, `validate:"gte=0.5"`, `default:"0.5"`),
	partOf[bool](`true`, `validate:"required"`, `default:"true"`),
	partOf[colour](`"red"`, `default:"a"`, `validate:"omitempty,oneof=red blue"`),
	partOf[stars](`1`, `default:"2"`, `jsonschema:"maximum=1"`),
	partOf[code](`"a"`, `jsonschema:"maxLength=1"`),
	partOf[time.Duration](`"5s"`, `default:"1m"`),
	partOf[url.URL](`"https://example.com/"`),
	partOf[sql.NullInt16](`1`, `validate:"min=1"`, `default:"2"`),
	partOf[any](`"a"`, `jsonschema:"oneof_type=string;integer"`, `default:"[1]"`),
	partOf[[]string](`["a"]`, `jsonschema:"enum=a,uniqueItems=true"`, `validate:"omitzero,min=1,dive,max=1"`, `default:"[red]"`),
	partOf[map[colour]int](`{"a":1}`, `validate:"max=1"`),
	partOf[expr](`{"op":"all","of":[{"op":"a","n":0}]}`, `default:"{op: a}"`),
	partOf[preset](`{"name":"a","limit":1}`),
}

var probes = []string{
	`null`, `true`, `false`, `0`, `1`, `2`, `0.5`, `300`, `""`, `"a"`, `"red"`, `"5s"`, `[]`, `["a"]`, `{}`, `{"op":"a"}`,
}

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

func generate(random *rand.Rand, depth int) part {
	if depth == 0 {
		return pick(random, leaves...)
	}
	switch inner := generate(random, random.IntN(depth)); random.IntN(5) {
	case 0:
		return part{reflect.PointerTo(inner.typ), inner.sample, inner.tags}
	case 1:
		return part{reflect.SliceOf(inner.typ), "[" + inner.sample + "]", []string{`jsonschema:"minItems=1"`, `validate:"max=1"`}}
	case 2:
		return part{reflect.MapOf(reflect.TypeFor[string](), inner.typ), `{"k":` + inner.sample + "}", nil}
	case 3:
		return generateStruct(random, depth-1)
	default:
		return inner
	}
}

func generateStruct(random *rand.Rand, depth int) part {
	var fields []reflect.StructField
	var entries []string
	for i := range 1 + random.IntN(3) {
		field := generate(random, depth)
		tag := fmt.Sprintf(`json:"f%d%s" %s`, i, pick(random, "", ",omitempty"), pick(random, append([]string{""}, field.tags...)...))
		fields = append(fields, reflect.StructField{Name: fmt.Sprint("F", i), Type: field.typ, Tag: reflect.StructTag(tag)})
		entries = append(entries, fmt.Sprintf(`"f%d":%s`, i, field.sample))
	}
	return part{typ: reflect.StructOf(fields), sample: "{" + strings.Join(entries, ",") + "}"}
}

// decodeAs decodes a reply with no repair into a new value of type t.
func decodeAs(t reflect.Type, reply string) (any, error) {
	data, _, err := decode.Into[decode.Value](reply, decode.Strict())
	if err != nil {
		return nil, err
	}
	target := reflect.New(t)
	_, err = data.Decode(target.Interface(), decode.Strict())
	return target.Elem().Interface(), err
}

func schemaOf(t *testing.T, typ reflect.Type) *schema.Schema {
	t.Helper()
	shape, err := gotype.Of(typ)
	if err != nil {
		t.Fatal(err)
	}
	c, err := export.Contract(typ, shape)
	if err != nil {
		t.Fatal(err)
	}
	return opaque.New[schema.Schema](c)
}

// For each type: an independent validator, given the schema, takes just the documents
// that the decoder takes with no repair; each value that is written back decodes to the
// same data; and the prompt has an example that decodes.
func TestGeneratedTypesAgreeWithTheirSchemaAndPrompt(t *testing.T) {
	const types, documents = 150, 60
	random := rand.New(rand.NewPCG(5, 6))
	for range types {
		root := generateStruct(random, 2)
		s := schemaOf(t, root.typ)
		valid, mutants := schematest.Validator(t, s), schematest.Mutants(t, root.sample, probes...)
		if !valid(root.sample) || len(s.Unchecked()) > 0 {
			t.Fatalf("%s\nits schema refuses %s, or lacks %q", root.typ, root.sample, s.Unchecked())
		}
		for range documents {
			text := pick(random, mutants...)
			value, err := decodeAs(root.typ, text)
			if valid(text) != (err == nil) {
				t.Fatalf("%s\non %s: the schema says %v, the decoder %v", root.typ, text, valid(text), err)
			}
			if err == nil {
				checkWritesBack(t, value)
			}
		}
		for _, prompt := range []string{s.Prompt(), s.JSONPrompt()} {
			_, example, _ := strings.Cut(prompt, "\nExample:\n")
			if _, err := decodeAs(root.typ, example); err != nil {
				t.Fatalf("%s\n%s\n%v", root.typ, prompt, err)
			}
		}
	}
}

func checkWritesBack(t *testing.T, value any) {
	t.Helper()
	written, err := decode.ValueOf(value)
	if err != nil {
		t.Fatalf("%T: %v", value, err)
	}
	again, err := decodeAs(reflect.TypeOf(value), written.String())
	if err != nil {
		t.Fatalf("%T\nis written as %s: %v", value, written, err)
	}
	if rewritten, err := decode.ValueOf(again); err != nil || !rewritten.Equal(written) {
		t.Fatalf("%T\nis written as %s, and then as %s: %v", value, written, rewritten, err)
	}
}
