package conformance

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/plan"
	"github.com/agentdecode/agentdecode/toolcall"
)

// A playback is all that a stream gave for one reply.
type playback struct {
	items   []string
	prose   string
	lists   map[string][]decode.Value // what stands announced
	changes int                       // the items that were withdrawn
	last    decode.Preview            // before Finish
	final   decode.Preview            // after it
	value   any
	err     error
}

// play streams the reply in chunks of the sizes that size gives, and looks at all that
// the stream shows after each.
func play[T any](t *testing.T, decoder decode.Decoder[T], reply string, size func() int) (p playback) {
	t.Helper()
	s := decode.NewStream(decoder)
	p.lists = map[string][]decode.Value{}
	look := func() {
		p.prose += s.Prose()
		for item := range s.Completed() {
			p.items = append(p.items, fmt.Sprint(item))
			switch list := p.lists[item.List]; {
			case item.Withdrawn && item.Index == len(list)-1:
				p.lists[item.List], p.changes = list[:item.Index], p.changes+1
			case !item.Withdrawn && item.Index == len(list):
				p.lists[item.List] = append(list, item.Value)
			default:
				t.Fatalf("%q\ngave %v after %d items", reply, item, len(list))
			}
		}
		s.Partial()
	}
	for rest := reply; rest != ""; look() {
		n := min(size(), len(rest))
		must(s.WriteString(rest[:n]))(t)
		rest, p.last = rest[n:], s.Preview()
	}
	must(json.Marshal(p.last))(t)
	p.items = append(p.items, "finish after "+p.prose)
	p.value, _, p.err = s.Finish("stop")
	look()
	p.final = s.Preview()
	return p
}

// checkStream checks that two splits of a reply give the same events, and that these
// announce just the items of its value, if it has one.
func checkStream[T any](t *testing.T, decoder decode.Decoder[T], reply string, g generator) playback {
	t.Helper()
	whole := play(t, decoder, reply, func() int { return len(reply) })
	p := play(t, decoder, reply, func() int { return 1 + g.IntN(24) })
	if !slices.Equal(p.items, whole.items) || p.prose != whole.prose {
		t.Fatalf("%q\nin chunks gave %q and %q\nat once it gave %q and %q", reply, p.items, p.prose, whole.items, whole.prose)
	}
	if p.err != nil {
		return p
	}
	switch value := p.value.(type) {
	case decode.Value:
		checkAnnounced(t, reply, p.lists, value)
	case toolcall.Result:
		checkDecodeAs(t, reply, p.lists["tool_call"], value.Calls)
	case toolcall.Turn:
		checkDecodeAs(t, reply, p.lists["tool_call"], value.Calls)
	case plan.Plan:
		if value.Complex != nil {
			checkDecodeAs(t, reply, p.lists["optional_complex_plan.goals"], value.Complex.Goals)
		}
	}
	return p
}

func checkAnnounced(t *testing.T, reply string, lists map[string][]decode.Value, value decode.Value) {
	t.Helper()
	var got, want []string
	for _, items := range lists {
		if len(items) > 0 {
			got = append(got, fmt.Sprint(items))
		}
	}
	for rest := []decode.Value{value}; len(rest) > 0; rest = rest[1:] {
		if items := rest[0].Items(); len(items) > 0 {
			want = append(want, fmt.Sprint(items))
		}
		for _, entry := range rest[0].Entries() {
			rest = append(rest, entry)
		}
	}
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(got, want) {
		t.Fatalf("%q\nannounced %s\nwant      %s", reply, got, want)
	}
}

func checkDecodeAs[Item any](t *testing.T, reply string, announced []decode.Value, want []Item) {
	t.Helper()
	written := func(item Item) string { // in which an empty list is the same as none
		return strings.NewReplacer("null", "[]").Replace(must(decode.ValueOf(item))(t).String())
	}
	same := func(value decode.Value, want Item) bool {
		var got Item
		must(value.Decode(&got))(t)
		return written(got) == written(want)
	}
	if !slices.EqualFunc(announced, want, same) {
		t.Fatalf("%q\nannounced %s\nwant      %v", reply, announced, want)
	}
}

