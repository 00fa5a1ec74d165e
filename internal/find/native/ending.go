package native

// This file has every judgement of how a text ends within a native call. The values
// in a call are judged by package syntax, and what follows it by package locate.

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/lex"
)

// isEnd reports whether nothing is left of the text, and the provider says that no more was to come.
func (c *cursor) isEnd(rest string) bool { return rest == "" && c.reader.Finished() }

// mayBeCutName reports whether rest, which runs to the end of the text, may be what a cut has left of a name.
func (c *cursor) mayBeCutName(rest string) bool {
	return !c.reader.Finished() && (rest == "" || lex.IsName(rest))
}

// atEndOfCalls reports whether the model has ended its calls: by finishing the
// reply, or with a closing tag, a token or a fence.
func (c *cursor) atEndOfCalls() bool {
	rest := c.rest()
	if rest == "" {
		return c.reader.Ending == syntax.Normal
	}
	return scanTag(rest).Closing || c.reader.Markers.TokenLength(rest) > 0 || c.at("```")
}

// expected refuses what stands at the cursor. The call was cut off if the text ends
// there, or may have been cut within the tag or name that starts there.
func (c *cursor) expected(what string) {
	const longest = 64 // that is left of such a tag or name
	rest := c.rest()
	isStump := len(rest) < longest && !strings.Contains(rest, "\n") && !lex.EndsWithAny(rest, ">)]}")
	switch {
	case c.failed():
	case rest == "", isStump && !c.reader.Finished():
		c.refuse(diag.Problemf(diag.Unfinished, diag.SpanAt(c.spot.Start, 1), "the reply ends inside the call that starts here"))
	default:
		c.refuse(diag.Problemf(diag.UnexpectedText, diag.SpanAt(c.pos, 1), "expected %s here", what).
			WithHint("write each call as a name and its arguments"))
	}
}
