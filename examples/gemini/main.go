// Command gemini runs a streaming tool loop on the Gemini API:
//
//	GEMINI_API_KEY=… go run ./gemini MODEL "Is it warmer in Oslo or in Lisbon?"
package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"

	"google.golang.org/genai"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/examples/internal/weather"
	"github.com/agentdecode/agentdecode/toolcall"
)

const maxTurns = 8

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: gemini MODEL QUESTION")
	}
	ctx := context.Background()
	client, err := genai.NewClient(ctx, &genai.ClientConfig{Backend: genai.BackendGeminiAPI})
	if err == nil {
		err = chat(ctx, client, os.Args[1], os.Args[2], os.Stdout)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// chat runs the model's calls until it answers without one.
func chat(ctx context.Context, client *genai.Client, model, question string, out io.Writer) error {
	catalog, err := weather.Catalog()
	if err != nil {
		return err
	}
	var config genai.GenerateContentConfig
	tools, _, err := catalog.Definitions(toolcall.Gemini)
	if err := errors.Join(err, json.Unmarshal(tools, &config.Tools)); err != nil {
		return err
	}
	session, err := client.Chats.Create(ctx, model, &config, nil) // it keeps the history, with thought signatures
	if err != nil {
		return err
	}
	parts := []*genai.Part{{Text: question}}
	for range maxTurns {
		calls, reason, err := next(ctx, session, parts, out)
		switch {
		case err != nil:
			return err
		case len(calls) == 0 && reason != genai.FinishReasonStop:
			return fmt.Errorf("the answer ended with the finish reason %q", reason)
		case len(calls) == 0:
			return nil
		}
		parts = nil
		for _, call := range calls {
			arguments, _ := json.Marshal(call.Args) // the SDK read them from JSON
			raw := toolcall.RawCall{ID: call.ID, Name: call.Name, Arguments: string(arguments)}
			response, err := catalog.Respond(ctx, raw, decode.FinishReason(string(reason)))
			if err != nil {
				return err
			}
			parts = append(parts, result(call, response.Content, response.Err != nil))
		}
	}
	return errors.New("the model keeps calling tools")
}

// next returns the calls of the model's next turn, and shows its text as it arrives.
func next(
	ctx context.Context, session *genai.Chat, parts []*genai.Part, out io.Writer,
) (calls []*genai.FunctionCall, reason genai.FinishReason, err error) {
	defer fmt.Fprintln(out)
	for chunk, err := range session.SendStream(ctx, parts...) {
		if err != nil {
			return nil, "", err
		}
		for _, candidate := range chunk.Candidates {
			reason = cmp.Or(candidate.FinishReason, reason)
			for _, part := range cmp.Or(candidate.Content, &genai.Content{}).Parts {
				if part.FunctionCall != nil {
					calls = append(calls, part.FunctionCall)
				} else if !part.Thought {
					fmt.Fprint(out, part.Text)
				}
			}
		}
	}
	return calls, reason, nil
}

// result returns the part that answers a call.
func result(call *genai.FunctionCall, content string, failed bool) *genai.Part {
	key := "output"
	if failed {
		key = "error"
	}
	return &genai.Part{FunctionResponse: &genai.FunctionResponse{ID: call.ID, Name: call.Name, Response: map[string]any{key: content}}}
}
