package native

import (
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
	if !opener.isOpener() || opener.IsReasoning() || opener.IsEnvelope() || !c.listed(opener.written) {
		return false
	}
	attributes := c.attributes(opener)
	content := lex.TrimLeadingSpaces(c.rest()[opener.Length:])
	talkedAbout := !c.spot.Leads && !opener.isEmpty() && !lex.StartsWithAny(content, "<{")
	if attributes == nil || talkedAbout {
		return false
	}
	start := c.pos + opener.restAt - len(opener.written)
	e := &element{cursor: c, elements: &elements{spread: true}, opener: opener}
	e.tool = c.textNode(start, start+len(opener.written), tree.Exact)
	c.pos += opener.Length
	if opener.isBare() {
		e.finish(argumentsIn(e.arguments(opener), e.tool))
	} else {
		e.finish(attributes)
	}
	return true
}
