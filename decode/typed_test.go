package decode_test

import (
	"database/sql"
	"encoding/json"
	"math/big"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-playground/validator/v10"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/decode/decodetest"
)

func TestNew(t *testing.T) {
	lots, err := decode.New[lot](decode.Strict())
	if err != nil {
		t.Fatal(err)
	}
	_, example, _ := strings.Cut(lots.Prompt(), "\nExample:\n")
	decodetest.Clean(t, lots.Decode, example)
	_, example, _ = strings.Cut(lots.JSONPrompt(), "\nExample:\n")
	if decodetest.Clean(t, lots.Decode, example); !json.Valid([]byte(example)) {
		t.Errorf("the example of the JSON prompt is %q", example)
	}
	decodetest.RefusedAt(t, lots.Decode, "Name: a\n", "refused-repair", "")
	decodetest.Refused(t, lots.Decode, "name: a\n", decode.ErrTruncated, decode.FinishReason("length"))

	script := decodetest.NewScript(t, decodetest.Finished("name: a\n"))
	if got, _, err := decode.Ask(t.Context(), script.Model, lots, nil, 1); err != nil || got.Name != "a" {
		t.Errorf("Ask gave %v, %v", got, err)
	}
	untyped, err := decode.New[any](decode.Schema(lots.Schema()))
	if err != nil || untyped.Prompt() != lots.Prompt() {
		t.Errorf("with a run-time schema: %v, or another prompt", err)
	}
}

func TestNewFindsMistakesAtOnce(t *testing.T) {
	_, err := decode.New[field[chan int]]()
	checkMistake(t, err, "chan int")
	_, err = decode.New[lot](decode.MaxDepth(0))
	checkMistake(t, err, "MaxDepth")
	_, err = decode.New[lot](decode.Check(func(Stamp) []decode.Problem { return nil }))
	checkMistake(t, err, "Stamp")
	_, err = decode.New[lot](decode.Rules(map[string]validator.Func{"sku": nil}))
	checkMistake(t, err, "sku")
}

// A money reads and writes itself as the decimal types do.
type money struct{ amount big.Rat }

func (m *money) UnmarshalText(text []byte) error { return m.amount.UnmarshalText(text) }
func (m *money) UnmarshalJSON(data []byte) error {
	return m.UnmarshalText([]byte(strings.Trim(string(data), `"`)))
}
func (m *money) MarshalJSON() ([]byte, error) { return json.Marshal(m.amount.FloatString(2)) }

func TestOwnRules(t *testing.T) {
	type order struct {
		Code  string `json:"code" validate:"prefixed=Shop,max=5"`
		Shop  string `json:"shop"`
		Price *money `json:"price" validate:"positive"`
	}
	orders, err := decode.New[order](decode.Rules(map[string]validator.Func{
		"prefixed": func(fl validator.FieldLevel) bool {
			other, _, _, _ := fl.GetStructFieldOK2()
			return strings.HasPrefix(fl.Field().String(), other.String()) && fl.Parent().FieldByName(fl.Param()).IsValid()
		},
		"positive": func(fl validator.FieldLevel) bool {
			price, _ := fl.Field().Interface().(money)
			return price.amount.Sign() > 0
		},
	}))
	if err != nil {
		t.Fatal(err)
	}
	value := decodetest.Clean(t, orders.Decode, "code: ab1\nshop: ab\nprice: 0.10\n")
	_, _, err = orders.Decode("code: x\nshop: ab\nprice: -1\n")
	checkProblems(t, err, "broken-rule code", "broken-rule price")
	if written, err := decode.ValueOf(value); err != nil || written.Get("price").Text() != "0.10" {
		t.Errorf("ValueOf gave %v, %v", written, err)
	}
	if got := orders.Schema().Unchecked(); len(got) != 2 {
		t.Errorf("Unchecked() = %q, want both rules", got)
	}
	unusable[order]("order.Code", `"prefixed"`, "decode.Rules")(t)
}

func TestScalarsThatAreStructs(t *testing.T) {
	type row struct {
		Name  sql.NullString  `json:"name" validate:"min=2"`
		Count sql.Null[uint8] `json:"count"`
		When  *sql.NullTime   `json:"when,omitempty"`
	}
	full := row{Name: sql.NullString{String: "ab", Valid: true}, Count: sql.Null[uint8]{Valid: true}}
	table{
		"nullable":          gives("name: ab\ncount: 0\n", full),
		"null or left out":  gives("name: null\n", row{}),
		"its rules":         finds[row]("name: a\ncount: 256\n", "broken-rule name", "out-of-range count"),
		"not its fields":    finds[row](`{"name": {"String": "ab", "Valid": true}}`, "wrong-type name"),
		"nullable written":  writes([]row{full, {}}, `[{"name":"ab","count":0},{"name":null,"count":null}]`),
		"nullable exported": exports[field[sql.NullBool]](`{"anyOf":[{"type":"boolean"},{"type":"null"}]}`),
		"URL":               gives("v: https://example.com/a\n", field[*url.URL]{&url.URL{Scheme: "https", Host: "example.com", Path: "/a"}}),
		"no URL":            finds[field[url.URL]]("v: example page\n", "broken-rule v"),
		"URL written":       writes([]url.URL{{Scheme: "https", Host: "example.com"}}, `["https://example.com"]`),
		"URL exported":      exports[field[url.URL]](`{"type":"string","format":"uri"}`),
		"decimal":           finds[[]money](`[19.99, "0.1"]`),
		"decimal exported":  exports[field[money]](`{"type":"string","examples":["0.00"]}`),
		"sealed":            unusable[field[*time.Location]]("time.Location", "UnmarshalText"),
		"embedded and sealed": gives("v: 1\n", &struct {
			sync.Mutex
			field[int]
		}{field: field[int]{1}}),
	}.run(t)
}

func TestWhatEncodingJSONWritesIsRead(t *testing.T) {
	type record struct {
		List  []string
		Map   map[string]int
		Bytes []byte
		Place float32
	}
	data, err := json.Marshal(record{Place: 59.913869})
	if err != nil {
		t.Fatal(err)
	}
	type needsItems struct {
		V []int `yaml:"v" jsonschema:"minItems=1"`
	}
	table{
		"nil":               gives(string(data), record{Place: 59.913869}, "coercion", "coercion", "coercion"),
		"null has no items": finds[needsItems]("v: null\n", "broken-rule v"),
		"nothing written":   finds[field[[]int]]("v:\n", "wrong-type v"),
		"array":             finds[field[[1]int]]("v: null\n", "wrong-type v"),
	}.run(t)
}
