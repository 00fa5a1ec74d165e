package decode

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/find/syntax"
)

// previewLag is the inverse of the share by which a stream's text must grow before it
// is read again. All previews together thus read each byte at most previewLag+1 times.
const previewLag = 16

// A Stream collects a reply that arrives in chunks, which may be split anywhere, even
// inside a character. Make one with [NewStream]. It is not safe for concurrent use.
type Stream[T any] struct {
	decoder Decoder[T]
	options []Option
	limits  syntax.Limits

	text     strings.Builder
	tooLarge error // the refusal, once the text is past the size limit

	preview   Preview
	previewed int // the length of the text that preview was read from
}

// NewStream returns an empty stream that decodes with the decoder and the options.
// It holds at most one byte more than [MaxBytes] allows.
func NewStream[T any](decoder Decoder[T], options ...Option) *Stream[T] {
	return &Stream[T]{decoder: decoder, options: slices.Clone(options), limits: newConfig(options).Limits}
}

// Write is [Stream.WriteString] for bytes.
func (s *Stream[T]) Write(chunk []byte) (int, error) { return s.WriteString(string(chunk)) }

// WriteString adds a chunk. It fails only once the reply is past the size limit, with
// the [ErrTooLarge] refusal that [Stream.Finish] then returns too.
func (s *Stream[T]) WriteString(chunk string) (int, error) {
	if s.tooLarge != nil {
		return 0, s.tooLarge
	}
	room := s.limits.Bytes - s.text.Len()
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

// Preview returns the data that has arrived. It may be called after every chunk at a
// total cost that is linear in the reply, because it reads the text again only once that
// has grown by a sixteenth. So it can lag by that much: under 4 KB in a reply of 64 KB.
//
// It leaves out reasoning blocks, and top-level keys such as reasoning or note that T
// has no field for. Reasoning whose opening tag was in the prompt looks like any other
// text until it is closed, so a draft in it can show until then.
func (s *Stream[T]) Preview() Preview {
	if size := s.text.Len(); size > s.previewed+s.previewed/previewLag {
		s.preview, s.previewed = readPreview(s.Text(), s.limits, reflect.TypeFor[T]()), size
	}
	return s.preview
}

// Finish returns just what one Decode call on the whole text returns, given the
// provider's [FinishReason]. If the stream ended without one, pass the empty string:
// the reply is then refused as [ErrTruncated].
func (s *Stream[T]) Finish(reason string) (T, Report, error) {
	var zero T
	switch {
	case s.decoder == nil:
		return zero, Report{}, errors.New("decode: the stream has no decoder")
	case s.tooLarge != nil:
		return zero, Report{}, s.tooLarge
	}
	return s.decoder.Decode(s.Text(), withFinishReason(s.options, reason)...)
}
