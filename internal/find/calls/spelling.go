package calls

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/native"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// RespellUnder gives the text under key, at any depth of n and also in a list, the
// spelling of the one tool that it names, as in a call. names is their enum. A
// leading + stays.
func RespellUnder(key string, names *shape.Shape, n *tree.Node, log *diag.Log) {
	for _, kid := range n.Kids {
		if n.Kind != tree.Map || kid.Key != key {
			RespellUnder(key, names, kid, log)
			continue
		}
		respell(kid, names, log)
		for _, item := range kid.Kids {
			respell(item, names, log)
		}
	}
}

func respell(n *tree.Node, names *shape.Shape, log *diag.Log) {
	if n.Kind != tree.String {
		return
	}
	written := strings.TrimPrefix(n.Text, "+")
	if i := names.MatchEnum(written); i >= 0 && names.Enum[i] == written {
		return
	}
	if i := names.MatchEnum(native.BareName(written)); i >= 0 {
		n.Text = strings.TrimSuffix(n.Text, written) + names.Enum[i]
		log.Repair(diag.ToolName, n.Span)
	}
}
