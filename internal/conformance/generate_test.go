package conformance

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/plan"
	"github.com/agentdecode/agentdecode/toolcall"
)

// A generator makes values, and the replies that a careless model would write for them.
type generator struct{ *rand.Rand }

func newGenerator(seed uint64) generator { return generator{rand.New(rand.NewPCG(seed, 0))} }

func (g generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g generator) oneIn(n int) bool { return g.IntN(n) == 0 }

// sentence returns text that has one reading even when it is written with no quotes.
func (g generator) sentence() string {
	text := g.pick("Find", "List", "*All*", "`ls`", "@team", "[Draft]", "{name}", `"Dune"`, "%d", "!Urgent", "&c", "Été")
	for range 1 + g.IntN(5) {
		text += " " + g.pick("the", "fares", "Note: two", "ticket #42", "don't", `"exact"`, "a, b", "10:30", "http://x.y/z#a", `<b style="a: b">`, "50%", "(min: 3)", `C:\new`, "日本")
	}
	return text + g.pick(" now", " today.")
}

// awkward returns any text, however hard it is to write.
func (g generator) awkward() string {
	var text string
	for range g.IntN(5) {
		text += g.pick("a", "Q", "null", "1", "0", "e", " ", "  ", "\n", "\n", "\t", "\r", ":", ": ", "#", " #", "- ", `"`, "'", `\`, "n", ",", "[", "]", "{", "}",
			"```", "---", "...", "</think>", "<|im_end|>", "“", "”", "*", "&", "!", "|", ">", "é", "\u00a0", "\u2028", "\x1b", "\b", "😀", "_", "<<", "?")
	}
	return text
}

// data returns an untyped mapping, with texts from the given source.
func (g generator) data(text func() string, key func(int) string, depth int) map[string]any {
	entries := map[string]any{}
	for i := range 1 + g.IntN(3) {
		entries[key(i)] = g.datum(text, key, depth)
	}
	return entries
}

func (g generator) datum(text func() string, key func(int) string, depth int) any {
	switch choice := g.IntN(9); {
	case choice == 0 && depth > 0:
		return g.data(text, key, depth-1)
	case choice == 1 && depth > 0:
		items := []any{}
		for range g.IntN(3) {
			items = append(items, g.datum(text, key, depth-1))
		}
		return items
	case choice == 2:
		return g.Int64() >> g.IntN(64)
	case choice == 3:
		return []any{true, false, nil, -2.5, 1e-9}[g.IntN(5)]
	}
	return text()
}

func (g generator) plan(text func() string) plan.Plan {
	if g.oneIn(8) {
		return plan.Plan{PrebuiltID: "pre-built-plan-Tidy", RequireExactTime: g.oneIn(2)}
	}
	c := &plan.Complex{}
	for i := range g.IntN(3) {
		c.DocIDs = append(c.DocIDs, fmt.Sprint("docid-", i))
	}
	for i := range 1 + g.IntN(4) {
		goal := plan.Goal{ID: fmt.Sprint("Step-", i+1), Text: text(), Template: g.pick("", "plan_simple_answer")}
		if strings.TrimSpace(goal.Text) == "" || !strings.ContainsAny(goal.Text, "aeiouQ") {
			goal.Text += "x"
		}
		if i > 0 && g.oneIn(2) {
			goal.DependsOn = []string{c.Goals[g.IntN(i)].ID}
		}
		if g.oneIn(2) {
			goal.Tools = []string{"WebSearch", "Weather"}[:1+g.IntN(2)]
		}
		c.Goals = append(c.Goals, goal)
	}
	return plan.Plan{Complex: c, RequireExactTime: g.oneIn(4)}
}

func (g generator) calls(t *testing.T, text func() string) (result toolcall.Result) {
	t.Helper()
	for range 1 + g.IntN(3) {
		arguments := must(decode.ValueOf(g.data(text, func(i int) string { return fmt.Sprint("arg", i) }, 2)))(t)
		result.Calls = append(result.Calls, toolcall.Call{Name: g.pick("Search", "files.read"), Arguments: arguments})
	}
	return result
}

// A typist writes a value as block YAML with no quotes, and with habits of its own.
type typist struct {
	generator
	strings.Builder
	indent string
}

func (g generator) typeCarelessly(t *testing.T, value any) string {
	t.Helper()
	var data any
	must(asValue(t, value).Decode(&data))(t)
	w := typist{generator: g, indent: g.pick("  ", "    ", "\t")}
	w.write(data, "", "")
	return g.wrap(w.String())
}

// write writes the entries or items of a collection. lead replaces the first margin.
func (w *typist) write(data any, margin, lead string) {
	if entries, ok := data.(map[string]any); ok {
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			w.WriteString(lead + key + ":")
			w.writeValue(entries[key], margin+w.indent)
			lead = margin
		}
		return
	}
	items, _ := data.([]any)
	for _, item := range items {
		if entries, ok := item.(map[string]any); ok {
			w.write(entries, margin+"  ", margin+"- ")
		} else if text, ok := item.(string); ok && strings.Contains(text, ": ") {
			fmt.Fprintf(w, "%s- %q\n", margin, text) // untyped, it would be a mapping
		} else {
			w.WriteString(margin + "-")
			w.writeValue(item, margin+w.indent)
		}
	}
}

func (w *typist) writeValue(data any, margin string) {
	switch data := data.(type) {
	case map[string]any, []any:
		if fmt.Sprint(data) == "[]" {
			w.WriteString(" []\n")
			return
		}
		w.WriteString("\n")
		w.write(data, margin, margin)
	case nil:
		w.WriteString(" null\n")
	case string:
		if w.oneIn(6) {
			fmt.Fprintf(w, " |-\n%s%s\n", margin, data)
		} else {
			fmt.Fprintf(w, " %s\n", data)
		}
	default:
		fmt.Fprintf(w, " %v%s\n", data, w.pick("", "", " # as asked"))
	}
}

// wrap puts reasoning, prose and a fence or tags around data.
func (g generator) wrap(data string) string {
	before := g.pick("", "", "<think>\nMaybe tool_call: [{goals: 1}]\n</think>\n", "It's {odd.\n</think>\n\n") +
		g.pick("", "Here is my answer:\n\n", "Sure! See [1].\n")
	after := g.pick("", "\nLet me know if that works.\n", "\nReasoning:\n1. It is short: one step.\n", "<|im_end|>")
	switch g.IntN(4) {
	case 0:
		data = "```" + g.pick("yaml", "json", "") + "\n" + data + "```\n"
	case 1:
		data = "<answer>\n" + data + "</answer>\n"
	}
	if reply := before + data + after; !g.oneIn(5) {
		return reply
	}
	return strings.ReplaceAll(before+data+after, "\n", "\r\n")
}
