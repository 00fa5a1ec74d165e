package calls

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/lex"
)

// named reads what follows a tag or token that announces a call, where that starts
// with the tool's name:
//
//	[TOOL_CALLS]ping[ARGS]{"n":2}                           Mistral
//	<｜tool▁call▁begin｜>ping<｜tool▁sep｜>{"n":2}             DeepSeek
//	<|tool_call>call:ping{n:2}                              Gemma
//	<tool_call>ping<arg_key>n</arg_key><arg_value>2…        GLM
//	<tool_call>"name":"ping","arguments":{"n":2}            Hermes, with no outer brace
//
// Other words there are a call that cannot be read, and must not pass for prose.
func (c *cursor) named() bool {
	if !announcesCall(c.spot.Opener) {
		return false
	}
	line, _, _ := strings.Cut(c.rest()[:min(len(c.rest()), nearBytes)], "\n")
	switch key, block := syntax.StartsBlock(strings.TrimSpace(line)); {
	case block && line[0] == '"':
		c.calls = append(c.calls, c.read(c.reader.Entries))
		return true
	case block && (key == "" || lex.IsName(key)), strings.IndexByte("<[{`~#", c.rest()[0]) >= 0, line == "json":
		return false
	}
	c.takeAny("call:", "function<｜tool▁sep｜>")
	name := c.name()
	if name == nil {
		c.expected("the name of a tool")
		return true
	}
	c.skipSeparators()
	arguments := c.json()
	switch {
	case arguments != nil:
	case c.at("<arg_key>"):
		arguments = c.keyValueTags()
	case !c.at("</") || !c.tools.lists(name.Text):
		c.expected("the arguments of " + name.Describe())
	}
	c.add(name, arguments)
	return true
}

func (c *cursor) skipSeparators() {
	if c.take("[CALL_ID]") {
		c.skip("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz")
	}
	c.takeAny("[ARGS]", "<｜tool▁sep｜>")
	c.skipSpace()
}
