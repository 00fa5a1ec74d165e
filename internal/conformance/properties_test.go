package conformance

import (
	"encoding/json"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/plan"
	"github.com/agentdecode/agentdecode/toolcall"
)

// Each property is a fuzz target over a seed, so that go test runs it for fixed
// seeds and go test -fuzz for others.
func addSeeds(f *testing.F, count uint64) {
	f.Helper()
	for seed := range count {
		f.Add(seed)
	}
}

func FuzzWrittenValuesReadBack(f *testing.F) {
	addSeeds(f, 300)
	f.Fuzz(func(t *testing.T, seed uint64) {
		g := newGenerator(seed)
		checkRoundTrip(t, g.plan(g.awkward), plan.Decode)
		checkRoundTrip(t, g.calls(t, g.awkward), toolcall.Decode)
		data := g.data(g.awkward, func(int) string { return g.awkward() }, 3)
		checkRoundTrip(t, must(decode.ValueOf(data))(t), decode.Into[decode.Value])
	})
}

func FuzzCarelessRepliesReadRight(f *testing.F) {
	addSeeds(f, 300)
	f.Fuzz(func(t *testing.T, seed uint64) {
		g := newGenerator(seed)
		checkCareless(t, g, g.plan(g.sentence), plan.Decode)
		checkCareless(t, g, g.calls(t, g.sentence), toolcall.Decode)
	})
}

func checkCareless[T any](t *testing.T, g generator, value T, read decode.Func[T]) {
	t.Helper()
	for _, reply := range []string{g.typeCarelessly(t, value), g.wrap(string(must(json.MarshalIndent(value, "", " "))(t)) + "\n")} {
		if got, _, err := read(reply); err != nil {
			t.Fatalf("%s\nis refused: %v", reply, err)
		} else if !asValue(t, got).Equal(asValue(t, value)) {
			t.Fatalf("%s\ngave %s\nwant %s", reply, asValue(t, got), asValue(t, value))
		}
	}
}

func FuzzCutJSONIsTruncated(f *testing.F) {
	addSeeds(f, 20)
	f.Fuzz(func(t *testing.T, seed uint64) {
		g := newGenerator(seed)
		write := func(value any) string {
			if g.oneIn(2) {
				return asValue(t, value).String()
			}
			return string(must(json.MarshalIndent(value, "", "  "))(t))
		}
		checkPrefixes(t, write(g.plan(g.awkward)), plan.Decode)
		checkPrefixes(t, write(g.calls(t, g.awkward)), toolcall.Decode)
		list := must(decode.ValueOf([]any{g.datum(g.awkward, func(int) string { return g.awkward() }, 2), 1}))(t)
		checkPrefixes(t, write(list), decode.Into[decode.Value])
	})
}
