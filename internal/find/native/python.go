package native

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/find/prose"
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
	if c.pos >= lex.NearBytes || !StartsKeyword(c.rest()) || c.pos != c.firstOffset() {
		return false
	}
	_, value, _ := strings.Cut(c.rest(), "=")
	if value = lex.TrimLeadingBlanks(value); !strings.HasPrefix(value, "[") {
		return false
	}
	c.moveTo(value)
	return true
}

// takeJoin moves past the + between two lists.
func (c *cursor) takeJoin() bool {
	next, plus := strings.CutPrefix(lex.TrimLeadingSpaces(c.rest()), "+")
	if next = lex.TrimLeadingSpaces(next); !plus || next != "" && next[0] != '[' {
		return false
	}
	c.moveTo(next)
	return true
}

// startsPythonCall reports whether a call stands at the cursor, and not a word with
// a remark in parentheses. Without named arguments, something else must show that.
func (c *cursor) startsPythonCall() bool {
	call, wrapper := unwrap(c.rest())
	name, rest := cutName(call)
	inside, found := cutParenthesis(strings.TrimPrefix(rest, " "))
	if name == "" || !found {
		return false
	}
	_, afterCall, _ := strings.Cut(lex.Near(inside), ")")
	switch word := lex.NameLength(inside); {
	case rest[0] == ' ' && (!startsArguments(inside) || !c.listed(name)):
		return false
	case StartsKeyword(inside):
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
	return c.listed(name)
}

// cutParenthesis returns what follows the parenthesis of either width that text starts
// with, and any space. It reports whether there is one.
func cutParenthesis(text string) (inside string, found bool) {
	first, size := lex.FirstNarrow(text)
	if first != '(' {
		return "", false
	}
	return lex.TrimLeadingSpaces(text[size:]), true
}

// startsCall reports whether text starts with a name and a parenthesis.
func startsCall(text string) bool {
	name, rest := cutName(text)
	_, found := cutParenthesis(strings.TrimPrefix(rest, " "))
	return name != "" && found
}

// startsArguments reports whether text starts with named arguments: a keyword or a mapping.
func startsArguments(text string) bool { return StartsKeyword(text) || strings.HasPrefix(text, "{") }

// StartsKeyword reports whether text starts with a name and one equals sign.
func StartsKeyword(text string) bool {
	length := lex.DottedLength(text)
	text = strings.TrimLeft(text[length:], " ")
	return length > 0 && strings.HasPrefix(text, "=") && !strings.HasPrefix(text, "==")
}

func (c *cursor) pythonCall() {
	isCall, name := startsCall(c.rest()), c.name()
	if c.take(" "); !isCall {
		c.expected("a call")
		return
	}
	if !c.listed(name.Text) {
		name.Text = strings.TrimPrefix(name.Text, "default_api.")
		if c.spot.Opener == pythonTag {
			name.Text = strings.TrimSuffix(name.Text, ".call")
		}
	}
	c.add(name, c.parenthesized(name))
}

// parenthesized reads the arguments of a tool: keywords, or one mapping that holds them all.
// One string with no keyword may be the one argument that a listed tool takes.
func (c *cursor) parenthesized(tool *tree.Node) *tree.Node {
	inside, _ := cutParenthesis(c.rest())
	inside = strings.TrimPrefix(inside, "**")
	switch length := lex.StringLength(inside); {
	case length > 0 && strings.HasPrefix(inside[length:], ")") && c.listed(tool.Text):
		c.moveTo(inside)
		value := c.readTo(c.pos+length, c.reader.Literal)
		c.take(")")
		return value
	case !c.reader.Spend(length), !strings.HasPrefix(inside, "{"):
		return c.read(c.reader.Keywords)
	}
	c.moveTo(inside)
	arguments := c.read(c.reader.Literal)
	if c.skipSpace(); !c.take(")", "）") {
		c.expected(")")
	}
	return arguments
}

// EndsStatement reports whether only the end of the line, or another call, follows a Python call.
func EndsStatement(after string) bool {
	rest := strings.TrimLeft(after, "`*.;,] \t")
	if next := lex.DottedLength(rest); next > 0 {
		return after[0] != '.' && strings.HasPrefix(rest[next:], "(")
	}
	return rest == "" || lex.StartsWithAny(rest, "\r\n<#")
}
