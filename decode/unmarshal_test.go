package decode_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log/slog"
	"math/big"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"gopkg.in/yaml.v3"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/decode/decodetest"
)

// A port is written as a number, or as a mapping that holds one.
type port struct {
	Number int `yaml:"number" validate:"min=1"`
}

func (p *port) UnmarshalYAML(n *yaml.Node) error {
	type plain port
	if n.Kind == yaml.ScalarNode {
		return n.Decode(&p.Number)
	}
	return n.Decode((*plain)(p))
}

// A wordList is written as one text.
type wordList []string

func (w *wordList) UnmarshalText(text []byte) error {
	*w = strings.Fields(string(text))
	return nil
}

// A shout has the older form of UnmarshalYAML.
type shout string

func (s *shout) UnmarshalYAML(unmarshal func(any) error) error {
	var text string
	err := unmarshal(&text)
	*s = shout(strings.ToUpper(text))
	return err
}

// A maybe tells null from a key that is left out.
type maybe struct {
	Given bool
	Value *int
}

func (m *maybe) UnmarshalJSON(data []byte) error {
	m.Given = true
	return json.Unmarshal(data, &m.Value)
}

// A lean has a tag option over which yaml.v3 panics.
type lean struct {
	A int `yaml:"a,omitzero"`
}

func (l *lean) UnmarshalYAML(n *yaml.Node) error {
	type plain lean
	return n.Decode((*plain)(l))
}

func TestUnmarshalers(t *testing.T) {
	huge, _ := new(big.Int).SetString("123456789012345678901234567890", 10)
	type optional struct {
		V big.Int `yaml:"v,omitempty"`
	}
	type short struct {
		V wordList `yaml:"v" validate:"dive,max=3"`
	}
	type promoted struct{ *netip.Addr }
	table{
		"text":               gives("v: 192.0.2.1\n", field[netip.Addr]{netip.MustParseAddr("192.0.2.1")}),
		"text refused":       finds[field[netip.Addr]]("v: 192.0.2\n", "wrong-type v"),
		"text as written":    gives("v: 1.10\n", field[wordList]{wordList{"1.10"}}),
		"JSON":               gives("v: warn\n", field[slog.Level]{slog.LevelWarn}),
		"JSON refused":       finds[field[slog.Level]]("v: loud\n", "wrong-type v"),
		"big.Int":            gives("v: 123456789012345678901234567890\n", field[*big.Int]{huge}),
		"big.Int fraction":   finds[field[big.Int]]("v: 1.5\n", "wrong-type v"),
		"YAML":               gives("v: [80, {number: 443}]\n", field[[]port]{[]port{{80}, {443}}}),
		"YAML refused":       says[field[port]]("v: http\n", "\"http\" is not valid here: cannot unmarshal !!str `http` into int"),
		"YAML by callback":   gives("v: hey\n", field[shout]{"HEY"}),
		"null is not zero":   finds[field[big.Int]]("v: null\n", "wrong-type v"),
		"null item":          finds[field[[]port]]("v: [80, null]\n", "wrong-type v[1]"),
		"null if optional":   gives("v: null\n", optional{}),
		"null if understood": gives("v: null\n", field[maybe]{maybe{Given: true}}),
		"rules of fields":    finds[field[port]]("v: 0\n", "broken-rule v.number"),
		"no rules if failed": finds[field[port]]("v: {number: x}\n", "wrong-type v.number"),
		"rules of items":     finds[short]("v: one three\n", "broken-rule v[1]"),
		"yaml.v3 panics":     finds[field[lean]]("v: {a: 1}\n", "wrong-type v"),
		"nil receiver":       finds[field[promoted]]("v: 192.0.2.1\n", "wrong-type v"),
	}.run(t)
}

