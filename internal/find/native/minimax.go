package native

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/find/marker"
)

// minimax is the syntax of MiniMax M3. A token stands before each tag, and an
// argument's tag is its key. M2 writes as Claude does, within a tag of its own.
//
//	]<]minimax[>[<invoke name="ping">]<]minimax[>[<n>2]<]minimax[>[</n>]<]minimax[>[</invoke>
var minimax = family{
	Vocabulary: marker.Vocabulary{
		Tokens: []string{minimaxToken},
		Batches: []marker.Pair{
			{Open: minimaxToken + "<tool_call>", Close: "</tool_call>"},
			{Open: "<minimax:tool_call>", Close: "</minimax:tool_call>"},
		},
	},
	starts: "]",
	body:   (&elements{call: []string{"invoke"}, scan: scanMinimaxTag, first: ']', nested: true}).read,
}

const minimaxToken = "]<]minimax[>["

func scanMinimaxTag(text string) tag {
	rest, found := strings.CutPrefix(text, minimaxToken)
	if t := scanTag(rest); found && t.Length > 0 {
		t.Length += len(minimaxToken)
		t.restAt += len(minimaxToken)
		return t
	}
	return tag{}
}
