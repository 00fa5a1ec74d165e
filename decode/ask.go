package decode

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/pipeline"
)

// A Role says who wrote a [Message].
type Role string

// The roles, as chat APIs spell them.
const (
	RoleSystem    Role = "system"
	RoleUser      Role = "user"
	RoleAssistant Role = "assistant"
)

// A Message is one turn of a conversation with a model.
type Message struct {
	Role    Role
	Content string
}

// A Reply is what a model wrote, and why it ended.
type Reply struct {
	Text         string
	FinishReason string // in the provider's own word; empty means cut off, see [FinishReason]
}

// A Model sends a conversation to a language model and returns its next turn.
type Model func(ctx context.Context, messages []Message) (Reply, error)

// An Attempt is one call that [Ask] made to the model.
type Attempt struct {
	Reply  Reply
	Report Report
	Err    error // why it gave no value: usually an [*Error], or else the model's own error
}

// Ask calls the model and decodes its reply with the options and its finish reason.
// After a refusal it adds the reply and [Error.Feedback] to the conversation and asks
// again, up to maxAttempts calls in all. It returns every attempt, in order; the
// error is that of the last one, or that of the context.
//
// Only the model's own mistakes are sent back, among them a quote that it left open.
// Ask stops at a reply that was cut off, blocked or too large, and at any error that
// is not a refusal of the reply.
func Ask[T any](
	ctx context.Context, model Model, decoder Decoder[T], messages []Message, maxAttempts int, options ...Option,
) (T, []Attempt, error) {
	var zero T
	switch {
	case model == nil || decoder == nil:
		return zero, nil, errors.New("decode: Ask needs a model and a decoder")
	case maxAttempts < 1:
		return zero, nil, fmt.Errorf("decode: Ask needs at least 1 attempt, not %d", maxAttempts)
	}
	var attempts []Attempt
	for ctx.Err() == nil {
		reply, err := model(ctx, slices.Clone(messages))
		if err != nil {
			return zero, append(attempts, Attempt{Reply: reply, Err: err}), err
		}
		value, report, err := decoder.Decode(reply.Text, withFinishReason(options, reply.FinishReason)...)
		attempts = append(attempts, Attempt{Reply: reply, Report: report, Err: err})
		if err == nil {
			return value, attempts, nil
		}
		var refusal *Error
		if !errors.As(err, &refusal) || !isMistake(refusal, reply) || len(attempts) == maxAttempts {
			return zero, attempts, err
		}
		messages = slices.Concat(messages, correction(reply.Text, refusal))
	}
	return zero, attempts, ctx.Err()
}

// isMistake reports whether the model could mend what a reply was refused for.
func isMistake(refusal *Error, reply Reply) bool {
	if refusal.Is(ErrTruncated) {
		return pipeline.EndingOf(reply.FinishReason) == syntax.Normal
	}
	return !refusal.Is(ErrBlocked) && !refusal.Is(ErrTooLarge)
}

// withFinishReason puts the reason last, so that no option of the caller overrides it.
func withFinishReason(options []Option, reason string) []Option {
	return append(slices.Clip(options), FinishReason(reason))
}

// correction returns the turns that show a model its reply and what is wrong with it.
func correction(reply string, refusal *Error) []Message {
	if strings.TrimSpace(reply) == "" {
		reply = "(no reply)" // providers may reject an empty turn
	}
	return []Message{{Role: RoleAssistant, Content: reply}, {Role: RoleUser, Content: refusal.Feedback()}}
}
