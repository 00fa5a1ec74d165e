package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/agentdecode/agentdecode/decode"
)

// A turn is one reply of the fake model. With no finish reason, its stream just ends.
type turn struct {
	cue   string // what the last message of the request starts with
	reply decode.Reply
	meet  chan struct{} // if set, the reply waits for the other turn with this channel
}

// A request is what the agent sent.
type request struct {
	Header   http.Header
	Model    string
	Messages []decode.Message
}

func (r request) last() string { return r.Messages[len(r.Messages)-1].Content }

// A server plays turns over OpenAI's streaming chat API, each of them once.
type server struct {
	t   *testing.T
	url string

	mu       sync.Mutex
	turns    []turn
	requests []request
}

func newServer(t *testing.T, turns ...turn) *server {
	s := &server{t: t, turns: turns}
	mux := http.NewServeMux()
	mux.Handle("POST /v1/chat/completions", s)
	listener := httptest.NewServer(mux)
	t.Cleanup(func() {
		listener.Close()
		for _, turn := range s.turns {
			t.Errorf("no request started with %q", turn.cue)
		}
	})
	s.url = listener.URL + "/v1"
	return s
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	turn, err := s.take(r)
	if err != nil {
		s.t.Error(err)
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	if turn.meet != nil {
		select {
		case turn.meet <- struct{}{}:
		case <-turn.meet:
		case <-time.After(time.Minute):
			s.t.Errorf("%q did not run beside the other goal of its wave", turn.cue)
		}
	}
	streamReply(w, turn.reply)
}

// take records a request and returns the first turn left that answers it.
func (s *server) take(r *http.Request) (turn, error) {
	got := request{Header: r.Header}
	if err := json.NewDecoder(r.Body).Decode(&got); err != nil {
		return turn{}, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, got)
	for i, turn := range s.turns {
		if strings.HasPrefix(got.last(), turn.cue) {
			s.turns = slices.Delete(s.turns, i, i+1)
			return turn, nil
		}
	}
	return turn{}, fmt.Errorf("unexpected request: %q", got.last())
}

func (s *server) received() []request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

func streamReply(w http.ResponseWriter, reply decode.Reply) {
	w.Header().Set("Content-Type", "text/event-stream")
	for chunk := range slices.Chunk([]rune(reply.Text), 5) {
		content, _ := json.Marshal(string(chunk)) // a string always marshals
		fmt.Fprintf(w, `data: {"choices":[{"delta":{"content":%s},"finish_reason":null}]}`+"\n\n", content)
		w.(http.Flusher).Flush()
	}
	if reply.FinishReason != "" {
		fmt.Fprintf(w, `data: {"choices":[{"delta":{},"finish_reason":%q}]}`+"\n\n", reply.FinishReason)
		fmt.Fprint(w, `data: {"choices":[],"usage":{"total_tokens":1}}`+"\n\ndata: [DONE]\n\n")
	}
}
