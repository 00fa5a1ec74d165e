package decode

import (
	"iter"
	"reflect"
	"slices"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/pipeline"
	"github.com/agentdecode/agentdecode/internal/stream"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A display is what a stream knows of its reply before that is decoded.
type display[T any] struct {
	*stream.Follower
	config *pipeline.Config

	partial    Partial[T]
	partialOf  *tree.Node // the view that it was filled from
	partialDue int        // the length of text at which it may be filled again
}

// follow returns the stream's display, brought up to date.
func (s *Stream[T]) follow() *display[T] {
	if s.display == nil {
		config := s.settings()
		s.display = &display[T]{Follower: stream.Follow(config.ReadDraft), config: config}
	}
	d := s.display
	d.Advance(s.Text())
	if s.ending != nil {
		finished := *d.config
		finished.Finish = &s.ending.reason
		d.Finish(s.Text(), finished.ReadDraft(s.Text()), s.ending.decodes)
		s.ending, d.partialDue = nil, 0
	}
	return d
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
	d := s.follow()
	view := d.View(s.Text())
	if view == d.partialOf || s.text.Len() < d.partialDue {
		return d.partial
	}
	d.partial, d.partialOf = Partial[T]{}, view
	if view != nil {
		root := stream.Expand(view, tree.Partial)
		values := 0
		root.Walk(func(*tree.Node) { values++ })
		d.partialDue = s.text.Len() + values/valuesPerByte
		switch value := d.config.Sketch(root, s.Text()).(type) {
		case *T:
			d.partial.Unchecked = *value
		case T: // which is itself a pointer
			d.partial.Unchecked = value
		}
	}
	return d.partial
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
