package pipeline

import (
	"cmp"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
)

// EndingOf returns how a reply with this finish reason ends. It is syntax.Unknown for a
// reason that refuses the reply. Here and in refusalFor are the reasons of OpenAI, Anthropic,
// Gemini, Bedrock, Cohere, Mistral, Together, TGI, llama.cpp, Ollama, vLLM and OpenRouter.
func EndingOf(reason string) syntax.Ending {
	switch strings.ToLower(reason) {
	case "stop", "end_turn", "complete", "completed", "eos", "eos_token", "tool_call", "tool_calls", "tool_use", "function_call":
		return syntax.Normal
	case "stop_sequence", "word":
		return syntax.StopString
	}
	return syntax.Unknown
}

// refusalFor says why a reply with any other finish reason is refused unread.
func refusalFor(reason string) (code diag.ProblemCode, message, hint string) {
	switch strings.ToLower(reason) {
	case "length", "limit", "max_tokens", "max_output_tokens", "model_length", "model_context_window_exceeded":
		return diag.CutOff, "the model ran out of room", ""
	case "content_filter", "content_filtered", "refusal", "guardrail_intervened", "error_toxic", "safety", "recitation", "language",
		"blocklist", "prohibited_content", "spii", "model_armor", "image_safety", "image_prohibited_content", "image_recitation":
		return diag.Blocked, "the provider filtered or declined the reply", ""
	case "malformed_function_call", "unexpected_tool_call", "malformed_response", "malformed_model_output", "malformed_tool_use":
		return diag.Malformed, "the provider could not read what the model wrote", ""
	case "pause_turn", "compaction":
		return diag.CutOff, "the provider paused the turn", "continue the turn, and decode it once it has ended"
	default: // such as an error or a lost connection
		return diag.CutOff, "the model did not finish the reply", "find out why the provider ended it, and ask again"
	}
}

// checkText returns the problem of a text that is refused unread, or nil.
func (c *Config) checkText(text string) *diag.Problem {
	if c.Finish == nil || EndingOf(*c.Finish) != syntax.Unknown || len(text) > c.Limits.Bytes {
		return syntax.CheckText(text, c.Limits)
	}
	why := "there is no finish reason"
	if *c.Finish != "" {
		why = "the finish reason is " + diag.Quote(*c.Finish)
	}
	code, message, hint := refusalFor(*c.Finish)
	end := len(strings.TrimRight(text, "\r\n"))
	return diag.Problemf(code, diag.Span{Start: end, End: end}, "%s: %s", message, why).WithHint(hint)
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
