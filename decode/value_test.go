package decode_test

import (
	"encoding/json"
	"math"
	"math/big"
	"net/netip"
	"testing"
	"time"

	"gopkg.in/yaml.v3"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/decode/decodetest"
)

// writes is the case that a value is this JSON, and comes back from it and from its
// YAML with no repair.
func writes[T any](value T, want string) func(*testing.T) {
	return func(t *testing.T) {
		data, err := decode.ValueOf(value)
		if err != nil || data.String() != want {
			t.Fatalf("ValueOf = %s, %v\nwant %s", data, err, want)
		}
		text, err := yaml.Marshal(data)
		if err != nil {
			t.Fatal(err)
		}
		decodetest.Equal(t, decode.Into[T], want, value, decode.Strict())
		decodetest.Equal(t, decode.Into[T], string(text), value, decode.Strict())
	}
}

func TestValueOfRoundTrips(t *testing.T) {
	type inline struct {
		*Stamp
		IDs  []string       `yaml:"ids" decode:"joined"`
		Rest map[string]int `yaml:",inline"`
	}
	table{
		"omissions":    writes(outline{"a", []outline{{Name: "b", Kids: []outline{}}}}, `{"name":"a","kids":[{"name":"b"}]}`),
		"inline":       writes(inline{&Stamp{1}, []string{"a", "b"}, map[string]int{"z": 1, "k": 2}}, `{"id":1,"ids":"a,b","k":2,"z":1}`),
		"nil pointer":  writes(chain{}, `{"next":null}`),
		"nil slice":    writes(field[[]int]{}, `{"v":[]}`),
		"nil map":      writes(field[map[string]int]{}, `{"v":{}}`),
		"nil bytes":    writes(field[[]byte]{}, `{"v":""}`),
		"bytes":        writes(field[[]byte]{[]byte("hi")}, `{"v":"aGk="}`),
		"awkward text": writes([]string{"no", "1.10", "", "a: b #c", "\n x", `C:\new`}, `["no","1.10","","a: b #c","\n x","C:\\new"]`),
		"numbers":      writes([]any{uint64(math.MaxUint64), float32(0.1), 1e21}, `[18446744073709551615,0.1,1e+21]`),
		"big.Int":      writes([]*big.Int{new(big.Int).Lsh(big.NewInt(1), 70)}, `[1180591620717411303424]`),
		"time":         writes([]time.Time{time.Date(2025, 3, 14, 9, 30, 0, 5, time.UTC)}, `["2025-03-14T09:30:00.000000005Z"]`),
		"duration":     writes([1]time.Duration{90 * time.Second}, `["1m30s"]`),
		"integer keys": writes(map[time.Month]bool{time.May: true}, `{"5":true}`),
		"text keys":    writes(map[netip.Addr]int{netip.MustParseAddr("192.0.2.1"): 1}, `{"192.0.2.1":1}`),
		"raw JSON":     writes(field[json.RawMessage]{json.RawMessage(`{"b": 1.0, "a": 2}`)}, `{"v":{"b":1.0,"a":2}}`),
	}.run(t)
}

func TestValueOfRefuses(t *testing.T) {
	type clash struct {
		Stamp
		Rest map[string]int `yaml:",inline"`
	}
	for want, value := range map[string]any{
		"NaN":          math.NaN(),
		"func()":       map[string]any{"f": func() {}},
		`the key "id"`: clash{Rest: map[string]int{"id": 1}},
	} {
		_, err := decode.ValueOf(value)
		checkMistake(t, err, want)
	}
}