// decoder decodes any reply as the case's own is decoded.
func (c replyCase) decoder(t *testing.T) decode.Func[any] {
	return func(reply string, options ...decode.Option) (any, decode.Report, error) {
		c.Input = reply
		return c.decode(t, options...)
	}
}

func TestCasesStream(t *testing.T) {
	g := newGenerator(1)
	for _, c := range loadCases(t) {
		t.Run(c.ID, func(t *testing.T) {
			checkStream(t, c.decoder(t), c.Input, g)
		})
	}
}

// FuzzLongRepliesStream streams replies that are long enough for parts to be cut out of them.
func FuzzLongRepliesStream(f *testing.F) {
	addSeeds(f, 12)
	f.Fuzz(func(t *testing.T, seed uint64) {
		g := newGenerator(seed)
		long := func() string { return strings.Repeat(g.awkward()+" ", 1+g.IntN(30)) + g.sentence() }
		checkLongStream(t, g, g.plan(long), plan.Decode)
		checkLongStream(t, g, g.calls(t, long), toolcall.Decode)
		checkLongStream(t, g, must(decode.ValueOf(g.data(long, func(int) string { return g.awkward() }, 3)))(t), decode.Into[decode.Value])
	})
}

// checkLongStream checks that a sound reply has each item announced once, and is shown whole.
func checkLongStream[T any](t *testing.T, g generator, value T, read decode.Func[T]) {
	t.Helper()
	asYAML, asJSON := must(yaml.Marshal(value))(t), must(json.MarshalIndent(value, "", " "))(t)
	for _, reply := range []string{string(asYAML), g.wrap(string(asJSON) + "\n")} {
		if p := checkStream(t, read, reply, g); p.err != nil || p.changes > 0 || p.last.String() != p.final.String() {
			t.Fatalf("%s\nwithdrew %d items, was last shown as\n%s\nand gave %v for\n%s", reply, p.changes, p.last, p.err, p.final)
		}
	}
}

func TestWideItemsAreAnnouncedEarly(t *testing.T) {
	var keys, entries []string
	for i := range 60 {
		keys, entries = append(keys, fmt.Sprintf(`"key%d"`, i)), append(entries, fmt.Sprintf(`"key%d": "the value of this key"`, i))
	}
	c := replyCase{Schema: fmt.Appendf(nil, `{"type": "array", "items": {"type": "object", "required": [%s], "properties": {%s: {}}}}`,
		strings.Join(keys, ","), strings.Join(keys, ": {},"))}
	item := "{" + strings.Join(entries, ", ") + "}"
	p := checkStream(t, c.decoder(t), "["+strings.Repeat(item+", ", 3)+item+"]", newGenerator(1))
	if early := slices.Index(p.items, "finish after "); early < 3 || p.changes > 0 {
		t.Errorf("%d items came before the end, and %d were withdrawn", early, p.changes)
	}
}

func FuzzStream(f *testing.F) {
	for seed := range uint64(5) {
		g := newGenerator(seed)
		f.Add(g.wrap(asValue(f, g.plan(g.awkward)).String()+"\n"), seed)
	}
	f.Add("Let me look.\n<tool_call>{\"name\": \"note\"}</tool_call>\n<function=note><parameter=body>"+strings.Repeat("a <b> c\n", 60)+"</parameter></function>", uint64(1))
	catalog := must(toolcall.ParseCatalog([]byte(`[{name: note, inputSchema: {properties: {body: {type: string}}}}]`)))(f)
	f.Fuzz(func(t *testing.T, reply string, seed uint64) {
		g := newGenerator(seed)
		checkStream(t, decode.Func[decode.Value](decode.Into[decode.Value]), reply, g)
		checkStream(t, decode.Func[plan.Plan](plan.Decode), reply, g)
		checkStream(t, decode.Func[toolcall.Result](toolcall.Decode), reply, g)
		checkStream(t, catalog.Turns(), reply, g)
	})
}
