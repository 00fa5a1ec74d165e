package native

import (
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// python is calls written as Python, as by Llama, LFM and Olmo. They stand alone, or
// within brackets, quotes or emphasis.
//
//	[ping(n=2, tag='a, b'), pong()]
//	["ping(n=2)"] + ["pong({'n': 2})"]
//	calls = [ping(n=2)]
//	ping.call(n=2)
//	print(default_api.ping(n=2))
var python = family{
	Vocabulary: marker.Vocabulary{Opens: []string{"<|tool_call_start|>", "tool_code"}},
	starts:     "[({<\\*`\"'-0123456789" + letters,
	body:       pythonCalls,
}

func pythonCalls(c *cursor) bool {
	bullet := c.atBullet()
	if bullet {
		c.pos += strings.IndexByte(c.rest(), ' ') + 1
	}
	assigned := c.takeTarget()
	if !c.startsPythonCall() {
		return false
	}
	c.pythonItem(false)
	for !c.failed() && c.reader.Text[c.pos-1] == ']' && c.takeJoin() {
		c.pythonItem(true)
	}
	if assigned { // with more after it, this is a program
		return !c.failed() && lex.TrimLeadingSpaces(c.rest()) == ""
	}
	return !bullet || c.failed() || EndsStatement(c.rest())
}

// atBullet reports whether the cursor is at an item of a Markdown list that starts the
// reply. After any words, such a list may hold choices.
func (c *cursor) atBullet() bool {
	if !c.spot.Leads || !prose.StartsListMarker(c.rest()) {
		return false
	}
	first := c.firstOffset()
	return c.pos == first || c.spot.Chained && prose.StartsListMarker(c.reader.Text[first:])
}

// firstOffset returns where the reply starts, after any white space.
func (c *cursor) firstOffset() int {
	start := lex.Near(c.reader.Text)
	return len(start) - len(strings.TrimLeft(start, diag.BOM+lex.Spaces))
}

// takeTarget moves past the x = with which a reply starts, if a list follows.
func (c *cursor) takeTarget() bool {
	if c.pos >= lex.NearBytes || !startsAssignment(c.rest()) || c.pos != c.firstOffset() {
		return false
	}
	_, value, _ := strings.Cut(c.rest(), "=")
	if value = lex.TrimLeadingBlanks(value); !strings.HasPrefix(value, "[") {
		return false
	}
	c.pos = len(c.reader.Text) - len(value)
	return true
}

// takeJoin moves past the + between two lists.
func (c *cursor) takeJoin() bool {
	end := c.pos
	if c.skipSpace(); c.take("+") {
		if c.skipSpace(); c.at("[") || c.rest() == "" {
			return true
		}
	}
	c.pos = end
	return false
}

// startsPythonCall reports whether a call stands at the cursor, and not a word with
// a remark in parentheses. Without named arguments, something else must show that.
func (c *cursor) startsPythonCall() bool {
	rest, wrapper := unwrap(c.rest())
	name := rest[:lex.DottedLength(rest)]
	rest = rest[len(name):]
	if strings.HasPrefix(rest, " (") && startsArguments(rest[1:]) && c.listed(name) {
		rest = rest[1:]
	}
	if name == "" || !startsNarrow(rest, '(') {
		return false
	}
	inside := afterParenthesis(rest)
	_, afterCall, _ := strings.Cut(lex.Near(inside), ")")
	switch word := lex.NameLength(inside); {
	case startsAssignment(inside):
		return true
	case !c.spot.Leads:
		return false
	case wrapper == "[", c.announced(), c.spot.Chained && EndsStatement(afterCall):
		return true
	case c.at("[") && lex.StartsWithAny(inside, "){"), lex.HasAnyPrefix(inside, `{"`, "{'"):
		return true
	case word > 0 && lex.StartsWithAny(inside[word:], ",:)"): // as in ping(n), which explains a tool
		return false
	}
	return c.listed(strings.ReplaceAll(name, `\_`, "_"))
}

// afterParenthesis returns what follows the parenthesis that text starts with, and any space.
func afterParenthesis(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	return lex.TrimLeadingSpaces(text[size:])
}

// startsArguments reports whether the parenthesis that text starts with holds named arguments.
func startsArguments(text string) bool {
	inside := afterParenthesis(text)
	return startsAssignment(inside) || strings.HasPrefix(inside, "{")
}

// startsAssignment reports whether text starts with a name and one equals sign.
func startsAssignment(text string) bool {
	length := lex.DottedLength(text)
	text = strings.TrimLeft(text[length:], " ")
	return length > 0 && strings.HasPrefix(text, "=") && !strings.HasPrefix(text, "==")
}

// startsCall reports whether text starts with a name and a parenthesis.
func startsCall(text string) bool {
	length := lex.DottedLength(text)
	return length > 0 && startsNarrow(strings.TrimPrefix(text[length:], " "), '(')
}

func (c *cursor) pythonCall() {
	name := c.name()
	if c.take(" "); name == nil || !c.atNarrow('(') {
		c.expected("a call")
		return
	}
	if !c.listed(name.Text) {
		name.Text = withoutMethod(c.spot.Opener, strings.TrimPrefix(name.Text, "default_api."))
	}
	c.add(name, c.parenthesized(name))
}

// parenthesized reads the arguments of a tool: keywords, or one mapping that holds them all.
// One string with no keyword may be the one argument that a listed tool takes.
func (c *cursor) parenthesized(tool *tree.Node) *tree.Node {
	inside := strings.TrimPrefix(afterParenthesis(c.rest()), "**")
	switch length := lex.StringLength(inside); {
	case length > 0 && strings.HasPrefix(inside[length:], ")") && c.listed(tool.Text):
		c.pos = len(c.reader.Text) - len(inside)
		value := c.readTo(c.pos+length, c.reader.Literal)
		c.take(")")
		return value
	case !c.reader.Spend(length), !strings.HasPrefix(inside, "{"):
		return c.read(c.reader.Keywords)
	}
	c.pos = len(c.reader.Text) - len(inside)
	arguments := c.read(c.reader.Literal)
	if c.skipSpace(); !c.takeAny(")", "）") {
		c.expected(")")
	}
	return arguments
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

// EndsStatement reports whether only the end of the line, or another call, follows a Python call.
func EndsStatement(after string) bool {
	rest := strings.TrimLeft(after, "`*.;,] \t")
	if next := lex.DottedLength(rest); next > 0 {
		return after[0] != '.' && strings.HasPrefix(rest[next:], "(")
	}
	return rest == "" || lex.StartsWithAny(rest, "\r\n<#")
}
