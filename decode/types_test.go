package decode_test

import (
	"encoding/json"
	"math"
	"net/netip"
	"testing"
	"time"

	"github.com/agentdecode/agentdecode/decode"
)

type (
	Stamp struct {
		ID int `yaml:"id"`
	}
	label struct {
		Text string `yaml:"text"`
	}
	outline struct {
		Name string    `yaml:"name"`
		Kids []outline `yaml:"kids,omitempty"`
	}
	chain struct {
		Next *chain `yaml:"next"`
	}
)

func TestStructs(t *testing.T) {
	type keys struct {
		A int `yaml:"y" json:"unused"`
		B int `json:"j"`
		C int
		D int `yaml:"-"`
		E int `json:"-"`
	}
	type optional struct {
		Needed  bool   `yaml:"needed"`
		Pointer *int   `yaml:"pointer"`
		Empty   string `yaml:"empty,omitempty"`
		Zero    int    `json:"zero,omitzero"`
		Tagged  int    `yaml:"tagged" decode:"optional,alias=other"`

		_ struct{} `decode:"ignore=mood"`
	}
	type embeds struct {
		*Stamp
		label
	}
	type inline struct {
		Part label          `yaml:",inline"`
		Rest map[string]int `yaml:",inline"`
	}
	type hides struct {
		Stamp
		Name string `yaml:"id"`
	}
	type named struct {
		Stamp `yaml:"stamp"`
	}
	table{
		"key from yaml, json or Go": gives("y: 1\nj: 2\nC: 3\n", keys{A: 1, B: 2, C: 3}),
		"key in another case":       gives("y: 1\nj: 2\nc: 3\n", keys{A: 1, B: 2, C: 3}, "key-spelling"),
		"skipped field":             finds[keys]("y: 1\nj: 2\nC: 3\nD: 4\nE: 5\n", "unknown-key D", "unknown-key E"),
		"optional left out":         gives("needed: false\n", optional{}),
		"needed left out":           finds[optional]("zero: 1\n", "missing-key needed"),
		"needed null":               finds[optional]("needed: null\n", "wrong-type needed"),
		"optional null":             gives("needed: true\npointer: null\nzero: null\n", optional{Needed: true}, "empty-as-absent"),
		"pointer to zero":           gives("needed: false\npointer: 0\n", optional{Pointer: pointerTo(0)}),
		"alias":                     gives("needed: false\nother: 2\n", optional{Tagged: 2}, "alias"),
		"ignored key":               gives("needed: false\nmood: fine\n", optional{}, "ignored-key"),
		"embedded":                  gives("id: 1\ntext: a\n", embeds{&Stamp{1}, label{"a"}}),
		"embedded left out":         finds[embeds]("text: a\n", "missing-key id"),
		"embedded under a key":      gives("stamp: {id: 1}\n", named{Stamp{1}}),
		"embedded and hidden":       gives("id: a\n", hides{Name: "a"}),
		"inline":                    gives("text: a\nwidth: 1\n", inline{label{"a"}, map[string]int{"width": 1}}),
		"inline of wrong type":      finds[inline]("text: a\nwidth: wide\n", "wrong-type width"),
		"recursive by slice":        gives("name: a\nkids:\n  - name: b\n    kids: [{name: c}]\n", outline{"a", []outline{{"b", []outline{{Name: "c"}}}}}),
		"recursive by pointer":      gives("next: {next: {next: null}}\n", chain{&chain{&chain{}}}),
	}.run(t)
}

