package decode_test

import (
	"encoding/json"
	"log/slog"
	"math/big"
	"net/netip"
	"strings"
	"testing"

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
		"no rules if failed": finds[field[port]]("v: {number: x}\n", "wrong-type v"),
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
