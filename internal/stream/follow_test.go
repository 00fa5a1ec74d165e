package stream_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/internal/pipeline"
	"github.com/agentdecode/agentdecode/internal/stream"
	"github.com/agentdecode/agentdecode/internal/tree"
	"github.com/agentdecode/agentdecode/plan"
	"github.com/agentdecode/agentdecode/toolcall"
)

// size is about that of each long reply. It is well past what a window may hold.
const size = 12 << 10

// many repeats the format, with a count for its verbs, up to the size.
func many(format string) string {
	var b strings.Builder
	for i := 0; b.Len() < size; i++ {
		b.WriteString(strings.ReplaceAll(format, "#", fmt.Sprint(i)))
	}
	return b.String()
}

// nested returns a mapping of two mappings, and so on to that depth.
func nested(depth int) string {
	if depth == 0 {
		return `"some words"`
	}
	return `{"left": ` + nested(depth-1) + `, "right": ` + nested(depth-1) + "}"
}

func quoted(text string) string {
	data, _ := json.Marshal(text)
	return string(data)
}

func configOf[T any](read func(string, ...decode.Option) (T, decode.Report, error)) (config *pipeline.Config) {
	_, _, _ = read("", pipeline.Setting(func(c *pipeline.Config) { config = c }))
	return config
}

type note struct {
	Text string   `json:"text"`
	Tags []string `json:"tags,omitempty"`
}

var (
	untyped = configOf(decode.Into[decode.Value])
	notes   = configOf(decode.Into[note])
	plans   = configOf(plan.Decode)
	calls   = configOf(toolcall.Decode)

	catalog, _ = toolcall.NewCatalog(toolcall.Func[note, any]("note", "", nil))
	notesTool  = configOf(catalog.Decode)
	turns      = configOf(catalog.DecodeTurn)

	sentences = many("Line # has \"quotes\", a <b>tag</b> and Größe 🚀. ")
	code      = many("func f#() {\n\treturn \"a\\\\b\" // <#>\n}\n\n")
	hermes    = "<tool_call>\n{\"name\": \"ping\", \"arguments\": {\"n\": #}}\n</tool_call>\n"
)

var longReplies = map[string]struct {
	config *pipeline.Config
	reply  string
}{
	"string":                {notes, `{"text": ` + quoted(code) + `, "tags": ["a", "b"]}`},
	"string of escapes":     {notes, `{"text": "` + many(`\u6771\ud83d\ude80\u4eac`) + `"}`},
	"string of spaces":      {notes, `{"text": "a` + many(" ") + `"}`},
	"string in Chinese":     {notes, `{"text": "` + many("第#句话。") + `"}`},
	"strings":               {untyped, "{" + many(`"key#": "`+strings.Repeat("word ", 80)+`", `) + `"end": 1}`},
	"literal block":         {notes, "text: |\n" + many("  line #: some words\n    - deeper\n\n") + "tags: [a]\n"},
	"folded block":          {notes, "text: >\n" + many("  line # of some words\n") + "tags: [a]\n"},
	"plain text":            {notes, "text: " + many("word# ") + "end\ntags: [a]\n"},
	"wrapped plain text":    {notes, "text: first\n" + many("  line # of some words\n")},
	"raw tag value":         {calls, "<tool_call>\n<function=write>\n<parameter=text>\n" + code + "</parameter>\n<parameter=n>\n2\n</parameter>\n</function>\n</tool_call>"},
	"invoke value":          {calls, `<invoke name="write"><parameter name="text">` + sentences + "</parameter></invoke>"},
	"python string":         {calls, "[write(text=" + quoted(code) + ")]"},
	"string in a string":    {calls, `{"tool_calls": [{"type": "function", "function": {"name": "write", "arguments": ` + quoted(`{"text": `+quoted(code)+"}") + "}}]}"},
	"list in a string":      {calls, `{"name": "write", "arguments": ` + quoted(`{"rows": [`+many(`{"id": #, "tags": ["a", "b"]}, `)+"1]}") + "}"},
	"list in a tag":         {notesTool, "<function=note>\n<parameter=tags>\n[" + many(`"tag #", `) + "\"last\"]\n</parameter>\n</function>"},
	"single quotes":         {notes, "text: '" + many("it''s # ") + "'\n"},
	"chat":                  {turns, many("## Part\n\nSome **words** on #:\n\n1. one\n2. two\n\n```python\nx = f(n=#)\n```\n\n")},
	"code in a chat":        {turns, "Try this:\n\n```python\n" + many("def f#(x):\n    return g(x, n=#)[0]\n\n") + "```\n"},
	"data in a chat":        {turns, "It looks like this:\n\n```json\n[\n" + many("  {\"id\": #, \"ok\": true},\n") + "  {}\n]\n```\n" + strings.ReplaceAll(hermes, "#", "1")},
	"stray marks in a chat": {turns, many(strings.Repeat("Some plain words go here. ", 40) + "A 5\" disk is in [0, #). ")},
	"bullets in a chat":     {turns, "Mind these:\n\n" + many("- point #: it matters\n")},
	"double quotes":         {notes, "text: " + quoted(code) + "\n"},
	"numbers":               {untyped, "[" + many("#, ") + "0]"},
	"dashes":                {notes, "text: a\ntags:\n" + many("  - tag #\n")},
	"rows":                  {untyped, "```json\n{\"rows\": [\n" + many("  {\"id\": #, \"cells\": [1, 2]},\n") + "  {}\n]}\n```\n"},
	"list in an item":       {calls, `{"name": "sum", "arguments": {"terms": [` + many("#, ") + "0]}}"},
	"wide mapping":          {untyped, many("key#: value\n")},
	"nested mappings":       {untyped, nested(9)},
	"goals":                 {plans, "optional_complex_plan:\n  goals:\n" + many("    - goal_sequence_id: S#\n      goal: Do step #\n      depends_on: []\n")},
	"tagged calls":          {calls, many(hermes)},
	"python calls":          {calls, "[" + many("ping(n=#), ") + "pong()]"},
	"bare calls":            {calls, many("{\"name\": \"ping\", \"arguments\": {\"n\": #}}\n")},
	"mistral calls":         {calls, many(`[TOOL_CALLS]ping[ARGS]{"n": #}`)},
	"reasoning":             {notes, "<think>\n" + many("Try {\"text\": \"#\"} or\n```yaml\ntext: b\n```\n") + "</think>\ntext: a\ntags: [b, c]\n"},
	"prose":                 {calls, many("Sentence # is here. And one more follows it.\n\n") + strings.ReplaceAll(hermes, "#", "1")},
	"markdown":              {calls, many("## Part\n\nSome **words** on #:\n\n- one\n- two\n\n```go\nx := #\n```\n\n")},
	"prose after the data":  {notes, "```yaml\ntext: a\n```\n\n" + many("Sentence # is here. ")},
	"commentary":            {notes, `{"reasoning": ` + quoted(sentences) + `, "text": "a", "tags": ["b", "c"]}`},
}