func TestCollections(t *testing.T) {
	type names struct {
		Split  []string `yaml:"split" decode:"split"`
		Joined []string `yaml:"joined" decode:"joined"`
	}
	table{
		"slice":              gives("v: [1, 2]\n", field[[]int]{[]int{1, 2}}),
		"empty slice":        gives("v: []\n", field[[]int]{[]int{}}),
		"one item":           gives("v: 1\n", field[[]int]{[]int{1}}, "single-item"),
		"null item":          finds[field[[]string]]("v: [a, null]\n", "wrong-type v[1]"),
		"null pointer item":  gives("v: [1, null]\n", field[[]*int]{[]*int{pointerTo(1), nil}}),
		"pointer to pointer": gives("v: 1\n", field[**int]{pointerTo(pointerTo(1))}),
		"commas":             gives("split: a, b\njoined: c, d\n", names{[]string{"a", "b"}, []string{"c", "d"}}, "comma-list"),
		"array":              gives("v: [1, 2]\n", field[[2]int]{[2]int{1, 2}}),
		"short array":        finds[field[[2]int]]("v: [1]\n", "wrong-type v"),
		"long array":         finds[field[[2]int]]("v: [1, 2, 3]\n", "wrong-type v"),
		"map":                gives("a: [1]\nb: []\n", map[string][]int{"a": {1}, "b": {}}),
		"integer keys":       gives("-1: a\n0x10: b\n", map[int8]string{-1: "a", 16: "b"}),
		"key out of range":   finds[map[int8]string]("1: a\n300: b\n", "out-of-range 300"),
		"key not a number":   says[map[int]string]("1: a\nx: b\n", `"x" is not a whole number`),
		"key a fraction":     says[map[int]string]("1.5: a\n", `"1.5" is not a whole number`),
		"key spelt twice":    finds[map[int]string]("16: a\n0x10: b\n", "duplicate-key 0x10"),
		"text keys":          gives("192.0.2.1: a\n", map[netip.Addr]string{netip.MustParseAddr("192.0.2.1"): "a"}),
		"bad text key":       finds[map[netip.Addr]string]("nowhere: a\n", "wrong-type nowhere"),
		"any":                gives[any]("a: [1.50, no, true, null, 007]\n", map[string]any{"a": []any{json.Number("1.50"), "no", true, nil, "007"}}),
	}.run(t)
}

func TestRoots(t *testing.T) {
	table{
		"string":       gives(`"hello"`, "hello"),
		"integer":      gives("42\n", 42),
		"boolean":      gives("true\n", true),
		"slice":        gives("- a\n- b\n", []string{"a", "b"}),
		"structs":      gives(`[{"id": 1}]`, []Stamp{{1}}),
		"pointer":      gives("id: 1\n", &Stamp{1}),
		"item's path":  finds[[]Stamp](`[{"id": 1}, {"id": "x"}]`, "wrong-type [1].id"),
		"out of range": finds[uint8]("256\n", "out-of-range"),
		"empty":        finds[int]("", "no-data"),
	}.run(t)
}

func TestNumbersAreExact(t *testing.T) {
	table{
		"largest int64":      gives("v: 9223372036854775807\n", field[int64]{math.MaxInt64}),
		"smallest int64":     gives("v: -9223372036854775808\n", field[int64]{math.MinInt64}),
		"largest uint64":     gives("v: 18446744073709551615\n", field[uint64]{math.MaxUint64}),
		"past int64":         finds[field[int64]]("v: 9223372036854775808\n", "out-of-range v"),
		"past int8":          finds[field[[]int8]]("v: [-129, -128, 127, 128]\n", "out-of-range v[0]", "out-of-range v[3]"),
		"negative uint":      finds[field[uint]]("v: -1\n", "out-of-range v"),
		"negative zero":      gives("v: -0\n", field[uint]{}),
		"whole fraction":     gives("v: 4.0\n", field[int]{4}, "coercion"),
		"exponent":           gives("v: 1.5e3\n", field[int]{1500}, "coercion"),
		"quoted":             gives(`{"v": "3"}`, field[int]{3}, "coercion"),
		"fraction":           finds[field[int]]("v: 3.7\n", "wrong-type v"),
		"leading zero":       finds[field[int]]("v: 02134\n", "wrong-type v"),
		"huge exponent":      finds[field[int]]("v: 1e999999999\n", "out-of-range v"),
		"float":              gives("v: 0.1\n", field[float64]{0.1}),
		"float32":            gives("v: 0.1\n", field[float32]{0.1}),
		"nearest float32":    gives("v: 59.913869\n", field[float32]{59.913869}),
		"nearest float":      gives("v: 0.12345678901234567890123\n", field[float64]{0.12345678901234567890123}),
		"float rounds":       says[field[float64]]("v: 9007199254740993\n", "9007199254740993 would be rounded"),
		"float32 rounds":     says[field[float32]]("v: 16777217\n", "16777217 would be rounded"),
		"float underflows":   says[field[float64]]("v: 1e-400\n", "1e-400 would be rounded"),
		"float overflows":    says[field[float64]]("v: 1e400\n", "1e400 is out of range"),
		"not a number":       finds[field[float64]]("v: .nan\n", "wrong-type v"),
		"json.Number":        gives("v: 123456789012345678901234567890.10\n", field[json.Number]{"123456789012345678901234567890.10"}),
		"json.Number of hex": gives("v: 0x1F\n", field[json.Number]{"31"}),
		"string keeps zeros": gives("v: 1.10\n", field[string]{"1.10"}),
	}.run(t)
}