func TestRulesInsideUnmarshalersHaveAPlace(t *testing.T) {
	problems := decodetest.RefusedAt(t, decode.Into[field[[]port]], "v:\n  - 80\n  - number: 0\n", "broken-rule", "v[1].number")
	if p := problems[0]; p.Line != 3 || p.Column != 13 {
		t.Errorf("the problem is at %d:%d, want 3:13", p.Line, p.Column)
	}
}

// A search sets its default in the way that encoding/json calls for.
type search struct {
	Query string        `json:"query" yaml:"unused" validate:"notblank"`
	Limit int           `json:"limit" jsonschema:"maximum=100"`
	Wait  time.Duration `json:"wait,omitempty"`
	After int64         `json:"after,string,omitempty"`
	Admin bool          `json:"admin" jsonschema:"-"`
}

func (s *search) UnmarshalJSON(data []byte) error {
	type plain search
	*s = search{Limit: 10}
	return json.Unmarshal(data, (*plain)(s))
}

// A point has tags, and says that they do not show its form.
type point struct {
	X int `json:"x"`

	_ struct{} `decode:"opaque"`
}

func (p *point) UnmarshalJSON(data []byte) error {
	var form struct{ Left int }
	err := json.Unmarshal(data, &form)
	p.X = form.Left
	return err
}

// A job reads two of its fields from other kinds than they have.
type job struct {
	Timeout time.Duration `json:"timeout" validate:"max=1m"`
	ID      string        `json:"id,omitempty"`
}

func (j *job) UnmarshalJSON(data []byte) error {
	var form struct {
		Timeout string
		ID      any
	}
	if err := json.Unmarshal(data, &form); err != nil {
		return err
	}
	j.ID = fmt.Sprintf("%T", form.ID)
	timeout, err := time.ParseDuration(cmp.Or(form.Timeout, "0"))
	j.Timeout = timeout
	return err
}

// A pair has tags, but reads only a list.
type pair struct {
	Left  int `json:"left"`
	Right int `json:"right"`
}

func (p *pair) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, &[]*int{&p.Left, &p.Right})
}

type untagged struct {
	Query string
	Limit int
}

func (u *untagged) UnmarshalJSON(data []byte) error {
	type plain untagged
	u.Limit = 3
	return json.Unmarshal(data, (*plain)(u))
}

// A given holds a mapping, but not one of its own fields.
type given struct {
	Set   bool
	Value label
}

func (g *given) UnmarshalJSON(data []byte) error {
	g.Set = true
	return json.Unmarshal(data, &g.Value)
}

type wrapped[T any] struct{ Value T }

func (w *wrapped[T]) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &w.Value) }

type strangeYAML string

func (*strangeYAML) UnmarshalYAML(int) error { return nil }

// A textYAML has the method of goccy/go-yaml.
type textYAML string

func (y *textYAML) UnmarshalYAML(text []byte) error {
	*y = textYAML(text)
	return nil
}

