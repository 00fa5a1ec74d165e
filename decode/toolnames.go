package decode

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/calls"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// ToolNames says that the text or list of text under key, at any depth, names tools.
// Another spelling of exactly one of the names gets the repair tool-name, as in a call.
// Any other text stays, for a [Check] to refuse. A leading + is no part of a name.
func ToolNames(key string, names []string) Option {
	known := &shape.Shape{Kind: shape.String, Enum: make([]string, len(names))}
	for i, name := range names {
		known.Enum[i] = strings.TrimPrefix(name, "+")
	}
	respell := func(root *tree.Node, log *diag.Log) { calls.RespellUnder(key, known, root, log) }
	return func(c *settings) { c.Mends = append(c.Mends, respell) }
}
