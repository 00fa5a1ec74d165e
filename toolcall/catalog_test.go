package toolcall_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/decode/decodetest"
	"github.com/agentdecode/agentdecode/toolcall"
)

type orderArgs struct {
	Item  string `yaml:"item" validate:"oneof=tea coffee"`
	Count uint8  `yaml:"count" validate:"min=1"`
}

func (a orderArgs) Check() []decode.Problem {
	if a.Item == "coffee" && a.Count > 10 {
		return []decode.Problem{{Code: "rationed", Path: "count", Message: "coffee is rationed"}}
	}
	return nil
}

var errClosed = errors.New("the shop is closed")

func shop(t *testing.T) *toolcall.Catalog {
	t.Helper()
	catalog, err := toolcall.NewCatalog(
		toolcall.Func("order", "Order drinks.", func(_ context.Context, a orderArgs) (string, error) { return fmt.Sprint(a.Count, " ", a.Item), nil }),
		toolcall.Func("ping", "", func(context.Context, struct{}) (any, error) { return nil, errClosed }),
		toolcall.Func[map[string]int, any]("tally", "", nil),
	)
	if err != nil {
		t.Fatal(err)
	}
	return catalog
}

// checkMistake asserts that err blames the caller, not a reply, and holds this text.
func checkMistake(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || errors.As(err, new(*decode.Error)) || !strings.Contains(err.Error(), want) {
		t.Errorf("error = %v, want a mistake that says %s", err, want)
	}
}

func TestOneBadCallRefusesTheBatch(t *testing.T) {
	catalog := shop(t)
	for call, want := range map[string]string{
		"{fname: odrer}":                                           "unknown-name tool_call[1].fname",
		"{fname: order, arguments: {item: tea}}":                   "missing-key tool_call[1].arguments.count",
		"{fname: ping, arguments: {loud: true}}":                   "unknown-key tool_call[1].arguments.loud",
		"{fname: order, arguments: {item: milk, count: 1}}":        "not-allowed tool_call[1].arguments.item",
		"{fname: order, arguments: {item: tea, count: 0}}":         "broken-rule tool_call[1].arguments.count",
		"{fname: order, arguments: {item: tea, count: 300}}":       "out-of-range tool_call[1].arguments.count",
		"{fname: order, arguments: {item: coffee, count: \"11\"}}": "rationed tool_call[1].arguments.count",
		"{fname: tally, arguments: {a: x}}":                        "wrong-type tool_call[1].arguments.a",
	} {
		t.Run(want, func(t *testing.T) {
			got, _, err := catalog.Decode("tool_call:\n  - fname: ping\n  - " + call + "\n")
			checkProblems(t, err, want)
			if got.OK || got.Calls != nil || !strings.HasPrefix(fmt.Sprint(err), "3:") {
				t.Errorf("got %v, %v; want the zero Result and a problem on line 3", got, err)
			}
		})
	}
}

func TestEveryBadCallIsReported(t *testing.T) {
	_, _, err := shop(t).Decode(`[order(item="tea", count=0), wipe(), order(item="coffee", count=11)]`)
	checkProblems(t, err, "broken-rule tool_call[0].arguments.count", "unknown-name tool_call[1].fname", "rationed tool_call[2].arguments.count")
}

func TestRepairsOfGoTypesAreReported(t *testing.T) {
	type args struct {
		At   time.Time `yaml:"at"`
		Tags []string  `yaml:"tags" decode:"joined"`
	}
	catalog, err := toolcall.NewCatalog(toolcall.Func[args, any]("remind", "", nil))
	if err != nil {
		t.Fatal(err)
	}
	const reply = "tool_call:\n  - fname: remind\n    arguments:\n      tags: a, b\n      at: 2025-03-14"
	decodetest.Clean(t, catalog.Decode, reply+"T09:30:00Z\n")
	decodetest.RefusedAt(t, catalog.Decode, reply+"\n", "refused-repair", "", decode.Strict())
}

func TestBadToolsAreNamed(t *testing.T) {
	type badTag struct {
		N int `validate:"min=x"`
	}
	ping := toolcall.Func[struct{}, any]("ping", "", nil)
	for want, tool := range map[string]toolcall.Tool{
		`tool "ping": it is listed twice`:          ping,
		"tool number 2: it has no name":            {},
		`tool "a b": its name must be one word`:    toolcall.Func[struct{}, any]("a b", "", nil),
		`tool "text": its arguments must be a`:     toolcall.Func[string, any]("text", "", nil),
		`tool "pointer": its arguments must be a`:  toolcall.Func[*orderArgs, any]("pointer", "", nil),
		`tool "tag": field badTag.N: validate tag`: toolcall.Func[badTag, any]("tag", "", nil),
	} {
		_, err := toolcall.NewCatalog(ping, tool)
		checkMistake(t, err, want)
	}
}

func TestOnly(t *testing.T) {
	catalog := shop(t)
	narrow, err := catalog.Only("tally", "order", "tally")
	if err != nil || !slices.Equal(narrow.Names(), []string{"order", "tally"}) {
		t.Fatalf("Only = %v, %v", narrow, err)
	}
	const ping = "tool_call: [{fname: ping}]"
	decodetest.RefusedAt(t, narrow.Decode, ping, "unknown-name", "tool_call[0].fname")
	decodetest.Clean(t, catalog.Decode, ping)

	_, err = catalog.Only("pnig")
	checkMistake(t, err, `did you mean "ping"?`)
}

