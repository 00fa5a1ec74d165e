package decode

import (
	"errors"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/pipeline"
	"github.com/agentdecode/agentdecode/internal/stream"
)

// A Stream collects a reply that arrives in chunks, which may be split anywhere, even
// inside a character. Make one with [NewStream]. It is not safe for concurrent use.
//
// Its methods for display may each be called after every chunk, at a total cost that is
// linear in the reply. All that they return is provisional: only [Stream.Finish] checks it.
type Stream[T any] struct {
	decoder  Decoder[T]
	options  []Option
	maxBytes int

	text     strings.Builder
	tooLarge error // the refusal, once the text is past the size limit
	loops    stream.Loops

	display *display[T] // once it is first needed
	ending  *ending     // from Finish, until the display has learnt of it
}

// An ending is how a reply has finished.
type ending struct {
	reason  string
	decodes bool
}

// NewStream returns an empty stream that decodes with the decoder and the options.
// It holds at most one byte more than [MaxBytes] allows.
func NewStream[T any](decoder Decoder[T], options ...Option) *Stream[T] {
	return &Stream[T]{decoder: decoder, options: slices.Clone(options), maxBytes: pipeline.New(options...).Limits.Bytes}
}

// Write is [Stream.WriteString] for bytes.
func (s *Stream[T]) Write(chunk []byte) (int, error) { return s.WriteString(string(chunk)) }

// WriteString adds a chunk. It fails only once the reply is past the size limit, with
// the [ErrTooLarge] refusal that [Stream.Finish] then returns too.
func (s *Stream[T]) WriteString(chunk string) (int, error) {
	if s.tooLarge != nil {
		return 0, s.tooLarge
	}
	s.ending = nil
	room := s.maxBytes - s.text.Len()
	if len(chunk) <= room {
		return s.text.WriteString(chunk)
	}
	kept := max(room+1, 0)
	s.text.WriteString(chunk[:kept])
	// The stream's own decoder may have a higher limit, and must never see a cut text.
	_, _, s.tooLarge = Into[Value](s.Text(), s.options...)
	return kept, s.tooLarge
}

// Text returns the text that has arrived.
func (s *Stream[T]) Text() string { return s.text.String() }

// Looping reports whether the model has been repeating itself, so that the request is
// best ended: a phrase or passage eight times or more over 8 KB, or anything shorter,
// such as a space or a number, over 64 KB. Once true, it stays so.
func (s *Stream[T]) Looping() bool { return s.loops.Found(s.Text()) }

// Finish returns just what one Decode call on the whole text returns, given the
// provider's [FinishReason]. If the stream ended without one, pass the empty string:
// the reply is then refused as [ErrTruncated].
//
// After it, [Stream.Prose] and [Stream.Completed] give what they had held back.
func (s *Stream[T]) Finish(reason string) (T, Report, error) {
	var zero T
	switch {
	case s.decoder == nil:
		return zero, Report{}, errors.New("decode: the stream has no decoder")
	case s.tooLarge != nil:
		return zero, Report{}, s.tooLarge
	}
	value, report, err := s.decoder.Decode(s.Text(), withFinishReason(s.options, reason)...)
	s.ending = &ending{reason: reason, decodes: err == nil}
	return value, report, err
}