func TestValueDecodePointsIntoTheReply(t *testing.T) {
	const reply = "Here you go:\n\n```yaml\nv:\n  name: a\n  count: 12\n```\n"
	outer, _, err := decode.Into[field[decode.Value]](reply)
	if err != nil {
		t.Fatal(err)
	}
	target := lot{Name: "stale"}
	decodeLot := func(string, ...decode.Option) (lot, decode.Report, error) {
		report, err := outer.V.Decode(&target)
		return target, report, err
	}
	p := decodetest.RefusedAt(t, decodeLot, reply, "broken-rule", "count")[0]
	if p.Line != 6 || p.Column != 10 || reply[p.Offset:][:p.Length] != "12" {
		t.Errorf("the problem is at %+v, want the 12 at 6:10", p.Span)
	}
	if target != (lot{}) {
		t.Errorf("the target is %+v, want zero", target)
	}
}

func TestValueDecodeLeavesTheValueAlone(t *testing.T) {
	value := decodetest.Clean(t, decode.Into[decode.Value], "Name: 1.10\ncount: \"3\"\n")
	before := value.String()
	for range 2 {
		var got lot
		report, err := value.Decode(&got)
		if err != nil || got != (lot{"1.10", 3}) || len(report.Repairs) != 2 {
			t.Errorf("got %+v, %v, with repairs %q", got, err, repairCodes(report))
		}
		_, err = value.Decode(&got, decode.Strict())
		checkProblems(t, err, "refused-repair", "refused-repair")
	}
	if value.String() != before {
		t.Errorf("the value changed from %s to %s", before, value)
	}
}

func TestValueDecodeNeedsAPointer(t *testing.T) {
	for _, target := range []any{nil, lot{}, (*lot)(nil)} {
		_, err := decode.Value{}.Decode(target)
		checkMistake(t, err, "pointer")
	}
}

func TestValueEqual(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{"a: 1\nb: [x]\n", `{"b": ["x"], "a": 1.0}`, true},
		{"[1, 2]", "[2, 1]", false},
		{"[1]", `["1"]`, false},
		{"[9007199254740992]", "[9007199254740993]", false},
		{`{"a": null}`, "{}", false},
	} {
		a, b := decodetest.Clean(t, decode.Into[decode.Value], c.a), decodetest.Clean(t, decode.Into[decode.Value], c.b)
		if a.Equal(b) != c.want {
			t.Errorf("%s equals %s: %t, want %t", a, b, !c.want, c.want)
		}
	}
}

func TestValueAsJSON(t *testing.T) {
	const text = `{"V":{"z":1.10,"a":[null,true]}}`
	var holder field[decode.Value]
	if got := holder.V.String(); got != "null" {
		t.Errorf("the zero Value is %s, want null", got)
	}
	if err := json.Unmarshal([]byte(text), &holder); err != nil {
		t.Fatal(err)
	}
	if got, err := json.Marshal(holder); err != nil || string(got) != text {
		t.Errorf("got %s, %v, want %s", got, err, text)
	}
	for _, bad := range []string{"", "1 2", `{"a":`} {
		checkMistake(t, holder.V.UnmarshalJSON([]byte(bad)), "JSON")
	}
}

func TestValueUnmarshalsYAML(t *testing.T) {
	for text, want := range map[string]string{
		"v: {z: 1.10, a: , id: 007, say: no, n: '1'}": `{"z":1.10,"a":null,"id":"007","say":"no","n":"1"}`,
		"v:\n  - |2\n     indented\n    line\n":       `[" indented\nline\n"]`,
		"v: {a: &x {k: 1}, b: {<<: *x}}":              `{"a":{"k":1},"b":{"k":1}}`,
		"v: text # a comment":                         `"text"`,
	} {
		var got struct{ V decode.Value }
		if err := yaml.Unmarshal([]byte(text), &got); err != nil || got.V.String() != want {
			t.Errorf("%q gave %s, %v; want %s", text, got.V, err, want)
		}
	}
	var got struct{ V decode.Value }
	if err := yaml.Unmarshal([]byte("a: &x 1\nv: [*x]"), &got); err == nil {
		t.Errorf("an alias to an anchor outside the value gave %s", got.V)
	}
}
