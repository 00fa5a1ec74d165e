package decode

import (
	"errors"
	"fmt"
	"strings"

	"github.com/agentdecode/agentdecode/internal/describe/contract"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/calls"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/opaque"
	"github.com/agentdecode/agentdecode/internal/pipeline"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
	"github.com/agentdecode/agentdecode/schema"
)

// An Option changes how a reply is decoded. One that is nil changes nothing.
type Option interface{ option }

type option = pipeline.Option

// FinishReason passes on why the provider says the reply ended, in the provider's
// own word. Give it whenever you have it: YAML that was cut off can look whole.
//
// After a normal ending such as stop, end_turn or tool_calls, in any case, missing
// final brackets are supplied. The word stop can also mean that a stop string fired,
// so a list that ends in a scalar is never closed; after stop_sequence, no bracket is.
// A filter or a refusal gives [ErrBlocked], and a call that the provider could not
// read gives [ErrSyntax]. Any other reason, the empty one too, gives [ErrTruncated].
func FinishReason(reason string) Option {
	return pipeline.Setting(func(c *pipeline.Config) { c.Finish = &reason })
}

// StartsInReasoning says that the prompt opened a reasoning block, as the chat templates
// of many reasoning models do. All up to the first reasoning closer is then set aside,
// whatever it holds, and a reply with no closer is refused.
func StartsInReasoning() Option {
	return pipeline.Setting(func(c *pipeline.Config) { c.InReasoning = true })
}

// ReasoningMarkers adds the markers that a model puts around its reasoning. The opener
// is empty if only the prompt writes it.
func ReasoningMarkers(opener, closer string) Option {
	if strings.TrimSpace(closer) == "" || closer == opener {
		return failing(errors.New("ReasoningMarkers needs a closer that differs from the opener"))
	}
	own := marker.Vocabulary{Reasoning: []marker.Pair{{Open: opener, Close: closer}}}
	return pipeline.Setting(func(c *pipeline.Config) { c.Markers = c.Markers.With(own) })
}

// IgnoreUnknownKeys sets aside each key that has no place in the Go type, the closed
// schema or a tool's arguments, as the repair [RepairIgnoredKey]. A misspelt optional key
// is then lost too. A mapping that has none of the wanted keys is still refused.
func IgnoreUnknownKeys() Option {
	return pipeline.Setting(func(c *pipeline.Config) { c.Policy.IgnoreUnknown = true })
}

// Strict refuses a reply that needs any repair.
func Strict() Option {
	return pipeline.Setting(func(c *pipeline.Config) { c.Strict = true })
}

// KeepAllText refuses a reply that needs a repair which sets words aside: prose,
// reasoning, later-turn, comment, commentary or ignored-key.
func KeepAllText() Option {
	return Refuse(RepairProse, RepairReasoning, RepairLaterTurn, RepairComment, RepairCommentary, RepairIgnoredKey)
}

// Refuse refuses a reply that needs a repair with one of these codes, such as [RepairProse].
func Refuse(codes ...string) Option {
	refused := make([]diag.RepairCode, len(codes))
	for i, code := range codes {
		if refused[i] = diag.RepairCode(code); refused[i].Message() == "" {
			return failing(unknownRepair(code))
		}
	}
	return pipeline.Setting(func(c *pipeline.Config) { c.Refused = append(c.Refused, refused...) })
}

func unknownRepair(code string) error {
	var known []string
	for _, c := range diag.RepairCodes() {
		known = append(known, string(c))
	}
	if nearest, ok := diag.Nearest(code, known); ok {
		return fmt.Errorf("there is no repair %q: did you mean %q?", code, nearest)
	}
	return fmt.Errorf("there is no repair %q; there are: %s", code, strings.Join(known, ", "))
}

func failing(err error) Option {
	return pipeline.Setting(func(c *pipeline.Config) { c.Err = err })
}

// MaxBytes sets the longest reply, and the most that its aliases may expand to.
// The default is 16 MiB.
func MaxBytes(n int) Option {
	if n < 1 {
		return failing(fmt.Errorf("MaxBytes needs at least 1, not %d", n))
	}
	return pipeline.Setting(func(c *pipeline.Config) { c.Limits.Bytes = n })
}

// MaxDepth sets how deeply lists and mappings may nest, up to 5,000. The default is 200.
func MaxDepth(n int) Option {
	const most = 5000
	if n < 1 {
		return failing(fmt.Errorf("MaxDepth needs at least 1, not %d", n))
	}
	return pipeline.Setting(func(c *pipeline.Config) { c.Limits.Depth = min(n, most) })
}

// Schema fits the reply to a JSON Schema that is known only at run time, and
// validates it against that. The Go type is then usually [Value] or any.
func Schema(s *schema.Schema) Option {
	if s == nil || opaque.Open(s) == nil {
		return failing(contract.ErrZero)
	}
	return pipeline.Setting(func(c *pipeline.Config) { c.Contract = opaque.Open(s) })
}

// ToolNames says that the text or list of text under key, at any depth, names tools.
// Another spelling of exactly one of the names gets the repair tool-name, as in a call.
// Any other text stays, for a [Check] to refuse. A leading + is no part of a name.
func ToolNames(key string, names []string) Option {
	known := &shape.Shape{Kind: shape.String, Enum: make([]string, len(names))}
	for i, name := range names {
		known.Enum[i] = strings.TrimPrefix(name, "+")
	}
	respell := func(root *tree.Node, log *diag.Log) { calls.RespellUnder(key, known, root, log) }
	return pipeline.Setting(func(c *pipeline.Config) { c.Repairs = append(c.Repairs, respell) })
}
