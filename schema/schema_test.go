package schema_test

import (
	"encoding/json"
	"errors"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/invopop/jsonschema"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/internal/describe/schematest"
	"github.com/agentdecode/agentdecode/schema"
)

type scalars struct {
	Name    string   `json:"name" validate:"required,max=5,excludes=b"`
	Mood    string   `json:"mood,omitempty" validate:"omitempty,oneof=a 'x y'"`
	Code    string   `yaml:"code,omitempty" json:"other" validate:"omitempty,startswith=a,endswith=c,min=3"`
	Title   *string  `json:"title" validate:"notblank"`
	Given   *int     `json:"given" validate:"required"`
	Small   int8     `json:"small" validate:"ne=2,gt=-2"`
	Byte    uint8    `json:"byte" validate:"required"`
	Level   int      `json:"level,omitempty" validate:"omitempty,oneof=1 2"`
	Score   *float64 `json:"score" validate:"gte=0.5,lt=2"`
	Agreed  bool     `json:"agreed" validate:"required"`
	Contact string   `json:"contact,omitempty" validate:"email"`
}

type base struct {
	ID string `json:"id" validate:"alpha"`
}

type collections struct {
	base
	Tags   []string          `json:"tags" validate:"min=1,max=2,unique,dive,min=1"`
	Pair   [2]int            `json:"pair"`
	Labels map[string]*int   `json:"labels,omitempty" validate:"max=2,dive,keys,max=3,endkeys,min=1"`
	ByID   map[int]string    `json:"by_id,omitempty"`
	Refs   []string          `json:"refs,omitempty" decode:"joined" validate:"dive,startswith=a,min=2"`
	When   time.Time         `json:"when"`
	Wait   time.Duration     `json:"wait"`
	Data   []byte            `json:"data,omitempty"`
	Extra  any               `json:"extra"`
	Value  decode.Value      `json:"value,omitzero"`
	Rest   map[string]string `json:",inline"`
}

type exclusive struct {
	A string `json:"a,omitempty" validate:"required_without=B,excluded_with=B"`
	B *base  `json:"b"`
	C int    `json:"c,omitempty" validate:"required_with=D"`
	D []int  `json:"d,omitempty" validate:"excluded_with_all=A E"`
	E bool   `json:"e,omitempty"`
}

type conditional struct {
	Kind  string `json:"kind,omitempty"`
	Count *int   `json:"count"`
	Path  string `json:"path,omitempty" validate:"required_if=Kind a Count 1,excluded_unless=Kind a Kind abc"`
	Note  string `json:"note,omitempty" validate:"required_unless=Kind '',excluded_if=Count 0"`
	Early int    `json:"early,omitempty" validate:"min=1,omitempty,ne=0"`
	Ptr   *int   `json:"ptr" validate:"omitzero,min=2"`
	List  []int  `json:"list,omitempty" validate:"omitzero,min=2"`
}

type node struct {
	Name string `json:"name" jsonschema_description:"What it is called"`
	Kids []node `json:"kids,omitempty"`
	Next *node  `json:"next"`
}

type nest []nest

func schemaOf[T any](t *testing.T) *schema.Schema {
	t.Helper()
	s, err := schema.For[T]()
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func parse(t *testing.T, text string) *schema.Schema {
	t.Helper()
	s, err := schema.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

var probes = []string{
	`null`, `true`, `false`, `0`, `1`, `2`, `-2`, `0.5`, `128`, `256`, `""`, `" "`, `"a"`, `"abc"`, `"x y"`, `"aacccc"`,
	`"ab, ac"`, `"ab,c"`, `"5s"`, `"YQ=="`, `"a@b.co"`, `[]`, `[1]`, `["a"]`, `{}`, `{"id":"a"}`,
}

// agree checks that the exported schema, judged by an independent validator,
// takes just the documents that the strict decoder takes, and that its prompt
// has an example which decodes.
func agree[T any](t *testing.T, samples ...string) {
	s := schemaOf[T](t)
	if unchecked := s.Unchecked(); len(unchecked) > 0 {
		t.Errorf("not exported: %q", unchecked)
	}
	valid := schematest.Validator(t, s)
	for _, sample := range samples {
		if !valid(sample) {
			t.Errorf("the schema refuses %s", sample)
		}
		for _, text := range schematest.Mutants(t, sample, probes...) {
			if _, _, err := decode.Into[T](text, decode.Strict()); valid(text) != (err == nil) {
				t.Fatalf("%s\nthe schema says %v, the decoder %v", text, valid(text), err)
			}
		}
	}
	_, example, _ := strings.Cut(s.Prompt(), "\nExample:\n")
	if _, _, err := decode.Into[T](example, decode.Strict()); err != nil {
		t.Errorf("%s\n%v", s.Prompt(), err)
	}
}

func TestSchemaAndDecoderAgree(t *testing.T) {
	t.Run("scalars", func(t *testing.T) {
		agree[scalars](t, `{"name":"a","mood":"a","code":"abc","title":"t","given":0,"small":1,"byte":1,"level":1,"score":1,"agreed":true,"contact":"a@b.co"}`)
	})
	t.Run("collections", func(t *testing.T) {
		agree[collections](t, `{"id":"a","tags":["a"],"pair":[1,2],"labels":{"k":1},"by_id":{"-1":"a"},"refs":"ab,ac",
			"when":"2025-01-31T09:30:00Z","wait":"1h30m","data":"aGk=","extra":1,"value":1,"more":"a"}`)
	})
	t.Run("exclusive", func(t *testing.T) {
		agree[exclusive](t, `{"a":"x","b":null,"c":1,"d":[],"e":false}`, `{"a":"","b":{"id":"x"},"c":0,"e":true}`)
	})
	t.Run("conditional", func(t *testing.T) {
		agree[conditional](t, `{"kind":"a","count":1,"path":"p","note":"n","early":1,"ptr":2,"list":[1,2]}`, `{"kind":"","count":0}`)
	})
	t.Run("recursive struct", func(t *testing.T) { agree[node](t, `{"name":"a","kids":[{"name":"b"}],"next":{"name":"c"}}`) })
	t.Run("recursive list", func(t *testing.T) { agree[nest](t, `[[[]],[]]`) })
	t.Run("two types with one name", func(t *testing.T) {
		type outer = base
		type base struct{ N int }
		agree[struct {
			A outer
			B base
		}](t, `{"A":{"id":"a"},"B":{"N":1}}`)
	})
}

type colour struct{ name string }

func (c *colour) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &c.name) }

