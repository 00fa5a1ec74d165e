// Package ssetest plays a provider's streams on a loopback server.
package ssetest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

// A Server answers each request with the next of its streams.
type Server struct {
	URL string

	t        *testing.T
	mu       sync.Mutex
	streams  []string
	requests []string
}

// NewServer serves POST requests to path. The test fails unless each stream is asked for once.
func NewServer(t *testing.T, path string, streams ...string) *Server {
	s := &Server{t: t, streams: streams}
	mux := http.NewServeMux()
	mux.HandleFunc("POST "+path, s.serve)
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("unexpected request: %s %s", r.Method, r.URL)
		http.NotFound(w, r)
	})
	listener := httptest.NewServer(mux)
	t.Cleanup(func() {
		listener.Close()
		if len(s.requests) != len(streams) {
			t.Errorf("got %d requests, want %d", len(s.requests), len(streams))
		}
	})
	s.URL = listener.URL
	return s
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	body, err := io.ReadAll(r.Body)
	if s.requests = append(s.requests, string(body)); err != nil || len(s.requests) > len(s.streams) {
		http.Error(w, "unexpected request", http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for event := range strings.SplitAfterSeq(s.streams[len(s.requests)-1], "\n\n") {
		fmt.Fprint(w, event)
		w.(http.Flusher).Flush()
	}
}

// WantInRequest fails the test unless the body of request i, from 0, holds each part.
func (s *Server) WantInRequest(i int, parts ...string) {
	s.t.Helper()
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, part := range parts {
		if !strings.Contains(s.requests[i], part) {
			s.t.Errorf("%s is missing from request %d:\n%s", part, i, s.requests[i])
		}
	}
}

// Data returns an event with formatted data.
func Data(format string, args ...any) string { return "data: " + fmt.Sprintf(format, args...) + "\n\n" }

// Pieces cuts text into short JSON strings, and joins the events that event makes of them.
func Pieces(text string, event func(quoted []byte) string) string {
	var events strings.Builder
	for piece := range slices.Chunk([]rune(text), 5) {
		quoted, _ := json.Marshal(string(piece)) // a string always marshals
		events.WriteString(event(quoted))
	}
	return events.String()
}
