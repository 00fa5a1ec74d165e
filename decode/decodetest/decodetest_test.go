package decodetest_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/decode/decodetest"
	"github.com/agentdecode/agentdecode/toolcall"
)

type ticket struct {
	Title    string   `yaml:"title"`
	Priority int      `yaml:"priority" validate:"min=1,max=3"`
	Labels   []string `yaml:"labels,omitempty"`
}

const (
	sound   = "title: Login fails\npriority: 2\n"
	fenced  = "```yaml\n" + sound + "```\n"
	invalid = "title: Login fails\npriority: high\n"
)

var (
	intoTicket = decode.Into[ticket]
	login      = ticket{Title: "Login fails", Priority: 2}
)

// A secret unmarshals itself and shows nothing of its state.
type secret struct{ text string }

func (s *secret) UnmarshalText(text []byte) error {
	s.text = string(text)
	return nil
}

// A recorder is a test that keeps its failures to itself.
type recorder struct {
	testing.TB
	log      strings.Builder
	cleanups []func()
}

func (r *recorder) Errorf(format string, args ...any) { fmt.Fprintf(&r.log, format+"\n", args...) }
func (r *recorder) Cleanup(f func())                  { r.cleanups = append(r.cleanups, f) }

func (r *recorder) Fatalf(format string, args ...any) {
	r.Errorf(format, args...)
	runtime.Goexit()
}

// expect runs a test and checks that its failures hold each of the texts. With no
// texts, the test must pass.
func expect(t *testing.T, test func(testing.TB), texts ...string) {
	t.Helper()
	r, done := &recorder{TB: t}, make(chan struct{})
	go func() {
		defer close(done)
		test(r)
	}()
	<-done
	for _, cleanup := range r.cleanups {
		cleanup()
	}
	log := r.log.String()
	if len(texts) == 0 && log != "" || len(log) > 2000 {
		t.Errorf("unexpected failure:\n%s", log)
	}
	for _, text := range texts {
		if !strings.Contains(log, text) {
			t.Errorf("the failure lacks %q:\n%s", text, log)
		}
	}
}

func TestEqual(t *testing.T) {
	if report := decodetest.Equal(t, intoTicket, fenced, login); len(report.Repairs) == 0 {
		t.Error("the report lacks the fence")
	}
	decodetest.Equal(t, decode.Into[any], "b: 1.50\na: [1]\n", any(map[string]any{"a": []int{1}, "b": 1.5}))
	decodetest.Equal(t, decode.Into[[]secret], `["a"]`, []secret{{"a"}})

	arguments, err := decode.ValueOf(map[string]string{"city": "Oslo"})
	if err != nil {
		t.Fatal(err)
	}
	decodetest.Equal(t, toolcall.Decode, "tool_call:\n- fname: Weather\n  arguments: {city: Oslo}\n",
		toolcall.Result{Calls: []toolcall.Call{{Name: "Weather", Arguments: arguments}}})
}

func TestEqualFails(t *testing.T) {
	expect(t, func(t testing.TB) {
		decodetest.Equal(t, intoTicket, sound, ticket{Title: "Login fails", Priority: 3, Labels: []string{"auth"}})
	}, "priority:\n   got 2\n  want 3\nlabels:\n   got nothing\n  want [\"auth\"]")
	expect(t, func(t testing.TB) { decodetest.Equal(t, intoTicket, sound+"labels: [a]\n", login) }, "want nothing")
	expect(t, func(t testing.TB) { decodetest.Equal(t, decode.Into[[]any], `[1, 2]`, []any{"1"}) }, "[0]:\n   got 1\n  want \"1\"", "[1]:")
	expect(t, func(t testing.TB) { decodetest.Equal(t, intoTicket, invalid, login) }, "is refused", "wrong-type", "^^^^")
	expect(t, func(t testing.TB) { decodetest.Equal(t, decode.Into[[]secret], `["a"]`, []secret{{"b"}}) }, "cannot be compared")
}

