// Command agent plans a task and carries it out with tools, on any endpoint that
// speaks OpenAI's chat API, such as a local Ollama:
//
//	go run ./agent -url http://localhost:11434/v1 -model qwen3:4b "Is it warmer in Oslo or in Lisbon, in Fahrenheit?"
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"strings"
	"time"

	"github.com/agentdecode/agentdecode/examples/internal/weather"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "agent:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	flags := flag.NewFlagSet("agent", flag.ContinueOnError)
	flags.SetOutput(stderr)
	url := flags.String("url", "", "the base `URL` of an OpenAI-compatible API (required)")
	model := flags.String("model", "", "the `name` of the model (required)")
	keyVariable := flags.String("key-env", "",
		"the environment `variable` that holds the API key for -url; without it, no key is sent")
	timeout := flags.Duration("timeout", 10*time.Minute, "how long the whole task may take")
	if err := flags.Parse(args); err != nil {
		return err
	}
	task, key := strings.Join(flags.Args(), " "), os.Getenv(*keyVariable)
	switch {
	case *url == "" || *model == "" || task == "":
		return errors.New("usage: agent -url URL -model NAME [-key-env VARIABLE] TASK")
	case *keyVariable != "" && key == "":
		return errors.New("the variable that -key-env names is empty or not set")
	}

	tools, err := weather.Catalog()
	if err != nil {
		return err
	}
	a := agent{endpoint: newEndpoint(*url, *model, key), tools: tools, log: slog.New(slog.NewTextHandler(stderr, nil))}
	ctx, cancel := context.WithTimeout(ctx, *timeout)
	defer cancel()
	answer, err := a.solve(ctx, task)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(stdout, answer)
	return err
}