func TestEmptyCatalogAllowsOnlyOK(t *testing.T) {
	none, err := shop(t).Only()
	if err != nil {
		t.Fatal(err)
	}
	for _, catalog := range []*toolcall.Catalog{none, {}} {
		decodetest.Equal(t, catalog.Decode, "OK", toolcall.Result{OK: true})
		decodetest.RefusedAt(t, catalog.Decode, "tool_call: [{fname: ping}]", "unknown-name", "tool_call[0].fname")
	}
}

func TestRun(t *testing.T) {
	catalog, order := shop(t), callOf(t, "order", `{"item": "tea", "count": 2}`)
	if got, err := catalog.Run(t.Context(), order); err != nil || got != "2 tea" {
		t.Errorf("Run = %v, %v; want 2 tea", got, err)
	}
	if _, err := catalog.Run(t.Context(), toolcall.Call{Name: "ping"}); !errors.Is(err, errClosed) {
		t.Errorf("error = %v, want the function's own", err)
	}

	_, err := catalog.Run(t.Context(), callOf(t, "order", `{"item": "tea", "count": 0}`))
	checkProblems(t, err, "broken-rule count")
	_, err = catalog.Run(t.Context(), toolcall.Call{Name: "tally"})
	checkMistake(t, err, `no Go function serves the tool "tally"`)
	_, err = catalog.Run(t.Context(), toolcall.Call{Name: "wipe"})
	checkMistake(t, err, `there is no tool "wipe"`)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if got, err := catalog.Run(ctx, order); got != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling, Run = %v, %v", got, err)
	}
}

func TestGoroutinesShareACatalog(t *testing.T) {
	parsed, err := toolcall.ParseCatalog([]byte(`[{"name": "search", "inputSchema": ` + searchSchema + `}]`))
	if err != nil {
		t.Fatal(err)
	}
	catalog, err := toolcall.NewCatalog(append(shop(t).Tools(), parsed.Tools()...)...)
	if err != nil {
		t.Fatal(err)
	}
	var wg sync.WaitGroup
	for count := 1; count <= 32; count++ {
		wg.Add(1)
		go func() {
			defer wg.Done()
			r, _, err := catalog.Decode(fmt.Sprintf(`[order(item="Tea", count=%d), search(query="cups")]`, count))
			if err != nil {
				t.Error(err)
				return
			}
			if got, err := catalog.Run(t.Context(), r.Calls[0]); err != nil || got != fmt.Sprint(count, " tea") {
				t.Errorf("order %d gives %v, %v", count, got, err)
			}
		}()
	}
	wg.Wait()
}

func TestOnlyTakesThePlansMarkOfAMandatoryTool(t *testing.T) {
	only, err := shop(t).Only("+ping")
	if err != nil {
		t.Fatal(err)
	}
	if names := only.Names(); len(names) != 1 || names[0] != "ping" {
		t.Errorf("got %q, want ping", names)
	}
}

func TestForGoal(t *testing.T) {
	if all, err := shop(t).ForGoal(); err != nil || len(all.Names()) != 3 {
		t.Fatalf("no names give %v, %v", all, err)
	}
	catalog, err := shop(t).ForGoal("tally", "+ping", "+ping")
	if err != nil {
		t.Fatal(err)
	}
	decodetest.Clean(t, catalog.Decode, "tool_call: [{fname: tally}, {fname: ping}]")
	for _, reply := range []string{"OK", "tool_call: []", "[tally(a=1)]"} {
		if _, _, err := catalog.Decode(reply); !errors.Is(err, decode.ErrInvalid) || strings.Count(err.Error(), `"ping" is mandatory`) != 1 {
			t.Errorf("%s gives %v", reply, err)
		}
	}
	_, err = shop(t).ForGoal("+pong")
	checkMistake(t, err, `there is no tool "pong"`)
}

func TestEachFormOfANameFindsItsTool(t *testing.T) {
	catalog := parse(t, harbour)
	for name, want := range map[string][2]string{
		"docks.list": {"docks", "list"}, "ferries_list": {"ferries", "list"}, "clock_now": {"", "clock.now"}, "clock.now": {"", "clock.now"},
	} {
		result, report, err := catalog.Decode("tool_call: [{fname: " + name + "}]")
		if err != nil || len(report.Repairs) > 0 || [2]string{result.Calls[0].Namespace, result.Calls[0].Name} != want {
			t.Errorf("%s gives %#v, %v, %v", name, result, report, err)
		}
	}
	decodetest.RefusedAt(t, catalog.Decode, "[list()]", "unknown-name", "tool_call[0].fname")
}

// listArgs counts how often it is checked.
type listArgs struct {
	Items []int `json:"items"`
}

var listChecks atomic.Int32

func (listArgs) Check() []decode.Problem {
	listChecks.Add(1)
	return nil
}

func TestRunDecodesOnceAndSharesNothing(t *testing.T) {
	catalog, err := toolcall.NewCatalog(toolcall.Func("bump", "", func(_ context.Context, a listArgs) (int, error) {
		a.Items[0]++
		return a.Items[0], nil
	}))
	if err != nil {
		t.Fatal(err)
	}
	listChecks.Store(0)
	result, _, err := catalog.Decode("[bump(items=[1])]")
	if err != nil {
		t.Fatal(err)
	}
	for run := range int32(2) {
		if got, err := catalog.Run(t.Context(), result.Calls[0]); got != 2 || listChecks.Load() != run+1 {
			t.Errorf("run %d gives %v, %v after %d checks", run, got, err, listChecks.Load())
		}
	}
}