func TestDiffsAreShort(t *testing.T) {
	long := strings.Repeat("é", 5000)
	expect(t, func(t testing.TB) {
		decodetest.Equal(t, decode.Into[[]string], `["`+long+"left"+long+`"]`, []string{long + "right" + long})
	}, "got …é", "élefté", "érighté")
	expect(t, func(t testing.TB) {
		decodetest.Equal(t, decode.Into[[]int], "[1]", slices.Repeat([]int{2}, 500))
	}, "and 480 more")
}

func TestClean(t *testing.T) {
	if got := decodetest.Clean(t, intoTicket, sound); got.Title != login.Title {
		t.Errorf("got %+v", got)
	}
	expect(t, func(t testing.TB) { decodetest.Clean(t, intoTicket, fenced) }, "needs repairs", "(fence)", "^^^")
	expect(t, func(t testing.TB) { decodetest.Clean(t, decode.Into[chan int], sound) }, "cannot be decoded")
}

func TestRefused(t *testing.T) {
	decodetest.Refused(t, intoTicket, sound, decode.ErrTruncated, decode.FinishReason("length"))
	decodetest.RefusedAt(t, intoTicket, invalid, "wrong-type", "priority")

	expect(t, func(t testing.TB) { decodetest.Refused(t, intoTicket, sound, decode.ErrInvalid) }, `decodes to {"title":"Login fails"`)
	expect(t, func(t testing.TB) { decodetest.Refused(t, intoTicket, invalid, decode.ErrSyntax) }, "not refused as syntax", "wrong-type")
	expect(t, func(t testing.TB) { decodetest.Refused(t, decode.Into[chan int], sound, decode.ErrInvalid) }, "cannot be decoded")
	expect(t, func(t testing.TB) { decodetest.RefusedAt(t, intoTicket, invalid, "wrong-type", "title") }, `wrong-type at "title"`)
	expect(t, func(t testing.TB) { decodetest.RefusedAt(t, intoTicket, invalid, "cycle", "priority") }, `cycle at "priority"`)
}

func TestGolden(t *testing.T) { decodetest.Golden(t, intoTicket, "testdata/tickets") }

func TestGoldenUpdate(t *testing.T) {
	dir := t.TempDir()
	golden := func(t testing.TB) { decodetest.Golden(t, intoTicket, dir) }
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("DECODETEST_UPDATE", "")
	expect(t, golden, "has no *.txt file")
	write("a.txt", sound)
	expect(t, golden, "a.golden.json", "DECODETEST_UPDATE=1")

	t.Setenv("DECODETEST_UPDATE", "1")
	expect(t, golden)
	t.Setenv("DECODETEST_UPDATE", "")
	expect(t, golden)

	write("a.txt", "title: Login fails\npriority: 3\n")
	expect(t, golden, "a.txt", "value.priority:\n   got 3\n  want 2")
	write("a.txt", fenced)
	expect(t, golden, "1:1 fence")
	write("a.txt", invalid)
	expect(t, golden, "2:11 invalid wrong-type priority")
	write("a.golden.json", "{")
	expect(t, golden, "is not JSON")
	write("b.golden.json", "{}")
	expect(t, golden, "b.golden.json has no reply")
}

func TestScript(t *testing.T) {
	script := decodetest.NewScript(t, decodetest.Finished("one"), decodetest.CutOff("tw"))
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := script.Model(cancelled, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("with a cancelled context: got %v", err)
	}
	for i, want := range []decode.Reply{{Text: "one", FinishReason: "stop"}, {Text: "tw", FinishReason: "length"}} {
		sent := []decode.Message{{Role: decode.RoleUser, Content: fmt.Sprint(i)}}
		if got, err := script.Model(t.Context(), sent); got != want || err != nil || !slices.Equal(script.Requests()[i], sent) {
			t.Errorf("call %d: got %v, %v after %v", i, got, err, script.Requests())
		}
	}
}

func TestScriptCountsCalls(t *testing.T) {
	expect(t, func(t testing.TB) { decodetest.NewScript(t, decodetest.Finished("OK")) }, "got 0, want 1")
	expect(t, func(t testing.TB) {
		_, err := decodetest.NewScript(t).Model(t.Context(), nil)
		t.Errorf("%v", err)
	}, "no reply for call 1", "got 1, want 0")
}
