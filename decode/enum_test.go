package decode_test

import (
	"encoding/json"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/agentdecode/agentdecode/decode"
)

type colour string

func (colour) Enum() []colour { return []colour{"red", "dark_blue"} }

// A stars is written as its number.
type stars int

func (stars) Enum() []stars { return []stars{1, 3, 5} }

// A urgency is written as its name.
type urgency int

var urgencies = []string{"low", "high"}

func (*urgency) Enum() []urgency               { return []urgency{0, 1} }
func (u urgency) MarshalText() ([]byte, error) { return []byte(urgencies[u]), nil }

func (u *urgency) UnmarshalText(text []byte) error {
	if *u = urgency(slices.Index(urgencies, string(text))); *u < 0 {
		return errors.New("no such urgency")
	}
	return nil
}

// A oneWay cannot write the names that it reads.
type oneWay int

func (oneWay) Enum() []oneWay                     { return []oneWay{0} }
func (o *oneWay) UnmarshalText(text []byte) error { return new(urgency).UnmarshalText(text) }

type untypedEnum string

func (untypedEnum) Enum() []any { return []any{"a", untypedEnum("b")} }

type noValues string

func (noValues) Enum() []noValues { return nil }

// A rating has a method that reads its enums from other kinds than theirs.
type rating struct {
	Stars  stars  `json:"stars,string,omitempty"`
	Colour colour `json:"colour,omitempty"`
}

func (r *rating) UnmarshalJSON(data []byte) error {
	var form struct {
		Stars  stars `json:"stars,string"`
		Colour any
	}
	err := json.Unmarshal(data, &form)
	name, _ := form.Colour.(string)
	*r = rating{form.Stars, colour(name)}
	return err
}

func TestEnums(t *testing.T) {
	type narrowed struct {
		V colour `yaml:"v" validate:"oneof=red green"`
	}
	table{
		"text":            gives("v: red\n", field[colour]{"red"}),
		"respelt":         gives("v: Dark Blue\n", field[colour]{"dark_blue"}, "enum-spelling"),
		"refused":         finds[field[[]*colour]]("v: [red, null, pink]\n", "not-allowed v[2]"),
		"whole reply":     gives("Red", colour("red"), "enum-spelling"),
		"labelled reply":  gives("Answer: **high**", urgency(1), "prose", "prose"),
		"no sentence":     finds[colour]("not red", "not-allowed"),
		"numbers":         finds[field[[]stars]]("v: [1, 2]\n", "not-allowed v[1]"),
		"by name":         gives("v: HIGH\n", field[urgency]{1}, "enum-spelling"),
		"keys":            finds[map[colour]int]("red: 1\npink: 2\n", "not-allowed pink"),
		"within a method": gives("stars: 3\ncolour: red\n", rating{3, "red"}),
		"quoted":          finds[rating]("stars: 2\n", "not-allowed stars"),
		"read as any":     finds[rating]("colour: pink\n", "not-allowed colour"),
		"of any":          finds[field[[]untypedEnum]]("v: [a, b, c]\n", "not-allowed v[2]"),
		"with oneof":      finds[narrowed]("v: green\n", "not-allowed v"),
		"exported":        exports[field[urgency]](`{"type":"string","enum":["low","high"]}`),
		"exported keys":   exports[field[map[colour]bool]](`{"type":"object","additionalProperties":{"type":"boolean"},"propertyNames":{"type":"string","enum":["red","dark_blue"]}}`),
		"written":         writes([]urgency{1}, `["high"]`),
		"no values":       unusable[noValues]("noValues", "no value"),
		"does not write":  unusable[oneWay]("oneWay", "marshal itself"),
	}.run(t)
	checkProblems(t, decode.Validate(field[colour]{"pink"}), "not-allowed v")
}

func TestDefaults(t *testing.T) {
	type paging struct {
		Size int `json:"size,omitempty" default:"10" validate:"min=0"`
	}
	type query struct {
		Text   string        `json:"text" default:"a: b # c"`
		Exact  *bool         `json:"exact" default:"true"`
		Colour colour        `json:"colour" default:"Red"`
		Wait   time.Duration `json:"wait" jsonschema:"default=5s"`
		Tags   []string      `json:"tags" default:"[a, b]"`
		Paging paging        `json:"paging,omitzero"`
	}
	type endless struct {
		Next *endless `json:"next" default:"{}"`
	}
	table{
		"left out":      gives("{}", query{"a: b # c", pointerTo(true), "red", 5 * time.Second, []string{"a", "b"}, paging{10}}),
		"explicit zero": gives(`{"text": "", "exact": null, "wait": "0", "tags": [], "paging": {"size": 0}}`, query{Colour: "red", Tags: []string{}}),
		"null":          gives("size: null\n", paging{10}, "empty-as-absent"),
		"in a list":     gives("[{}, {size: 1}]", []paging{{10}, {1}}),
		"required zero written": writes(struct {
			N int `json:"n,omitempty" jsonschema:"required"`
		}{}, `{"n":0}`),
		"zero written": writes(paging{}, `{"size":0}`),
		"exported": exports[struct {
			V colour `json:"v" default:"red"`
		}](`{"type":"string","enum":["red","dark_blue"],"default":"red"}`),
		"ends": finds[endless]("{}"),
	}.run(t)
}
