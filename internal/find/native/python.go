package native

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/lex"
)

// python is calls written as Python, in a list or alone, as by Llama, LFM and Olmo:
//
//	[ping(n=2, tag='a, b'), pong()]
//	ping.call(n=2)
//	print(default_api.ping(n=2))
var python = family{
	Vocabulary: marker.Vocabulary{Opens: []string{pythonTag, "<|tool_call_start|>", "tool_code"}},
	starts:     "[_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
	body:       pythonCalls,
}

// pythonTag is the token before a call of Llama's. Its built-in tools have a method named call.
const pythonTag = "<|python_tag|>"

func pythonCalls(c *cursor) bool {
	listed := c.take("[")
	printed := !listed && c.take("print(")
	c.skipSpace()
	if !c.startsPythonCall(listed) {
		return false
	}
	c.pythonCall()
	if printed && !c.take(")") {
		c.expected(")")
	} else if listed {
		c.pythonList()
	}
	return true
}

// startsPythonCall reports whether a call stands at the cursor, and not a word with
// a remark in parentheses. Without named arguments, something else must show that.
func (c *cursor) startsPythonCall(listed bool) bool {
	rest := c.rest()
	length := nameLength(rest)
	if length == 0 || !strings.HasPrefix(rest[length:], "(") {
		return false
	}
	inside := strings.TrimLeft(rest[length+len("("):], " \t\r\n")
	word := lex.NameLength(inside)
	_, afterCall, _ := strings.Cut(inside[:min(len(inside), nearBytes)], ")")
	switch {
	case word > 0 && startsAssignment(inside[word:]):
		return true
	case !c.spot.Leads:
		return false
	case listed, c.announced(), c.spot.Chained && EndsStatement(afterCall):
		return true
	}
	signature := word > 0 && strings.IndexAny(inside[word:], ",:)") == 0 // as in ping(n), which explains a tool
	return !signature && c.listed(rest[:length])
}

func startsAssignment(text string) bool {
	text = strings.TrimLeft(text, " ")
	return strings.HasPrefix(text, "=") && !strings.HasPrefix(text, "==")
}

func (c *cursor) pythonCall() {
	name := c.name()
	if name == nil || !c.at("(") {
		c.expected("a call")
		return
	}
	if !c.listed(name.Text) {
		name.Text = strings.TrimPrefix(name.Text, "default_api.")
		if c.spot.Opener == pythonTag {
			name.Text = strings.TrimSuffix(name.Text, ".call")
		}
	}
	c.add(name, c.read(c.reader.Keywords))
}

// pythonList reads the calls after the first, and the closing bracket.
func (c *cursor) pythonList() {
	for !c.failed() {
		end := c.pos
		c.skipSpace()
		comma := c.take(",")
		c.skipSpace()
		switch {
		case c.take("]"):
			return
		case !comma && c.atEndOfCalls():
			c.pos = end
			c.repair(diag.MissingCloser, byteAt(c.spot.Start))
			return
		case c.at("..."):
			dots := diag.Span{Start: c.pos, End: c.pos + len("...")}
			c.result.Problem = diag.Problemf(diag.Ellipsis, dots, "... stands for calls that were left out").Ref()
		default:
			c.pythonCall()
		}
	}
}

// atEndOfCalls reports whether the model has ended its calls: by finishing the
// reply, or with a closing tag, a token or a fence.
func (c *cursor) atEndOfCalls() bool {
	rest := c.rest()
	tag, _ := marker.ScanTag(rest)
	return rest == "" && c.reader.Finished() || tag.Closing || c.reader.Markers.TokenLength(rest) > 0 || c.at("```")
}

// EndsStatement reports whether only the end of the line, or another call, follows a Python call.
func EndsStatement(after string) bool {
	rest := strings.TrimLeft(after, "`*.;, \t")
	if next := nameLength(rest); next > 0 {
		return after[0] != '.' && strings.HasPrefix(rest[next:], "(")
	}
	return rest == "" || strings.IndexByte("\r\n<#", rest[0]) >= 0
}
