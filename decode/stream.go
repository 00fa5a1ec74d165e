package decode

import (
	"errors"
	"iter"
	"reflect"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/pipeline"
	"github.com/agentdecode/agentdecode/internal/stream"
	"github.com/agentdecode/agentdecode/internal/tree"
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

	// For display, once that is first needed.
	config   *pipeline.Config
	follower *stream.Follower
	finished *string // the reason given to Finish, until the follower has learnt of it
	decodes  bool    // whether that gave a value

	partial    Partial[T]
	partialOf  *tree.Node // the view that it was filled from
	partialDue int        // the length of text at which it may be filled again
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
	s.finished = nil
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
	s.finished, s.decodes = &reason, err == nil
	return value, report, err
}

// follow returns the stream's follower, brought up to date.
func (s *Stream[T]) follow() *stream.Follower {
	if s.follower == nil {
		s.config = s.settings()
		s.follower = stream.Follow(s.config.ReadDraft)
	}
	s.follower.Advance(s.Text())
	if s.finished != nil {
		whole := *s.config
		whole.Finish, s.finished, s.partialDue = s.finished, nil, 0
		s.follower.Finish(s.Text(), whole.ReadDraft(s.Text()), s.decodes)
	}
	return s.follower
}

// settings returns those of the decoder, which hold its format and its shape. Options are all
// that a decoder passes on, so one of them fetches the settings while it decodes an empty text.
// For a decoder that keeps its options to itself, they are those of [Into], or else untyped.
func (s *Stream[T]) settings() (config *pipeline.Config) {
	fetch := pipeline.Setting(func(c *pipeline.Config) { config = c })
	if s.decoder != nil {
		_, _, _ = s.decoder.Decode("", append(slices.Clip(s.options), fetch)...)
	}
	if config == nil || config.Want == nil {
		config = pipeline.New(s.options...)
		if config.Target(reflect.TypeFor[T]()) != nil {
			_ = config.Target(reflect.TypeFor[Value]()) // Finish reports the mistake
		}
	}
	config.Finish = nil
	return config
}

// Preview returns the data that has arrived, without reasoning. Text that is being
// written lags by 64 bytes at most.
//
// Reasoning whose opening tag was in the prompt looks like any other text until it is
// closed, so a draft in it can show until then, unless [StartsInReasoning] is given.
func (s *Stream[T]) Preview() Preview { return Preview{s.follow().View(s.Text())} }

// A Partial is a [Preview] in the form of a T, for display only.
type Partial[T any] struct {
	// Unchecked is no valid T: what has not arrived or does not fit is zero, its last
	// string may be cut short, and no rule was applied. A [Value] in it refuses to be
	// decoded, so a tool call in it cannot be run.
	Unchecked T
}

// Partial returns the data that has arrived, in the decoder's type. Later calls never change it.
// It is built whole each time, so with more than 2,000 values in it, it lags by one byte for
// every 32 of them.
func (s *Stream[T]) Partial() Partial[T] {
	const valuesPerByte = 32
	view := s.follow().View(s.Text())
	if view == s.partialOf || s.text.Len() < s.partialDue {
		return s.partial
	}
	s.partial, s.partialOf = Partial[T]{}, view
	if view != nil {
		root := stream.Expand(view, tree.Partial)
		values := 0
		root.Walk(func(*tree.Node) { values++ })
		s.partialDue = s.text.Len() + values/valuesPerByte
		switch value := s.config.Sketch(root, s.Text()).(type) {
		case *T:
			s.partial.Unchecked = *value
		case T: // which is itself a pointer
			s.partial.Unchecked = value
		}
	}
	return s.partial
}

// An Item is one item of a list in a reply, such as a goal or a call.
type Item struct {
	List  string // the path of the list, such as tool_call; empty if that is the whole reply
	Index int
	Value Value // see [Value.Decode]

	// Withdrawn takes back the item that was announced at this place, and comes with no
	// Value. That is rare: later text must have changed it, or shown it to be a draft.
	Withdrawn bool
}

// Completed yields each item once, when the text has gone past it. It covers every list
// that is not itself within an item. Range over it after each chunk and after
// [Stream.Finish]: if that succeeds, the items are then just those of its value.
//
// Until then an item is provisional. The rest of the reply may be refused, and a batch of
// calls is all or nothing, so do not act on one in a way that cannot be undone.
func (s *Stream[T]) Completed() iter.Seq[Item] {
	return func(yield func(Item) bool) {
		items := &s.follow().Items
		for event, ok := items.Next(); ok; event, ok = items.Next() {
			item := Item{List: event.List, Index: event.Index, Withdrawn: event.Node == nil}
			if !item.Withdrawn {
				item.Value = valueOf(tree.NewTree(event.Node, &diag.Source{Text: s.Text()}))
			}
			if !yield(item) {
				return
			}
		}
	}
}

// Prose returns the words for a person that have arrived since it was last called, with
// no reasoning, data or markup of a call. It holds back the last few bytes while they
// may be the start of those, so call it after [Stream.Finish] too.
func (s *Stream[T]) Prose() string { return s.follow().Prose.Take() }
