package decode_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"testing"
	"time"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/decode/decodetest"
)

type (
	lot struct {
		Name  string `yaml:"name" validate:"notblank"`
		Count int    `yaml:"count,omitempty" validate:"max=9"`
	}
	bounds struct {
		Low  int `yaml:"low"`
		High int `yaml:"high" validate:"gtfield=Low"`
	}
)

// decodeTagged decodes the YAML data into the field V, of this type and tag, of a
// struct that also has the optional fields Size and Unit.
func decodeTagged(t *testing.T, typ reflect.Type, tag, data string) error {
	t.Helper()
	target := reflect.New(reflect.StructOf([]reflect.StructField{
		{Name: "V", Type: typ, Tag: reflect.StructTag(`yaml:"v,omitempty" ` + tag)},
		{Name: "Size", Type: reflect.TypeFor[int](), Tag: `yaml:"size,omitempty"`},
		{Name: "Unit", Type: reflect.TypeFor[*lot](), Tag: `yaml:"unit"`},
	}))
	_, err := decodetest.Clean(t, decode.Into[decode.Value], data+"\n").Decode(target.Interface())
	return err
}

func validateTag(rules string) string { return fmt.Sprintf("validate:%q", rules) }

func TestRules(t *testing.T) {
	for _, c := range []struct {
		of          any // a pointer to the field's type
		rules, data string
		want        string // the one problem, as path: message
	}{
		{new(int), "min=1,max=5", "v: 5", ""},
		{new(int), "min=1,max=5", "v: 0", "v: 0 must be at least 1"},
		{new(int), "min=1", "size: 1", ""},
		{new(int), "omitempty,min=1", "v: 0", ""},
		{new(*int), "omitempty,min=1", "v: 0", "v: 0 must be at least 1"},
		{new(*int), "min=1", "v: null", ""},
		{new(int), "min=1,omitempty,max=5", "v: 0", "v: 0 must be at least 1"},
		{new(*int), "omitzero,min=1", "v: 0", ""},
		{new([]int), "omitempty,min=1", "v: []", "v: v must be at least 1 item long"},
		{new([]int), "omitzero,min=1", "v: []", ""},
		{new([1]int), "omitempty,dive,min=1", "v: [0]", ""},
		{new(string), "uuid", "v: 123E4567-E89B-42D3-A456-426614174000", ""},
		{new(string), "uuid", "v: 123E4567", `v: "123E4567" must be a UUID`},
		{new(string), "min=2,email", "v: é", `v: "é" must be at least 2 characters long`},
		{new(string), "oneof=low 'very high'", "v: Very_High", ""},
		{new(string), "oneof=low high", "v: medium", `v: "medium" is not an allowed value`},
		{new(int), "oneof=1 2", "v: 3", "v: 3 must be one of: 1 2"},
		{new(string), "excludes=0x2C", "v: a,b", `v: "a,b" must not contain ","`},
		{new(time.Duration), "max=1m", "v: 90s", `v: "1m30s" must be at most 1m`},
		{new(time.Time), "gt", "v: 1999-01-01T00:00:00Z", `v: "1999-01-01T00:00:00Z" must be in the future`},

		{new(int), "required", "v: 0", "v: v must be given and not be empty or zero"},
		{new(*int), "required", "v: 0", ""},
		{new(*int), "required", "size: 1", `v: the key "v" is missing`},
		{new(*lot), "required", "v: null", "v: v must be given and not be empty or zero"},
		{new(Stamp), "required", "v: {id: 0}", "v: v must be given and not be empty or zero"},
		{new(string), "notblank", `v: " "`, `v: " " must not be blank`},

		{new(json.Number), "max=100", "v: 5000", "v: 5000 must be at most 100"},
		{new(*json.Number), "min=2.5", "v: 3", ""},
		{new(json.Number), "max=9007199254740992", "v: 9007199254740993", "v: 9007199254740993 must be at most 9007199254740992"},
		{new(any), "min=3", "v: 5", ""},
		{new(any), "min=3", "v: ab", `v: "ab" must be at least 3 characters long`},
		{new(any), "min=3", "v: true", "v: true must be at least 3"},

		{new([]lot), "", "v: [{name: a, count: 10}]", "v[0].count: 10 must be at most 9"},
		{new([]*lot), "dive", "v: [null, {name: a, count: 10}]", "v[1].count: 10 must be at most 9"},
		{new(map[string][1]lot), "", "v: {k: [{name: a, count: 10}]}", "v.k[0].count: 10 must be at most 9"},
		{new([]*lot), "dive,required", "v: [null]", "v[0]: the item must be given and not be empty or zero"},
		{new([]int), "min=2,dive,min=5", "v: [5]", "v: v must be at least 2 items long"},
		{new([][]int), "dive,min=1,dive,min=5", "v: [[5, 4]]", "v[0][1]: 4 must be at least 5"},
		{new(map[string]int), "dive,keys,len=2,endkeys,min=1", "v: {abc: 1}", `v.abc: "abc" must be exactly 2 characters long`},
		{new(map[string]int), "dive,keys,len=2,endkeys,min=1", "v: {ab: 0}", "v.ab: 0 must be at least 1"},
		{new(map[int]int), "dive,min=1", "v: {0x10: x}", `v.0x10: expected a whole number, found "x"`},
		{new([2]int), "dive,min=1", "v: [1, 2, 3]", "v: a list of 3 items does not fit"},

		{new([]string), "unique", "v: [a, b, a]", `v[2]: "a" is already used by v[0]`},
		{new([]*lot), "unique=Name", "v: [{name: a}, null, {name: a}]", `v[2].name: "a" is already used by v[0]`},
		{new([]*int), "unique", "v: [1, null]", ""},
		{new([]any), "unique", "v: [{a: 1}, {a: 2}]", ""},
		{new([]any), "unique", "v: [{a: 1}, {a: 1}]", "v[1]: a mapping is already used by v[0]"},
		{new(map[string]int), "unique", "v: {a: 1, b: 1}", "v: v must not repeat an item"},

		{new(string), "email|uuid", "v: a@example.com", ""},
		{new(string), "email|uuid", "v: a", `v: "a" must be an email address or be a UUID`},
		{new(int), "eq=0|gtfield=Size", "v: 2\nsize: 2", "v: 2 must equal 0 or be more than size"},
		{new(int), "required_with=Size|required_with=Unit", "size: 1\nunit: {name: a}", "v: v must be given together with size or be given together with unit"},

		{new(int), "ltfield=Size", "v: 1\nsize: 2", ""},
		{new(int), "ltfield=Size", "v: 1\nsize: x", `size: expected a whole number, found "x"`},
		{new(int), "ltfield=Unit.Count", "v: 1\nunit: {name: a, count: 2}", ""},
		{new([]int), "dive,ltfield=Size", "v: [1, 2]\nsize: 2", "v[1]: 2 must be less than size"},
		{new(string), "required_if=Size 2", "size: 2", "v: v must be given when size is 2"},
		{new(string), "required_if=Size 2", "size: 3", ""},
		{new(string), "skip_unless=Size 2", "size: 2", "v: v must be given when size is 2"},
		{new(string), "required_unless=Size 2 Size 3", "size: 4", "v: v must be given unless size is 2 or size is 3"},
		{new(string), "excluded_unless=Size 2", "v: a", "v: v must be left out unless size is 2"},
		{new(string), "omitempty,required_if=Size 2", "size: 2", ""},
		{new(*lot), "required_without=Size", "unit: null", "v: v must be given when there is no size"},
		{new(*lot), "excluded_with=Size", "v: {name: a}\nsize: 1", "v: v must be left out when there is size"},
	} {
		typ := reflect.TypeOf(c.of).Elem()
		t.Run(fmt.Sprint(typ, " ", c.rules), func(t *testing.T) {
			err := decodeTagged(t, typ, validateTag(c.rules), c.data)
			got := fmt.Sprint(err)
			if refusal := (*decode.Error)(nil); err == nil {
				got = ""
			} else if errors.As(err, &refusal) && len(refusal.Problems) == 1 {
				got = refusal.Problems[0].Path + ": " + refusal.Problems[0].Message
			}
			if got != c.want {
				t.Errorf("%q\n got %s\nwant %s", c.data, got, c.want)
			}
		})
	}
}