func (colour) JSONSchema() *jsonschema.Schema {
	return &jsonschema.Schema{Type: "string", Enum: []any{"red"}}
}

func TestFor(t *testing.T) {
	s := schemaOf[struct {
		From   int        `json:"from" jsonschema:"description=First page,example=3,minimum=1"`
		To     int        `json:"to" validate:"gtfield=From" jsonschema_description:"Last page, inclusive"`
		Items  []base     `json:"items" validate:"unique=ID"`
		Host   netip.Addr `json:"host"`
		Colour colour     `json:"colour"`
	}](t)
	data, _ := s.MarshalJSON()
	for _, want := range []string{
		`"from":{"description":"First page","type":"integer","minimum":1,"examples":[3]}`,
		`"description":"Last page, inclusive. Must be more than from."`,
		`"description":"Must not repeat a value of id."`,
		`"host":{"type":"string","examples":["192.0.2.1"]}`,
		`"enum":["red"]`,
	} {
		if !strings.Contains(string(data), want) {
			t.Errorf("%s\nlacks %s", data, want)
		}
	}
	if got := s.Unchecked(); len(got) != 2 || !strings.Contains(got[0], "gtfield=From") {
		t.Errorf("Unchecked() = %q", got)
	}
}

func TestErrors(t *testing.T) {
	type badTag struct {
		N int `validate:"min=x"`
	}
	failure := func(_ *schema.Schema, err error) error { return err }
	for want, err := range map[string]error{
		"badTag.N":          failure(schema.For[badTag]()),
		"no reply can fill": failure(schema.For[struct{ F func() }]()),
		"line 2":            failure(schema.Parse([]byte("type: object\ntitle: a: b\n"))),
		"given twice":       failure(schema.Parse([]byte("type: object\ntype: string\n"))),
		"must be a mapping": failure(schema.Parse([]byte("[]"))),
		"nothing is loaded": failure(schema.Parse([]byte(`{"$ref": "other.json"}`))),
		"id: ":              failure(schemaOf[base](t).WithExample("id: a1")),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a mention of %q", err, want)
		}
	}
}

func TestIndependentFaultsShowOnce(t *testing.T) {
	s := parse(t, `{properties: {a: {type: integer}, b: {minimum: 1}, c: {items: {type: integer}, uniqueItems: true}}, required: [d]}`)
	_, _, err := decode.Into[any]("a: x\nb: 0\nc: [x, y]\n", decode.Schema(s))
	var refusal *decode.Error
	if !errors.As(err, &refusal) || len(refusal.Problems) != 5 {
		t.Errorf("got %v, want one problem each for a, b, c[0], c[1] and d", err)
	}
}

func TestNullForATypeIsTheSchemasFault(t *testing.T) {
	s := parse(t, `{properties: {a: {type: null}, b: {anyOf: [{type: integer}, {type: null}]}}}`)
	if got := s.Unchecked(); len(got) != 1 || !strings.Contains(got[0], "type at #/properties/a") {
		t.Errorf("Unchecked() = %q, want the type of a", got)
	}
	for reply, sound := range map[string]bool{"a: 1": true, "b: null": true, "b: text": false} {
		if _, _, err := decode.Into[any](reply, decode.Schema(s)); (err == nil) != sound {
			t.Errorf("%q gave %v", reply, err)
		}
	}
}

func TestSchemaUnmarshals(t *testing.T) {
	var config struct{ Format *schema.Schema }
	if err := json.Unmarshal([]byte(`{"Format": {"required": ["a"]}}`), &config); err != nil {
		t.Fatal(err)
	}
	if _, _, err := decode.Into[any]("b: 1", decode.Schema(config.Format)); !errors.Is(err, decode.ErrInvalid) {
		t.Errorf("got %v, want the missing key", err)
	}
}
