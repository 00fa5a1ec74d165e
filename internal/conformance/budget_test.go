package conformance

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/find/native"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/pipeline"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A cost is what reading a reply took. Neither figure depends on the machine.
type cost struct {
	work, allocated int // in bytes
	overBudget      bool
}

func costOf(read func(string, ...decode.Option) (decode.Report, error), reply string) cost {
	var config *pipeline.Config
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, _ = read(reply, pipeline.Setting(func(c *pipeline.Config) { config = c }))
	runtime.ReadMemStats(&after)

	// A second run, with the same settings, shows the reader's budget after finding and after fitting.
	spent := cost{allocated: int(after.TotalAlloc - before.TotalAlloc)}
	var reader *syntax.Reader
	note := func(*tree.Node, *diag.Log) { spent.work, spent.overBudget = reader.Spent(), reader.OverBudget() != nil }
	find := config.Find
	config.Find = func(r *syntax.Reader, want *shape.Shape, same locate.Same, log *diag.Log) *tree.Node {
		reader = r
		defer note(nil, nil)
		return find(r, want, same, log)
	}
	config.Repairs = append(config.Repairs, note)
	config.ReadDraft(reply)
	return spent
}

// checkLinear reads a loop at two sizes. A scan that starts over may use up the budget,
// but must stop then, and must not allocate behind its back.
func checkLinear(t *testing.T, l loop) {
	t.Helper()
	const smallBytes, factor, slack = 2 << 10, 8, 2 << 20
	repeats := smallBytes/len(l.unit) + 1
	for i, read := range decoders {
		small, large := costOf(read, l.text(repeats)), costOf(read, l.text(factor*repeats))
		if large.work > 2*factor*small.work+slack || large.allocated > 2*factor*small.allocated+slack {
			t.Errorf("decoder %d on %q, %q repeated, %q: %+v, and for %d times as much %+v", i, l.head, l.unit, l.tail, small, factor, large)
		}
	}
}

func TestLoopsCostLinearly(t *testing.T) {
	for _, l := range loops {
		checkLinear(t, l)
	}
}

// pieces are what the grammar and the search for data react to.
var pieces = slices.Concat(native.Markers.All(), []string{
	"\n", "\n", "\n", "\n\n", " ", " ", "  ", "\t", "\u200b", "\u3000", "x", "1", "Word ", "Wait: so. ", "OK",
	"a: ", "k§: ", "Note: ", "- ", "-", ":", "：", ",", "，", ";", "=", "#", " # ", "//", "/*", "|", "&x ", "*x", "!!str ", "---\n", "...",
	"[", "]", "{", "}", "(", ")", "｛", `"`, "'", `"""`, "“", "”", "„", `\`, `\"`, `"k": `, "`", "```", "```yaml\n", "~~~", "> ",
	"f(", "f(a=", "tool_call:\n", `{"name": "f", "arguments": `, "<", ">", "<think>", "</think>", "<answer>", "</answer>",
	"<tool_call>", "</tool_call>", "<function=f>", "<parameter=p>", "</parameter>", `<invoke name="f">`, "Action: f\n",
})

// mix returns a few pieces in a row. Half are the listed markers of the families.
func (g generator) mix(most int) string {
	var b strings.Builder
	for range g.IntN(most + 1) {
		b.WriteString(g.pick(pieces[g.IntN(2)*len(native.Markers.All()):]...))
	}
	return b.String()
}

func FuzzMixesCostLinearly(f *testing.F) {
	for seed := range uint64(150) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		g := newGenerator(seed)
		checkLinear(t, loop{head: g.mix(2), unit: g.pick(pieces...) + g.mix(5), tail: g.mix(1)})
	})
}

// TestHonestRepliesStayInBudget keeps the work on each below half of what its bytes
// allow, so that no length would use up the budget.
func TestHonestRepliesStayInBudget(t *testing.T) {
	const mostPerByte = 16
	deep := strings.Repeat("- ", 150)
	for _, l := range []loop{
		{"keys", "", "key§: a value\n", ""},
		{"wrapped-items", "", "- Title: of a text\n  that wraps\n", ""},
		{"nested-keys", "", "k§:\n  a:\n    - b:\n\n        # c\n        - 'd\n          e'\n", ""},
		{"deep-items", "", deep + "a: b\n", ""},
		{"block-scalars", "", "k§: |\n  text\n\n", ""},
		{"minified-json", "[", `{"a":[1,"x",null]},`, "1]"},
		{"python-data", "[", `{'a': 'it\'s', 'b': (1, None)}, `, "1]"},
		{"careless-json", "[\n", "  {\"a\": \"say \"x\" now\"}, // so\n", "1]"},
		{"aliases", "a: &x [1, 2]\n", "k§: *x\n", ""},
		{"long-reasoning", "<think>", "Maybe {\"a\": §}, or f(a=1).\n", "</think>a: 1"},
		{"long-prose", "", "Note: see [§] and {this} too. ", "\n```json\n{\"a\": 1}\n```"},
		{"tagged-calls", "", "<tool_call>{\"name\": \"f\", \"arguments\": \"{\\\"a\\\": §}\"}</tool_call>", ""},
		{"python-calls", "[", "f(a=§), ", "]"},
		{"xml-calls", "", "<function=f><parameter=p>§</parameter></function>", ""},
	} {
		reply := l.text(1000)
		for i, read := range decoders {
			if c := costOf(read, reply); c.overBudget || c.work > mostPerByte*len(reply) {
				t.Errorf("%s, decoder %d: %d bytes of work for %d", l.name, i, c.work, len(reply))
			}
		}
	}
}
