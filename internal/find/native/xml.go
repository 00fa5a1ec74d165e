package native

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// plainXML is what models write when they are asked for XML, and were not trained on
// any. The name is in a tag or an attribute, and the arguments are tags or JSON.
//
//	<function_call><name>ping</name><arguments><arg name="n" type="int">2</arg></arguments></function_call>
//	<tool name="ping"><n>2</n></tool>
var plainXML = family{
	Vocabulary: marker.Vocabulary{Inner: []string{"<arg name=", "<arguments>", "<tool_name>"}},
	starts:     "<",
	body:       nameThenArgumentTags,
}

var xmlCall = &elements{
	call:     strings.Fields("function_call tool_call tool_use function tool invoke call"),
	argument: strings.Fields("arg argument param parameter"),
	spread:   true,
	escaped:  true,
}

// argumentLists are the names of a tag around all the arguments.
var argumentLists = strings.Fields("arguments parameters args params")

// wrapsArguments reports whether text starts with such a tag and an argument's, as only plain XML does.
func wrapsArguments(text string) bool {
	text = lex.TrimLeadingSpaces(text)
	list := scanTag(text)
	return list.opens(argumentLists...) && scanTag(lex.TrimLeadingSpaces(text[list.Length:])).opens(xmlCall.argument...)
}

func nameThenArgumentTags(c *cursor) bool {
	e, ok := xmlCall.open(c)
	if !ok || e.tool == nil && !e.nameTag() {
		return false
	}
	list := e.next()
	if e.opener.isEmpty() || !list.isBare() || !e.takeOpener(argumentLists...) {
		e.finish(argumentsIn(e.arguments(e.opener), e.tool))
		return true
	}
	arguments := e.arguments(list)
	e.close(list, false)
	e.finish(arguments)
	return true
}

// nameTag reads the tool's name from a tag of its own, and reports whether there is such a tag.
func (e *element) nameTag() bool {
	opener := e.next()
	if !opener.isBare() || !e.takeOpener("name", "tool_name", "function_name") {
		return false
	}
	e.skipSpace()
	if e.tool = e.name(); e.tool == nil {
		e.tool = e.textNode(e.pos, e.pos, tree.Exact)
		e.expected("the name of a tool")
	}
	e.close(opener, false)
	return true
}
