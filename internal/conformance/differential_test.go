package conformance

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/agentdecode/agentdecode/decode"
)

// differences are the ways in which a reading with no repair deliberately departs
// from that of yaml.v3. Each must still show on its example.
var differences = []struct {
	reason  string
	pattern *regexp.Regexp // of the replies that it may affect
	example string
}{
	{"leading zeros are text, not octal", regexp.MustCompile(`\b0[0-9]`), "zip: 02134"},
	{"a telephone number is text", regexp.MustCompile(`\+[0-9]{7}`), "to: +41791234567"},
	{"only YAML 1.1 has 1_000, 0b11, 0X1F and -0x1F", regexp.MustCompile(`[0-9.+-]_|0[bBXO]|[+-]0[xo]|0[xo][+-]|0x[0-9a-fA-F]*_`), "n: 1_000"},
	{"dates are text", regexp.MustCompile(`[0-9]{4}-[0-9]|!!(timestamp|binary)`), "day: 2024-01-15"},
	{"JSON cannot hold .inf or .nan", regexp.MustCompile(`(?i)\.(inf|nan)`), "n: .inf"},
	{"numbers are never rounded", regexp.MustCompile(`[0-9.a-fA-F]{16}|[eE][+-]?[0-9]{3}`), "n: 123456789012345678901234567890"},
	{"in YAML 1.2 a plain scalar in brackets may start with ? or :", regexp.MustCompile(`[\[{,]\s*[?:]`), "[?x]"},
	{"in YAML 1.2 a colon before a comma or a bracket ends a key", regexp.MustCompile(`:[,\]}]`), "{a:, b: 1}"},
	{"the first line with text sets a block's margin, not a blank one above it", regexp.MustCompile(`\n +\r?\n\s*#`), "a: |\n  \n # x"},
	{"in YAML 1.2 only CR and LF break lines", regexp.MustCompile("[\u0085\u2028\u2029]"), "a: \"x\u0085y\""},
}

// checkAgainstOracles checks the first promise: a value that needed no repair is
// what encoding/json reads, or else what yaml.v3 reads, if either can.
func checkAgainstOracles(t *testing.T, reply string, value decode.Value, report decode.Report) (compared bool) {
	t.Helper()
	if len(report.Repairs) > 0 {
		return false
	}
	want, ok := oracle(reply)
	for _, d := range differences {
		ok = ok && (json.Valid([]byte(reply)) || !d.pattern.MatchString(reply))
	}
	if got := canonical(readJSON(value.String())); ok && got != want {
		t.Fatalf("%q\ngave %s\nthe oracle reads %s", reply, got, want)
	}
	return ok
}

func oracle(reply string) (reading string, ok bool) {
	if json.Valid([]byte(reply)) {
		return canonical(readJSON(reply)), true
	}
	var node yaml.Node
	if yaml.Unmarshal([]byte(reply), &node) != nil {
		return "", false
	}
	keysAsText(&node)
	var data any
	err := node.Decode(&data)
	return canonical(data), err == nil && data != nil
}

func keysAsText(n *yaml.Node) {
	for i, kid := range n.Content {
		if n.Kind == yaml.MappingNode && i%2 == 0 && kid.Kind == yaml.ScalarNode && kid.Tag != "!!merge" {
			n.Content[i] = &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: kid.Value} // an alias keeps the original
		}
		keysAsText(kid)
	}
}

func readJSON(text string) (data any) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&data); err != nil {
		return err
	}
	return data
}

// canonical writes data so that equal numbers of any Go type look the same.
func canonical(data any) string {
	switch data := data.(type) {
	case map[string]any:
		entries := map[string]string{}
		for key, value := range data {
			entries[strconv.Quote(key)] = canonical(value)
		}
		return fmt.Sprint(entries)
	case map[any]any:
		entries := map[string]any{}
		for key, value := range data {
			entries[fmt.Sprint(key)] = value
		}
		return canonical(entries)
	case []any:
		items := make([]string, len(data))
		for i, item := range data {
			items[i] = canonical(item)
		}
		return fmt.Sprint(items)
	case string:
		return strconv.Quote(data)
	case json.Number, int, int64, uint64, float64:
		if number, _, err := big.ParseFloat(fmt.Sprint(data), 10, 256, big.ToNearestEven); err == nil && len(fmt.Sprint(data)) < 99 {
			return number.Add(number, new(big.Float)).Text('p', 0) // adding zero makes -0 into 0
		}
	}
	return fmt.Sprint(data)
}

func TestEachDifferenceShows(t *testing.T) {
	for _, d := range differences {
		value, _, err := decode.Into[decode.Value](d.example, decode.Strict())
		if want, ok := oracle(d.example); err != nil || !ok || canonical(readJSON(value.String())) == want || !d.pattern.MatchString(d.example) {
			t.Errorf("%s: %q gave %s (%v), and yaml.v3 %s", d.reason, d.example, value, err, want)
		}
	}
}

// TestAgainstOracles compares documents that yaml.v3 and encoding/json wrote, in
// every style, and the same documents with a character added or removed.
func TestAgainstOracles(t *testing.T) {
	const rounds = 1500
	compared := 0
	for seed := range uint64(rounds) {
		g := newGenerator(seed)
		data := g.data(g.awkward, func(i int) string { return g.pick("a", "key", "two words", "7") + strconv.Itoa(i) }, 3)
		for _, text := range []string{string(must(json.Marshal(data))(t)), g.styledYAML(t, data)} {
			at := g.IntN(len(text))
			for _, reply := range []string{text, text[:at] + text[at+1:], text[:at] + g.awkward() + text[at:]} {
				if value, report, err := decode.Into[decode.Value](reply); err == nil && checkAgainstOracles(t, reply, value, report) {
					compared++
				}
			}
		}
	}
	if compared < 2*rounds {
		t.Errorf("only %d documents were compared", compared)
	}
}

func (g generator) styledYAML(t *testing.T, data any) string {
	t.Helper()
	root, _ := must(must(decode.ValueOf(data))(t).MarshalYAML())(t).(*yaml.Node)
	var restyle func(*yaml.Node)
	restyle = func(n *yaml.Node) {
		if n.Tag == "!!str" {
			n.Style = []yaml.Style{0, 0, yaml.SingleQuotedStyle, yaml.DoubleQuotedStyle, yaml.LiteralStyle, yaml.FoldedStyle}[g.IntN(6)]
		} else if n.Kind != yaml.ScalarNode && g.oneIn(4) {
			n.Style = yaml.FlowStyle
		}
		for i, kid := range n.Content {
			if n.Kind != yaml.MappingNode || i%2 == 1 {
				restyle(kid)
			}
		}
	}
	restyle(root)
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	if encoder.SetIndent(2 + g.IntN(3)); encoder.Encode(root) != nil {
		t.Fatalf("cannot write %v", data)
	}
	return text.String()
}