func TestRulesInEmbeddedStructs(t *testing.T) {
	type shadowed struct {
		bounds
		Low int `yaml:"floor"`
	}
	type inline struct {
		Range bounds `yaml:",inline"`
	}
	type Contact struct {
		Mail  string `yaml:"mail,omitempty" validate:"required_without=Phone"`
		Phone string `yaml:"phone,omitempty"`
	}
	type person struct {
		*Contact
		Pager string `yaml:"pager,omitempty" validate:"excluded_with=Phone"`
	}
	table{
		"its own field, met":    finds[shadowed]("low: 1\nhigh: 2\nfloor: 9\n"),
		"its own field, broken": finds[shadowed]("low: 3\nhigh: 2\nfloor: 0\n", "broken-rule high"),
		"inline, met":           finds[inline]("low: 1\nhigh: 2\n"),
		"inline, broken":        finds[inline]("low: 3\nhigh: 2\n", "broken-rule high"),
		"nil pointer":           finds[person]("pager: p\n", "broken-rule mail"),
		"promoted field":        finds[person]("phone: n\npager: p\n", "broken-rule pager"),
	}.run(t)
}

func TestBadTagsNameTheirField(t *testing.T) {
	for _, c := range []struct {
		of        any // a pointer to the field's type
		tag, want string
	}{
		{new(int), validateTag("positive"), `there is no rule "positive"`},
		{new(int), validateTag("min=1, max=2"), `there is no rule " max"`},
		{new(int), validateTag("min=1,"), "a rule is empty"},
		{new(int), validateTag("min=x"), "min=x"},
		{new(*int), validateTag("omitempty,min=x"), "min=x"},
		{new([]*int), validateTag("dive,min=x"), "min=x"},
		{new(any), validateTag("min=x"), "min=x"},
		{new(any), validateTag("positive"), "there is no rule"},
		{new(string), validateTag("len=0|min=x"), "min=x"},
		{new(string), validateTag("email|"), "a rule is empty"},
		{new(float64), validateTag("oneof=1 2"), "oneof"},
		{new(bool), validateTag("min=1"), "min=1"},
		{new(lot), validateTag("min=1"), "struct"},
		{new(string), validateTag("dive"), "dive needs"},
		{new([]byte), validateTag("dive,min=1"), "dive needs"},
		{new([]int), validateTag("dive,keys,min=1,endkeys"), "keys needs a map"},
		{new(map[string]int), validateTag("dive,keys,min=1"), "endkeys"},
		{new(map[string]int), validateTag("keys,min=1,endkeys"), "must follow dive"},
		{new([]lot), validateTag("unique=name"), "unique=name"},
		{new([]*lot), validateTag("unique=name"), "unique=name"},
		{new(map[string]lot), validateTag("unique=Name"), "needs a slice"},
		{new(int), validateTag("excluded_with=size"), "no exported field size"},
		{new(int), validateTag("eq=0|nefield=Sise"), "no exported field Sise"},
		{new(int), validateTag("nefield=Unit.Cuont"), "no exported field Cuont"},
		{new(int), validateTag("required_with"), "needs the Go name"},
		{new(int), validateTag("required_if=Size"), "required_if"},
		{new(int), validateTag("excluded_without=Size Unit"), "just one field"},
		{new(int64), validateTag("nefield=Size"), "cannot compare int64 with int"},
		{new(int), `decode:"optinal"`, "optinal"},
		{new([]int), `decode:"split"`, "slice of strings"},
	} {
		typ := reflect.TypeOf(c.of).Elem()
		t.Run(fmt.Sprint(typ, " ", c.tag), func(t *testing.T) {
			checkMistake(t, decodeTagged(t, typ, c.tag, "size: 1"), "field struct.V", c.want)
		})
	}
}