func written(n *tree.Node) string {
	if n == nil {
		return ""
	}
	return string(stream.Expand(n, 0).AppendJSON(nil))
}

// atOnce returns what there is to show of a text that is read with no cut.
func atOnce(config *pipeline.Config, text string) (data, prose string) {
	text = stream.Readable(text)
	f := stream.Follow(func(string) pipeline.Draft { return pipeline.Draft{} })
	f.Finish(text, config.ReadDraft(text), false)
	return written(f.View(text)), f.Prose.Take()
}

func TestLongRepliesLagLittleAndAreReadLittle(t *testing.T) {
	const lag, chunk = 64, 29
	for name, c := range longReplies {
		t.Run(name, func(t *testing.T) {
			var large, prose = 0, ""
			f := stream.Follow(func(text string) pipeline.Draft {
				if len(text) > 2<<10 {
					large++
				}
				return c.config.ReadDraft(text)
			})
			for end := len(c.reply) % chunk; end <= len(c.reply); end += chunk {
				view := f.View(c.reply[:end])
				if prose += f.Prose.Take(); end%47 != 0 && end < len(c.reply)-4*chunk {
					continue
				}
				got := written(view)
				want, allProse := atOnce(c.config, c.reply[:end])
				old, oldProse := atOnce(c.config, c.reply[:max(0, end-lag)])
				open := strings.TrimRight(got, `"]}`)
				if got != want && (len(got) < len(old) || !strings.HasPrefix(want, strings.TrimSpace(open))) {
					t.Fatalf("at %d of %d bytes, the data has %s", end, len(c.reply), difference(got, want))
				}
				if end == len(c.reply) && got != want && c.config != turns {
					t.Fatalf("the last view has %s", difference(got, want))
				}
				if len(prose) < len(oldProse) || !strings.HasPrefix(allProse, prose) {
					t.Fatalf("at %d of %d bytes, the prose has %s", end, len(c.reply), difference(prose, allProse))
				}
			}
			if large > 8 {
				t.Errorf("the window was large at %d readings", large)
			}
		})
	}
}

func difference(got, want string) string {
	same := 0
	for same < min(len(got), len(want)) && got[same] == want[same] {
		same++
	}
	return fmt.Sprintf("%.100q in place of %.100q", got[max(0, same-40):], want[max(0, same-40):])
}
