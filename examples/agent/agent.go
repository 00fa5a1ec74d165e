package main

import (
	"context"
	"fmt"
	"log/slog"

	"golang.org/x/sync/errgroup"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/plan"
	"github.com/agentdecode/agentdecode/toolcall"
)

const (
	maxAttempts = 3 // calls to the model for one value
	maxParallel = 4 // goals at work at one time
)

const (
	plannerRole  = "Split the user's task into a few goals.\n\n"
	preparerRole = "Choose the tool calls that achieve the user's goal.\n\n"
	writerRole   = "Answer the user's task from the results given.\n\n"
)

// An agent has a model plan a task, prepare the tool calls of each goal, and sum up.
type agent struct {
	endpoint endpoint
	tools    *toolcall.Catalog
	log      *slog.Logger
}

func (a agent) solve(ctx context.Context, task string) (string, error) {
	p, err := a.plan(ctx, task)
	if err != nil {
		return "", fmt.Errorf("planning: %w", err)
	}
	results, err := a.runWaves(ctx, task, p)
	if err != nil {
		return "", err
	}
	request := "Task: " + task + "\n"
	for _, goal := range p.Complex.Goals { // with no pre-built plan known, every plan is complex
		request += results[goal.ID]
	}
	answer, err := a.answer(ctx, request)
	if err != nil {
		return "", fmt.Errorf("answering: %w", err)
	}
	return answer, nil
}

func (a agent) plan(ctx context.Context, task string) (plan.Plan, error) {
	none := []string{} // unlike nil, it allows no name
	known := plan.Known{Tools: a.tools.Names(), Templates: none, PrebuiltIDs: none, DocIDs: none, Descriptions: map[string]string{}}
	for _, tool := range a.tools.Tools() {
		known.Descriptions[tool.Name()] = tool.Description()
	}
	return ask(ctx, a, "plan", known, plannerRole+known.Prompt(), task)
}

// runWaves returns the result of each goal by its id. The goals of a wave run side
// by side, and the first failure cancels the others.
func (a agent) runWaves(ctx context.Context, task string, p plan.Plan) (map[string]string, error) {
	results := map[string]string{}
	for _, wave := range p.Waves() {
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(maxParallel)
		found := make([]string, len(wave))
		for i, goal := range wave {
			group.Go(func() (err error) {
				if found[i], err = a.runGoal(ctx, task, goal, results); err != nil {
					return fmt.Errorf("goal %q: %w", goal.ID, err)
				}
				return nil
			})
		}
		if err := group.Wait(); err != nil {
			return nil, err
		}
		for i, goal := range wave {
			results[goal.ID] = found[i]
		}
	}
	return results, nil
}

// runGoal has the model prepare the goal's calls, runs them, and returns the results
// as text for later prompts. A tool's failure is a result too.
func (a agent) runGoal(ctx context.Context, task string, goal plan.Goal, earlier map[string]string) (string, error) {
	tools, err := a.tools.ForGoal(goal.Tools...)
	if err != nil {
		return "", err
	}
	request := fmt.Sprintf("Goal: %s\nIt is a step of the task: %s\n", goal.Text, task)
	for _, id := range goal.DependsOn {
		request += earlier[id]
	}
	prepared, err := ask(ctx, a, goal.ID, tools, preparerRole+tools.Prompt(), request)
	if err != nil {
		return "", err
	}

	result := fmt.Sprintf("\nResults of %q:\n", goal.Text)
	if prepared.OK {
		result += "- no tool was needed\n"
	}
	for _, call := range prepared.Calls {
		value, err := tools.Run(ctx, call)
		if err != nil {
			value = "failed: " + err.Error()
		}
		a.log.Info("tool call", "step", goal.ID, "tool", call.Name, "ok", err == nil)
		result += fmt.Sprintf("- %s %s: %v\n", call.Name, call.Arguments, value)
	}
	return result, nil
}

type summary struct {
	Answer string `yaml:"answer" validate:"notblank" jsonschema_description:"The answer for the user, in a few sentences."`
}

func (a agent) answer(ctx context.Context, request string) (string, error) {
	format, err := decode.New[summary]()
	if err != nil {
		return "", err
	}
	s, err := ask(ctx, a, "answer", format, writerRole+format.Prompt(), request)
	return s.Answer, err
}

// ask gets one value from the model, and logs each attempt under the name of the step.
func ask[T any](ctx context.Context, a agent, step string, decoder decode.Decoder[T], system, user string) (T, error) {
	model := func(ctx context.Context, messages []decode.Message) (decode.Reply, error) {
		stream := decode.NewStream(decoder) // it ends the request if the model never stops
		reason, err := a.endpoint.complete(ctx, messages, stream)
		return decode.Reply{Text: stream.Text(), FinishReason: reason}, err
	}
	messages := []decode.Message{{Role: decode.RoleSystem, Content: system}, {Role: decode.RoleUser, Content: user}}
	value, attempts, err := decode.Ask(ctx, model, decoder, messages, maxAttempts)
	for _, attempt := range attempts {
		a.log.Info("model call", "step", step, "reply", attempt)
	}
	return value, err
}
