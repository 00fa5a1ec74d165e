package native

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// cline has the tool's name as the tag, so only a catalog shows it to be a call.
//
//	<ping><n>2</n></ping>
//	<ping>{"n":2}</ping>
//	<ping n="2"/>
var cline = family{starts: "<", body: toolAsTag}

func toolAsTag(c *cursor) bool {
	opener := scanTag(c.rest())
	if opener.Closing || opener.IsReasoning() || opener.IsEnvelope() || opener.written == "" || !c.listed(opener.written) {
		return false
	}
	attributes := c.attributes(opener)
	content := strings.TrimLeft(c.rest()[opener.Length:], spaces)
	if attributes == nil || !c.spot.Leads && !opener.isEmpty() && !lex.StartsWithAny(content, "<{") {
		return false // a tag that is talked about
	}
	start := c.pos + opener.restAt - len(opener.written)
	e := (&elements{spread: true}).open(c, opener, c.textNode(start, start+len(opener.written), tree.Exact))
	c.pos += opener.Length
	if opener.isBare() {
		e.finish(argumentsIn(e.arguments(opener), e.tool))
	} else {
		e.finish(attributes)
	}
	return true
}