func TestNoTypeTagOrDataPanics(t *testing.T) {
	types := []any{
		new(any), new([]any), new(map[string]any), new(*bool), new(float64), new(string), new([]*lot), new([][]int), new([1]*string),
		new(time.Time), new(json.Number), new(json.RawMessage), new(decode.Value), new(port), new(wordList), new(map[int]*lot),
	}
	tags := []string{
		"", "required", "notblank", "min=1", "len=1|eq=a", "oneof=a 1", "email", "unique", "unique=Name", "isdefault", "datetime=2006",
		"dive,min=1", "dive,unique", "dive,keys,unique,endkeys", "dive,dive,required", "nefield=Size", "gtfield=V", "required_if=V 1", "fieldcontains=Unit",
	}
	data := []string{"null", "true", "1.5", "a", "[]", "[null]", "[[1], [1]]", "[{name: a}, {name: a}]", "{1: null}", "{a: {b: 1}, c: {b: 1}}"}
	for _, of := range types {
		typ := reflect.TypeOf(of).Elem()
		for _, tag := range tags {
			mistakes := 0
			for _, value := range data {
				if err := decodeTagged(t, typ, validateTag(tag), "v: "+value); err != nil && !errors.As(err, new(*decode.Error)) {
					mistakes++
				}
			}
			if mistakes != 0 && mistakes != len(data) {
				t.Errorf("%s with %q is a mistake for only some data", typ, tag)
			}
		}
	}
}