func TestStructsThatUnmarshalThemselves(t *testing.T) {
	type promoted struct {
		search
		Page int `json:"page"`
	}
	type byFields struct {
		search
		Page int `json:"page"`

		_ struct{} `decode:"fields"`
	}
	table{
		"its default":           gives("query: a\n", search{Query: "a", Limit: 10}),
		"an explicit zero":      gives("query: a\nlimit: 0\n", search{Query: "a"}),
		"repaired for it":       gives("Query: 1.10\nlimit: '5'\n", search{Query: "1.10", Limit: 5}, "key-spelling", "coercion"),
		"as JSON has them":      gives("query: a\nwait: 30\nafter: 7\n", search{Query: "a", Limit: 10, Wait: 30, After: 7}),
		"missing key":           finds[search]("limit: 1\n", "missing-key query"),
		"misspelt key":          finds[search]("query: a\nlimt: 1\n", "unknown-key limt"),
		"hidden key":            finds[search]("query: a\nadmin: true\n", "unknown-key admin"),
		"its rules":             finds[search]("query: ' '\nlimit: 101\n", "broken-rule query", "broken-rule limit"),
		"in a string":           gives(`{"v": "{\"query\": \"a\"}"}`, field[search]{search{Query: "a", Limit: 10}}, "embedded-json"),
		"written":               writes(search{Query: "a", After: 7}, `{"query":"a","limit":0,"after":"7"}`),
		"exported":              exports[field[search]](`{"$ref":"#/$defs/search"}`),
		"read as another kind":  gives("timeout: 5s\nid: 7\n", job{5 * time.Second, "float64"}),
		"its rule still holds":  finds[job]("timeout: 1h\n", "broken-rule timeout"),
		"written as it reads":   writes(job{Timeout: time.Second, ID: "string"}, `{"timeout":"1s","id":"string"}`),
		"no mapping":            gives("[1, 2]", pair{1, 2}),
		"no mapping exported":   exports[field[pair]](`true`),
		"hidden out of sight":   unusable[wrapped[search]]("search.Admin", `json:"-"`),
		"no tags":               finds[untagged]("Query: a\nLimt: 4\n", "unknown-key Limt"),
		"no tags, another form": gives("text: a\n", given{true, label{"a"}}),
		"opaque":                gives("left: 1\n", point{X: 1}),
		"promoted method":       unusable[promoted]("UnmarshalJSON", "Page"),
		"method passed over":    gives("unused: a\nlimit: 1\npage: 2\n", byFields{search: search{Query: "a", Limit: 1}, Page: 2}),
		"YAML as text":          gives("v: [a]\n", field[textYAML]{`["a"]`}),
		"YAML in no form":       unusable[strangeYAML]("strangeYAML", "UnmarshalYAML"),
	}.run(t)
}

// A folder has package decode read its fields, which hold folders.
type folder struct {
	Name    string   `json:"name"`
	Folders []folder `json:"folders,omitempty"`
}

func (f *folder) UnmarshalJSON(data []byte) error {
	type plain folder
	read, _, err := decode.Into[plain](string(data))
	*f = folder(read)
	return err
}

// A fussy panics without its key.
type fussy struct {
	Size *int `json:"size"`
}

func (f *fussy) UnmarshalJSON(data []byte) error {
	type plain fussy
	err := json.Unmarshal(data, (*plain)(f))
	*f.Size *= 2
	return err
}

// A counted counts the calls of its method.
type counted struct {
	_    struct{} `decode:"opaque"`
	Size int      `json:"size"`
}

var countedCalls atomic.Int32

func (*counted) UnmarshalJSON([]byte) error {
	countedCalls.Add(1)
	return nil
}

func TestTrialOfAMethodIsSafe(t *testing.T) {
	if got := decodetest.Clean(t, decode.Into[folder], "{name: a, folders: [{name: b}]}"); got.Folders[0].Name != "b" {
		t.Errorf("got %+v", got)
	}
	decodetest.RefusedAt(t, decode.Into[folder], "{name: a, folders: [{}]}", "missing-key", "folders[0].name")
	if got, _, err := decode.Into[fussy]("size: 2"); err != nil || *got.Size != 4 {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := decode.New[counted](); err != nil || countedCalls.Load() != 0 {
		t.Errorf("got %v, and %d calls of the method of an opaque type", err, countedCalls.Load())
	}
}

// A grid can be read, but not written.
type grid struct{ rows [][]int }

func (g *grid) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &g.rows) }

func TestValueOfLosesNoEmptyList(t *testing.T) {
	_, err := decode.ValueOf(grid{rows: [][]int{{}}})
	checkMistake(t, err, "grid", "marshal itself")

	type lists struct {
		Zero  []int `json:"zero,omitzero"`
		Empty []int `json:"empty,omitempty"`
	}
	got, err := decode.ValueOf([]lists{{}, {Zero: []int{}, Empty: []int{}}})
	if want := `[{},{"zero":[]}]`; err != nil || got.String() != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}
