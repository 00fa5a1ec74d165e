// Command anthropic runs a streaming tool loop on Anthropic's Messages API:
//
//	ANTHROPIC_API_KEY=… go run ./anthropic MODEL "Is it warmer in Oslo or in Lisbon?"
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/examples/internal/weather"
	"github.com/agentdecode/agentdecode/toolcall"
)

const (
	maxTurns  = 8
	maxTokens = 4096
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: anthropic MODEL QUESTION")
	}
	if err := chat(context.Background(), anthropic.NewClient(), os.Args[1], os.Args[2], os.Stdout); err != nil {
		log.Fatal(err)
	}
}

// chat runs the model's calls until it answers without one.
func chat(ctx context.Context, client anthropic.Client, model, question string, out io.Writer) error {
	catalog, err := weather.Catalog()
	if err != nil {
		return err
	}
	tools, _, err := catalog.Definitions(toolcall.Anthropic)
	if err != nil {
		return err
	}
	params := anthropic.MessageNewParams{Model: model, MaxTokens: maxTokens}
	params.Messages = append(params.Messages, anthropic.NewUserMessage(anthropic.NewTextBlock(question)))
	for range maxTurns {
		turn, inputs, err := next(ctx, client, params, option.WithJSONSet("tools", tools), out)
		if err != nil {
			return err
		}
		var results []anthropic.ContentBlockParamUnion
		for i, block := range turn.Content {
			if block.Type != "tool_use" {
				continue
			}
			raw := toolcall.RawCall{ID: block.ID, Name: block.Name, Arguments: cmp.Or(inputs[i], string(block.Input))}
			response, err := catalog.Respond(ctx, raw, decode.FinishReason(string(turn.StopReason)))
			if err != nil {
				return err
			}
			results = append(results, anthropic.NewToolResultBlock(block.ID, response.Content, response.Err != nil))
		}
		switch {
		case len(results) == 0 && turn.StopReason != anthropic.StopReasonEndTurn:
			return fmt.Errorf("the answer ended with the stop reason %q", turn.StopReason)
		case len(results) == 0:
			return nil
		}
		params.Messages = append(params.Messages, turn.ToParam(), anthropic.NewUserMessage(results...))
	}
	return errors.New("the model keeps calling tools")
}

// next returns the model's next turn, and shows its text as it arrives. It also returns
// each block's input as it was streamed: Accumulate puts {} in place of one that is not
// valid JSON, and the tool would run without its arguments.
func next(
	ctx context.Context, client anthropic.Client, params anthropic.MessageNewParams, tools option.RequestOption, out io.Writer,
) (turn anthropic.Message, inputs map[int]string, err error) {
	stream := client.Messages.NewStreaming(ctx, params, tools)
	defer stream.Close()
	inputs = map[int]string{}
	for stream.Next() {
		event := stream.Current()
		inputs[int(event.Index)] += event.Delta.PartialJSON
		if err := turn.Accumulate(event); err != nil {
			return turn, nil, err
		}
		fmt.Fprint(out, event.Delta.Text)
	}
	fmt.Fprintln(out)
	return turn, inputs, stream.Err()
}
