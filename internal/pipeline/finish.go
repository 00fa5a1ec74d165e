package pipeline

import (
	"cmp"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
)

// An outcome is what a finish reason says about a reply: how its text ends, or why
// it must be refused unread.
type outcome struct {
	reasons string // in lower case, with spaces between them

	ending syntax.Ending

	refusal       diag.ProblemCode
	message, hint string
}

// outcomes has the finish reasons of OpenAI, Anthropic, Gemini, Bedrock, Cohere,
// Mistral, Together, TGI, llama.cpp, Ollama, vLLM and OpenRouter.
var outcomes = []outcome{
	{reasons: "stop end_turn complete completed eos eos_token", ending: syntax.Normal},
	{reasons: "tool_call tool_calls tool_use function_call", ending: syntax.Normal},
	{reasons: "stop_sequence word", ending: syntax.StopString},
	{
		reasons: "length limit max_tokens max_output_tokens model_length model_context_window_exceeded",
		refusal: diag.CutOff, message: "the model ran out of room",
	},
	{
		reasons: `content_filter content_filtered refusal guardrail_intervened error_toxic safety recitation language
			blocklist prohibited_content spii model_armor image_safety image_prohibited_content image_recitation`,
		refusal: diag.Blocked, message: "the provider filtered or declined the reply",
	},
	{
		reasons: "malformed_function_call unexpected_tool_call malformed_response malformed_model_output malformed_tool_use",
		refusal: diag.Malformed, message: "the provider could not read what the model wrote",
	},
	{
		reasons: "pause_turn compaction",
		refusal: diag.CutOff, message: "the provider paused the turn",
		hint: "continue the turn, and decode it once it has ended",
	},
}

// interrupted is the outcome of every other reason, such as an error or a lost connection.
var interrupted = &outcome{
	refusal: diag.CutOff, message: "the model did not finish the reply",
	hint: "find out why the provider ended it, and ask again",
}

var outcomeByReason = func() map[string]*outcome {
	index := map[string]*outcome{}
	for i := range outcomes {
		for reason := range strings.FieldsSeq(outcomes[i].reasons) {
			index[reason] = &outcomes[i]
		}
	}
	return index
}()

func outcomeOf(reason string) *outcome {
	if known, ok := outcomeByReason[strings.ToLower(reason)]; ok {
		return known
	}
	return interrupted
}

// EndingOf returns how a reply with this finish reason ends. It is syntax.Unknown
// for a reason that refuses the reply.
func EndingOf(reason string) syntax.Ending { return outcomeOf(reason).ending }

// checkFinish returns the problem of a reply whose finish reason refuses it, or nil.
func checkFinish(text, reason string) *diag.Problem {
	o := outcomeOf(reason)
	if o.refusal == "" {
		return nil
	}
	why := "there is no finish reason"
	if reason != "" {
		why = "the finish reason is " + diag.Quote(reason)
	}
	end := len(strings.TrimRight(text, "\r\n"))
	return diag.Problemf(o.refusal, diag.Span{Start: end, End: end}, "%s: %s", o.message, why).WithHint(o.hint)
}

// unfinishedHints replace the advice to allow a longer reply, where room was not what it lacked.
var unfinishedHints = [...]string{
	syntax.StopString: "use a stop string that cannot occur in the data",
	syntax.Normal:     "write the data to its end, and close every quote and bracket",
}

// adviseOnEnding gives each problem with an unfinished text the hint that fits its ending.
func adviseOnEnding(problems []diag.Problem, ending syntax.Ending) {
	for i := range problems {
		if problem := &problems[i]; problem.Code == diag.Unfinished {
			problem.Hint = cmp.Or(unfinishedHints[ending], problem.Hint)
		}
	}
}
