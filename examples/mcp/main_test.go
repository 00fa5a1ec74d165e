package main

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/decode/decodetest"
)

// count returns the number of requests with this method that reach the server.
func count(server *mcp.Server, method string) *atomic.Int32 {
	var n atomic.Int32
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, got string, request mcp.Request) (mcp.Result, error) {
			if got == method {
				n.Add(1)
			}
			return next(ctx, got, request)
		}
	})
	return &n
}

func TestMessyReplyCallsTools(t *testing.T) {
	server := newServer()
	pages := count(server, "tools/list")
	var out strings.Builder
	if err := run(t.Context(), &out, server, messy); err != nil {
		t.Fatal(err)
	}
	const want = `tools: [get_forecast get_opening_hours send_parcel]
get_forecast: 3 days of sun in Boston
send_parcel: sent to 02134 with the note "Fragile: leave at door #42"
`
	if out.String() != want || pages.Load() != 2 {
		t.Errorf("got, from %d pages:\n%swant, from 2:\n%s", pages.Load(), &out, want)
	}
}

func TestRefusedReplyCallsNothing(t *testing.T) {
	const sound = "tool_call:\n  - fname: send_parcel\n    arguments:\n      postcode: 021"
	for reply, want := range map[decode.Reply]decode.Kind{
		decodetest.CutOff(sound):                                   decode.ErrTruncated,
		decodetest.Finished(sound + "\n  - fname: get_forecast\n"): decode.ErrInvalid,
		decodetest.Finished(sound + "\n  - fname: send_letter\n"):  decode.ErrInvalid,
	} {
		server := newServer()
		calls := count(server, "tools/call")
		if err := run(t.Context(), new(strings.Builder), server, reply); !errors.Is(err, want) || calls.Load() > 0 {
			t.Errorf("%q: got %v after %d calls, want %s and none", reply.Text, err, calls.Load(), want)
		}
	}
}