func TestStandardTypes(t *testing.T) {
	table{
		"time":              gives("v: 2025-03-14T09:30:00Z\n", field[time.Time]{time.Date(2025, 3, 14, 9, 30, 0, 0, time.UTC)}),
		"date":              gives("v: 2025-03-14\n", field[time.Time]{time.Date(2025, 3, 14, 0, 0, 0, 0, time.UTC)}, "coercion"),
		"time without zone": finds[field[time.Time]]("v: 2025-03-14T09:30:00\n", "wrong-type v"),
		"no such day":       finds[field[time.Time]]("v: 2025-02-30\n", "wrong-type v"),
		"duration":          gives("v: 1h30m\n", field[time.Duration]{90 * time.Minute}),
		"duration, no unit": says[field[time.Duration]]("v: 30\n", `"30" is not a duration`),
		"bytes":             gives("v: aGk=\n", field[[]byte]{[]byte("hi")}),
		"bad bytes":         says[field[[]byte]]("v: hi there\n", `"hi there" is not base64`),
		"raw JSON":          gives("v:\n  b: 1.0\n  a: [x]\n", field[json.RawMessage]{json.RawMessage(`{"b":1.0,"a":["x"]}`)}),
		"raw null":          gives("v: null\n", field[json.RawMessage]{json.RawMessage("null")}),
	}.run(t)
}

// unusable is the case that T is a mistake, whatever the reply.
func unusable[T any](words ...string) func(*testing.T) {
	return func(t *testing.T) {
		value, _, err := decode.Into[T]("")
		checkMistake(t, err, words...)
		checkMistake(t, decode.Validate(value), words...)
	}
}

func TestUnusableTypes(t *testing.T) {
	type loop *loop
	type twice struct {
		A int `yaml:"a"`
		B int `yaml:"b" decode:"alias=a"`
	}
	type unsettable struct{ *label }
	type inlineScalar struct {
		A int `yaml:",inline"`
	}
	type inlineRules struct {
		Rest map[string]int `yaml:",inline" validate:"dive,min=1"`
	}
	table{
		"func":                        unusable[field[func()]](".V", "func()"),
		"channel in a slice":          unusable[field[[]chan int]](".V", "chan int"),
		"complex":                     unusable[complex128]("complex128"),
		"interface with methods":      unusable[field[error]](".V", "error"),
		"float keys":                  unusable[map[float64]int]("map[float64]int"),
		"pointer to itself":           unusable[loop]("loop"),
		"one key twice":               unusable[twice]("A and B", `"a"`),
		"embedded unexported pointer": unusable[unsettable]("unsettable.label"),
		"inline scalar":               unusable[inlineScalar]("inlineScalar.A"),
		"rules on an inline map":      unusable[inlineRules]("inlineRules.Rest", "validate"),
	}.run(t)
}
