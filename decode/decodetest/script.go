package decodetest

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
)

// Finished returns a reply that the model ended itself.
func Finished(text string) decode.Reply { return decode.Reply{Text: text, FinishReason: "stop"} }

// CutOff returns a reply that ran into the provider's token limit.
func CutOff(text string) decode.Reply { return decode.Reply{Text: text, FinishReason: "length"} }

// A Script plays a model that gives fixed replies. It is safe for concurrent use.
type Script struct {
	replies []decode.Reply

	mu       sync.Mutex
	requests [][]decode.Message
}

// NewScript returns a script of these replies. The test fails unless, by its end,
// the model has been called exactly once for each.
func NewScript(t testing.TB, replies ...decode.Reply) *Script {
	t.Helper()
	s := &Script{replies: slices.Clone(replies)}
	t.Cleanup(func() {
		t.Helper()
		if calls := len(s.Requests()); calls != len(replies) {
			t.Errorf("calls to the scripted model: got %d, want %d", calls, len(replies))
		}
	})
	return s
}

// Model is a [decode.Model] that returns the next reply, or an error after the last.
func (s *Script) Model(ctx context.Context, messages []decode.Message) (decode.Reply, error) {
	if err := ctx.Err(); err != nil {
		return decode.Reply{}, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, slices.Clone(messages))
	if len(s.requests) > len(s.replies) {
		return decode.Reply{}, fmt.Errorf("decodetest: the script has no reply for call %d", len(s.requests))
	}
	return s.replies[len(s.requests)-1], nil
}

// Requests returns the conversation that each call so far has sent.
func (s *Script) Requests() [][]decode.Message {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}
