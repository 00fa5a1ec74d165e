package main

import (
	"context"
	"io"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"github.com/agentdecode/agentdecode/decode"
)

// An endpoint is one model behind an OpenAI-compatible API.
type endpoint struct {
	chat  openai.ChatCompletionService
	model string
}

// newEndpoint sends no credential but key, which may be empty. It avoids
// openai.NewClient, which would send OPENAI_API_KEY and more to whatever URL it is given.
func newEndpoint(url, model, key string) endpoint {
	options := []option.RequestOption{option.WithBaseURL(url)}
	if key != "" {
		options = append(options, option.WithAPIKey(key))
	}
	return endpoint{chat: openai.NewChatCompletionService(options...), model: model}
}

// complete streams the model's next turn into w, and returns the finish reason. If
// the stream ends early, the SDK may report no error, but the reason is empty.
func (e endpoint) complete(ctx context.Context, messages []decode.Message, w io.Writer) (reason string, err error) {
	events := e.chat.NewStreaming(ctx, openai.ChatCompletionNewParams{Model: e.model, Messages: chatMessages(messages)})
	defer events.Close()
	for events.Next() {
		for _, choice := range events.Current().Choices {
			if _, err := io.WriteString(w, choice.Delta.Content); err != nil {
				return "", err
			}
			if choice.FinishReason != "" {
				reason = choice.FinishReason
			}
		}
	}
	return reason, events.Err()
}

func chatMessages(messages []decode.Message) []openai.ChatCompletionMessageParamUnion {
	converted := make([]openai.ChatCompletionMessageParamUnion, len(messages))
	for i, m := range messages {
		switch m.Role {
		case decode.RoleSystem:
			converted[i] = openai.SystemMessage(m.Content)
		case decode.RoleAssistant:
			converted[i] = openai.AssistantMessage(m.Content)
		default:
			converted[i] = openai.UserMessage(m.Content)
		}
	}
	return converted
}
