// Command openai runs a streaming tool loop on OpenAI's chat API:
//
//	OPENAI_API_KEY=… go run ./openai MODEL "Is it warmer in Oslo or in Lisbon?"
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/examples/internal/weather"
	"github.com/agentdecode/agentdecode/toolcall"
)

const maxTurns = 8

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: openai MODEL QUESTION")
	}
	if err := chat(context.Background(), openai.NewClient(), os.Args[1], os.Args[2], os.Stdout); err != nil {
		log.Fatal(err)
	}
}

// chat runs the model's calls until it answers without one.
func chat(ctx context.Context, client openai.Client, model, question string, out io.Writer) error {
	catalog, err := weather.Catalog()
	if err != nil {
		return err
	}
	tools, _, err := catalog.Definitions(toolcall.OpenAI)
	if err != nil {
		return err
	}
	params := openai.ChatCompletionNewParams{Model: model}
	params.Messages = append(params.Messages, openai.UserMessage(question))
	for range maxTurns {
		turn, err := next(ctx, client, params, option.WithJSONSet("tools", tools), out)
		switch {
		case err != nil:
			return err
		case len(turn.Message.ToolCalls) == 0 && turn.FinishReason != "stop":
			return fmt.Errorf("the answer ended with the finish reason %q", turn.FinishReason)
		case len(turn.Message.ToolCalls) == 0:
			return nil
		}
		params.Messages = append(params.Messages, turn.Message.ToParam())
		for _, call := range turn.Message.ToolCalls {
			raw := toolcall.RawCall{ID: call.ID, Name: call.Function.Name, Arguments: call.Function.Arguments}
			response, err := catalog.Respond(ctx, raw, decode.FinishReason(turn.FinishReason))
			if err != nil {
				return err
			}
			params.Messages = append(params.Messages, openai.ToolMessage(response.Content, call.ID))
		}
	}
	return errors.New("the model keeps calling tools")
}

// next returns the model's next turn, and shows its text as it arrives. If the stream
// breaks off, the SDK may report no error, but the finish reason is empty.
func next(
	ctx context.Context, client openai.Client, params openai.ChatCompletionNewParams, tools option.RequestOption, out io.Writer,
) (openai.ChatCompletionChoice, error) {
	stream := client.Chat.Completions.NewStreaming(ctx, params, tools)
	defer stream.Close()
	var whole openai.ChatCompletionAccumulator
	for stream.Next() {
		whole.AddChunk(stream.Current())
		for _, choice := range stream.Current().Choices {
			fmt.Fprint(out, choice.Delta.Content, choice.Delta.Refusal)
		}
	}
	fmt.Fprintln(out)
	if len(whole.Choices) == 0 {
		return openai.ChatCompletionChoice{}, stream.Err()
	}
	return whole.Choices[0], stream.Err()
}
